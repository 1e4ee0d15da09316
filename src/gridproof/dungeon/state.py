"""A game in progress."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from gridproof.core.drawing.picture import drawn_by
from gridproof.core.grid import Cell
from gridproof.dungeon.level import Level
from gridproof.dungeon.table.board import DungeonState, Path
from gridproof.dungeon.table.exploring import Fit, check_exploration, fits
from gridproof.dungeon.table.heroes import Hero
from gridproof.dungeon.table.tiles import TileEdge


class Phase(StrEnum):
    """The parts of a turn. The Warden phase needs no decision, so no state rests in it."""

    HERO = "hero"
    EXPLORATION = "exploration"
    WARDEN = "warden"


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True)
class Warden:
    """A warden on a tile, bound to the step that it shows. The step may be to stay."""

    id: int
    position: Cell
    next_step: Cell


@dataclass(frozen=True)
class State:
    """Everything about a game, the deck's order included. Players get `view(state)`."""

    level: Level
    dungeon: DungeonState
    heroes: tuple[Hero, ...]
    deck_relics: tuple[bool, ...]
    """For each tile of the deck, whether it carries a relic."""
    relics: tuple[Cell, ...] = ()
    """The squares of the relics that have been found and not yet taken."""
    carried: int = 0
    wardens: tuple[Warden, ...] = ()
    spent: int = 0
    """One for each finished turn, and what wardens drained. This is what par counts."""
    turn: int = 1
    phase: Phase = Phase.HERO
    swapped: bool = False
    """Whether the top two tiles were swapped in this turn."""
    status: Status = Status.PLAYING

    @property
    def acting(self) -> int:
        """The place in the party of the hero whose turn it is."""
        return (self.turn - 1) % len(self.heroes)

    @property
    def hero(self) -> Hero:
        return self.heroes[self.acting]

    @property
    def oil(self) -> int | None:
        """What is left in the lantern. None in first steps."""
        return None if self.level.oil is None else max(0, self.level.oil - self.spent)

    @property
    def won(self) -> bool:
        return self.status is Status.WON

    @property
    def is_over(self) -> bool:
        return self.status is not Status.PLAYING

    @cached_property
    def reachable(self) -> Mapping[Cell, Path]:
        """Where the acting hero may end a move now, nearest first, with the way there."""
        if self.is_over or self.phase is not Phase.HERO:
            return {}
        paths = self.dungeon.paths(self.hero.square, self.hero.speed)
        for other in self.heroes:
            if other is not self.hero:
                paths.pop(other.square, None)
        return paths

    @property
    def exploring(self) -> TileEdge | None:
        """The edge at which a drawn tile waits to be placed."""
        if self.phase is not Phase.EXPLORATION or self.is_over:
            return None
        return check_exploration(self.hero, self.dungeon)

    @cached_property
    def fits(self) -> tuple[Fit, ...]:
        """The legal ways to lay the drawn tile, best first."""
        edge = self.exploring
        return tuple(fits(edge, self.dungeon.tile_deck[0], self.dungeon)) if edge else ()

    def _repr_svg_(self) -> str:
        return str(drawn_by("gridproof.dungeon.formats.picture:picture_of_state", self).svg())
