"""Forest as shared code sees it. Each optional part loads when it is first asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from gridproof.forest.level import Level
from gridproof.forest.parts import BASE
from gridproof.forest.rules import State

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
    from gridproof.forest.learning.encoding import ForestEncoding

    return ForestEncoding


def _samples() -> type[Samples]:
    from gridproof.forest.learning.samples import ForestSamples

    return ForestSamples


def _native() -> type[Native]:
    from gridproof.forest.learning.native import ForestGames

    return ForestGames


def _maps() -> Maps:
    from gridproof.forest.formats.maps import MAPS

    return MAPS


def _tracks() -> Sequence[Track]:
    from gridproof.forest.tracks import TRACKS

    return TRACKS


def _words() -> Words:
    from gridproof.forest.learning.words import WORDS

    return WORDS


def _playable() -> Playable[Any]:
    from gridproof.forest.web.playable import PLAYABLE

    return PLAYABLE


def _critic() -> Critic:
    from gridproof.forest.solve.critic import report

    return report


def _packing() -> Packing:
    from gridproof.forest.formats.packing import PACKING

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
    critic=_critic,
)
