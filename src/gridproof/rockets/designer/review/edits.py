"""Single edits to a level: one wall, gap or piece, or the budget."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from gridproof.core.documents import Document
from gridproof.core.errors import counted
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.rockets.constants import MAX_SPRITES
from gridproof.rockets.designer.review.marks import CAT, GAP, HOLE, MOUSE, ROCKET, WALL
from gridproof.rockets.level import NORTH, WEST, Level, Stock, grid

NOUNS = {WALL: "wall", GAP: "gap", MOUSE: "mouse", CAT: "cat", ROCKET: "rocket", HOLE: "hole"}


class Edit(NamedTuple):
    """A change to one entry of the level's list that is named `kind`."""

    action: Literal["add", "remove", "turn"]
    kind: str
    cell: Cell
    direction: Direction | None = None
    """A wall's or gap's side, or a sprite's heading."""

    def applied(self, level: Level) -> Level:
        entry = self.cell if self.direction is None else (self.cell, self.direction)
        entries: list[Any] = list(getattr(level, self.kind))
        if self.action == "turn":
            entries.remove(next(sprite for sprite in entries if sprite.cell == self.cell))
        if self.action == "remove":
            entries.remove(entry)
        else:
            entries.append(entry)
        changed: Document = {self.kind: entries}
        return replace(level, **changed)

    def __str__(self) -> str:
        noun, where, way = NOUNS[self.kind], self.cell, self.direction
        thing = f"{self.action.title()} {'a' if self.action == 'add' else 'the'} {noun}"
        if self.kind in (WALL, GAP):
            return f"{thing} on the {way} side of {where}"
        if way is None:
            return f"{thing} at {where}"
        return f"{thing} at {where}{' to face' if self.action == 'turn' else ', facing'} {way}"

    def written(self) -> Document:
        way = {} if self.direction is None else {"direction": str(self.direction)}
        return {"action": self.action, "kind": self.kind, "cell": list(self.cell), **way}


class Budget(NamedTuple):
    """A change to the arrows that the player is given."""

    arrows: int | Stock

    def applied(self, level: Level) -> Level:
        return replace(level, arrows=self.arrows)

    def __str__(self) -> str:
        if isinstance(self.arrows, Stock):
            return f"Give the player a stock of {self.arrows}"
        return f"Set the budget to {counted(self.arrows, 'arrow')}"

    def written(self) -> Document:
        arrows = self.arrows._asdict() if isinstance(self.arrows, Stock) else self.arrows
        return {"action": "set", "kind": "arrows", "arrows": arrows}


def small_edits(level: Level) -> Iterator[Edit]:
    """Every edit that adds no mouse, cat or rocket. Those that show least come first."""
    gaps = [(Cell(x, 0), NORTH) for x in range(level.width)]
    gaps += [(Cell(0, y), WEST) for y in range(level.height)]
    for kind, sides in ((WALL, grid(level.width, level.height).inner), (GAP, gaps)):
        present = set(getattr(level, kind))
        yield from (Edit("remove" if side in present else "add", kind, *side) for side in sides)
    yield from (Edit("add", HOLE, cell) for cell in _bare(level))
    for kind in (HOLE, ROCKET):
        yield from (Edit("remove", kind, cell) for cell in getattr(level, kind))
    for kind in (CAT, MOUSE):
        # Of several sprites on one tile, a turn takes the first.
        for cell, heading in sorted(dict(reversed(getattr(level, kind))).items()):
            yield from (Edit("turn", kind, cell, way) for way in DIRECTIONS if way != heading)
    yield from (Edit("remove", CAT, *cat) for cat in dict.fromkeys(level.cats))


def new_sprites(level: Level) -> Iterator[Edit]:
    for kind in (MOUSE, CAT):
        if len(getattr(level, kind)) < MAX_SPRITES:
            yield from (Edit("add", kind, cell, way) for cell in _bare(level) for way in DIRECTIONS)


def rescues(level: Level) -> Iterator[Edit]:
    """The other edits, which serve only a level that cannot be won."""
    yield from (Edit("add", ROCKET, cell) for cell in _bare(level))
    if len(level.mice) > 1:
        yield from (Edit("remove", MOUSE, *mouse) for mouse in dict.fromkeys(level.mice))


def _bare(level: Level) -> list[Cell]:
    taken = {*level.rockets, *level.holes, *(sprite.cell for sprite in level.mice + level.cats)}
    return [cell for cell in level.cells if cell not in taken]
