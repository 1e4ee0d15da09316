"""Dungeon as shared code sees it. Each optional part loads when it is first asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from gridproof.dungeon.level import Level
from gridproof.dungeon.parts import BASE
from gridproof.dungeon.state import State

if TYPE_CHECKING:
    from gridproof.contracts.encoding import Encoding
    from gridproof.contracts.native import Native
    from gridproof.contracts.packing import Packing
    from gridproof.contracts.playable import Playable
    from gridproof.contracts.samples import Samples
    from gridproof.contracts.tracks import Track
    from gridproof.contracts.words import Words


def _encoding() -> type[Encoding]:
    from gridproof.dungeon.learning.encoding import DungeonEncoding

    return DungeonEncoding


def _samples() -> type[Samples]:
    from gridproof.dungeon.learning.samples import DungeonSamples

    return DungeonSamples


def _native() -> type[Native]:
    from gridproof.dungeon.learning.native import DungeonGames

    return DungeonGames


def _tracks() -> Sequence[Track]:
    from gridproof.dungeon.tracks import TRACKS

    return TRACKS


def _words() -> Words:
    from gridproof.dungeon.learning.words import WORDS

    return WORDS


def _playable() -> Playable[Any]:
    from gridproof.dungeon.web.playable import PLAYABLE

    return PLAYABLE


def _packing() -> Packing:
    from gridproof.dungeon.formats.packing import PACKING

    return PACKING


GAME = replace(
    BASE,
    kinds=(Level, State),
    packing=_packing,
    encoding=_encoding,
    samples=_samples,
    native=_native,
    tracks=_tracks,
    words=_words,
    playable=_playable,
)
