"""Rockets as shared code sees it. Each optional part loads when it is first asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from gridproof.contracts.game import Game
from gridproof.rockets.level import Level
from gridproof.rockets.parts import BASE
from gridproof.rockets.play import State

if TYPE_CHECKING:
    from gridproof.contracts.critic import Critic
    from gridproof.contracts.encoding import Encoding
    from gridproof.contracts.maps import Maps
    from gridproof.contracts.native import Native
    from gridproof.contracts.packing import Packing
    from gridproof.contracts.playable import Playable
    from gridproof.contracts.samples import Samples
    from gridproof.contracts.tracks import Track
    from gridproof.contracts.words import Words


def _encoding() -> type[Encoding]:
    from gridproof.rockets.learning.encoding import RocketsEncoding

    return RocketsEncoding


def _samples() -> type[Samples]:
    from gridproof.rockets.learning.samples import RocketsSamples

    return RocketsSamples


def _native() -> type[Native]:
    from gridproof.rockets.learning.native import RocketsGames

    return RocketsGames


def _maps() -> Maps:
    from gridproof.rockets.formats.maps import MAPS

    return MAPS


def _tracks() -> Sequence[Track]:
    from gridproof.rockets.tracks import TRACKS

    return TRACKS


def _words() -> Words:
    from gridproof.rockets.learning.words import WORDS

    return WORDS


def _playable() -> Playable[Any]:
    from gridproof.rockets.web.playable import PLAYABLE

    return PLAYABLE


def _designer() -> Game:
    from gridproof.rockets.designer.game import DESIGNER

    return DESIGNER


def _critic() -> Critic:
    from gridproof.rockets.designer.review.findings import report

    return report


def _packing() -> Packing:
    from gridproof.rockets.formats.packing import PACKING

    return PACKING


GAME = replace(
    BASE,
    kinds=(Level, State),
    packing=_packing,
    encoding=_encoding,
    samples=_samples,
    native=_native,
    maps=_maps,
    tracks=_tracks,
    words=_words,
    playable=_playable,
    designer=_designer,
    critic=_critic,
)
