"""A level: everything that is needed to play, without the seed."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from gridproof.core.documents import check_name
from gridproof.core.drawing.picture import drawn_by
from gridproof.core.errors import LevelError, counted, located, quoted
from gridproof.core.values import read_whole, word
from gridproof.dungeon.constants import MAX_OIL, MAX_TILES, MIN_TILES, RELICS
from gridproof.dungeon.table.heroes import read_party
from gridproof.dungeon.table.tiles import BASIC_DECK, unknown_tile

FIRST_STEPS = "first-steps"
EXPEDITION = "expedition"
SCENARIOS = (FIRST_STEPS, EXPEDITION)
SOLO = ("quinn",)


@dataclass(frozen=True)
class Level:
    """A scenario with its party and deck. It cannot be made in a form that the rules refuse."""

    scenario: str
    heroes: tuple[str, ...]
    """In the order of their turns."""
    deck: tuple[str, ...]
    """Tile types, top first."""
    relics: tuple[int, ...] = ()
    """The places in the deck, counted from 0, of the tiles that carry relics."""
    oil: int | None = None
    name: str = ""

    def __post_init__(self) -> None:
        readers = {
            "scenario": self._read_scenario,
            "heroes": self._read_heroes,
            "deck": self._read_deck,
            "relics": self._read_relics,
            "oil": self._read_oil,
        }
        for field, read in readers.items():
            with located(field):
                object.__setattr__(self, field, read(getattr(self, field)))
        check_name(self.name)

    @property
    def is_expedition(self) -> bool:
        return self.scenario == EXPEDITION

    def _repr_svg_(self) -> str:
        return str(drawn_by("gridproof.dungeon.formats.picture:picture", self).svg())

    def _read_scenario(self, value: object) -> str:
        scenario = word(value)
        if scenario not in SCENARIOS:
            raise LevelError(f"expected {' or '.join(SCENARIOS)}, found {quoted(value)}")
        return scenario

    def _read_heroes(self, value: object) -> tuple[str, ...]:
        party = read_party(value)
        if not self.is_expedition and party != SOLO:
            raise LevelError("first-steps is for quinn alone")
        return party

    def _read_deck(self, value: object) -> tuple[str, ...]:
        if not isinstance(value, list | tuple):
            raise LevelError(f"expected a list of tiles, found {quoted(value)}")
        if self.is_expedition and not MIN_TILES <= len(value) <= MAX_TILES:
            raise LevelError(
                f"an expedition has {MIN_TILES} to {MAX_TILES} tiles, not {len(value):,}"
            )
        if not self.is_expedition and len(value) != len(BASIC_DECK):
            raise LevelError(f"first-steps has {len(BASIC_DECK)} tiles, not {len(value):,}")
        for tile_type in value:
            if word(tile_type) not in BASIC_DECK:
                raise unknown_tile(tile_type)
        deck = tuple(map(word, value))
        _check_mix(deck)
        return deck

    def _read_relics(self, value: object) -> tuple[int, ...]:
        if not isinstance(value, list | tuple):
            raise LevelError(f"expected a list of places in the deck, found {quoted(value)}")
        if not self.is_expedition:
            if value:
                raise LevelError("first-steps has no relics")
            return ()
        if len(value) != RELICS:
            raise LevelError(f"an expedition has {RELICS} relics, not {len(value):,}")
        places = tuple(sorted(map(read_whole, value)))
        parts = thirds(len(self.deck))
        if any(place not in part for place, part in zip(places, parts, strict=True)):
            spans = ", ".join(f"{part[0]}-{part[-1]}" for part in parts)
            raise LevelError(f"one relic lies in each third of the deck, at places {spans}")
        return places

    def _read_oil(self, value: object) -> int | None:
        if not self.is_expedition:
            if value is not None:
                raise LevelError("first-steps burns no oil")
            return None
        if not 1 <= (oil := read_whole(value)) <= MAX_OIL:
            raise LevelError(f"an expedition starts with 1 to {MAX_OIL} oil")
        return oil


def thirds(tiles: int) -> list[range]:
    """The places in a deck at which each relic may lie."""
    return [range(tiles * part // RELICS, tiles * (part + 1) // RELICS) for part in range(RELICS)]


def _check_mix(deck: tuple[str, ...]) -> None:
    fewest, extra = divmod(len(deck), len(BASIC_DECK))
    most = fewest + bool(extra)
    copies = Counter(deck)
    for tile_type in sorted(BASIC_DECK, key=lambda tile_type: -copies[tile_type]):
        if not fewest <= copies[tile_type] <= most:
            allowed = f"{fewest} or {most}" if extra else fewest
            raise LevelError(
                f"{counted(copies[tile_type], 'copy', 'copies')} of {tile_type}, but a deck of "
                f"{len(deck)} repeats the basic mix, so it has {allowed} of each tile"
            )
