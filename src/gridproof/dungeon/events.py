"""What happens during a move, in order, for whoever animates it. No event tells a secret."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from gridproof.core.grid import Cell, Direction
from gridproof.dungeon.table.tiles import PlacedTile, TileEdge


@dataclass(frozen=True)
class Event:
    """Something that happened."""

    @property
    def kind(self) -> str:
        """The class's name in words: `walked`, `tile_placed` and so on."""
        return re.sub("(?<=.)(?=[A-Z])", "_", type(self).__name__).lower()


@dataclass(frozen=True)
class PhaseBegan(Event):
    phase: str
    turn: int
    hero: str


@dataclass(frozen=True)
class Walked(Event):
    """The path leaves out `start`, so it is empty for a hero who stays."""

    hero: str
    start: Cell
    path: tuple[Cell, ...]


@dataclass(frozen=True)
class TileDrawn(Event):
    tile_type: str
    relic: bool
    edge: TileEdge


@dataclass(frozen=True)
class TileSwapped(Event):
    """Names the tile that came up."""

    tile_type: str
    relic: bool


@dataclass(frozen=True)
class TilePlaced(Event):
    """`gained` is a doorway that the tile was given so as not to seal the dungeon."""

    tile: PlacedTile
    edge: TileEdge
    gained: Direction | None


@dataclass(frozen=True)
class EdgeJoined(Event):
    """An older tile's doorway met one of the new tile's."""

    tile_id: str
    direction: Direction


@dataclass(frozen=True)
class RubbleFell(Event):
    tile_id: str
    direction: Direction


@dataclass(frozen=True)
class RubbleCleared(Event):
    """This edge and the one facing it are now open."""

    tile_id: str
    direction: Direction


@dataclass(frozen=True)
class RelicFound(Event):
    square: Cell


@dataclass(frozen=True)
class RelicTaken(Event):
    hero: str
    square: Cell


@dataclass(frozen=True)
class WardenWoke(Event):
    warden: int
    position: Cell


@dataclass(frozen=True)
class WardenStepped(Event):
    warden: int
    start: Cell
    position: Cell


@dataclass(frozen=True)
class WardenStruck(Event):
    """The warden drained oil and vanished."""

    warden: int
    position: Cell
    hero: str
    drained: int


@dataclass(frozen=True)
class OilBurned(Event):
    """`left` counts what wardens drained in this turn too."""

    left: int


@dataclass(frozen=True)
class Ended(Event):
    status: str


def can_undo(events: Iterable[object]) -> bool:
    """Whether the move that gave these events may be taken back: it turned up no new tile."""
    return not any(isinstance(event, TilePlaced | TileSwapped) for event in events)
