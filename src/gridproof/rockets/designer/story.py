"""Where every sprite goes, on a plain list of tiles, since a search cannot wait for `replay`.

Nobody is eaten here, so a story is the whole truth only for arrows that are known to win. Tests
hold it to `replay`. A tile is named by its place in reading order.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import gcd

from gridproof.core.grid import DIRECTIONS
from gridproof.rockets.constants import CAT_TICKS, HITS_TO_BREAK, HOLE, MOUSE_TICKS, ROCKET
from gridproof.rockets.designer.review.marks import Size
from gridproof.rockets.level import Arrow, Level, Sprite, grid

Start = tuple[int, int]
"""A tile and a heading."""
Trail = list[tuple[int, int, int, int]]
"""Each tile that a sprite met, with its heading as it came, after any arrow, and as it left."""
WALLED, END = 0xF, ROCKET | HOLE
WAY_OUT = [
    [
        next((w for w in (way, way.right, way.left, way.opposite) if not walls >> w & 1), None)
        for way in DIRECTIONS
    ]
    for walls in range(WALLED + 1)
]
"""By a tile's walls and a heading."""
_LONGEST = 100_000


@cache
def neighbours(size: Size) -> list[list[int]]:
    board = grid(*size)
    return [[y * size[0] + x for x, y in board.neighbours[cell]] for cell in board.cells]


class Story:
    """A run, until the last mouse has gone or `most_ticks` have passed."""

    def __init__(
        self,
        size: Size,
        tiles: Sequence[int],
        starts: tuple[Sequence[Start], Sequence[Start]],
        arrows: dict[int, int],
        most_ticks: int = _LONGEST,
    ) -> None:
        self.size, self.tiles, self.starts, self.arrows = size, tiles, starts, arrows
        self.mice: list[Trail] = [[] for _ in starts[0]]
        self.cats: list[Trail] = [[] for _ in starts[1]]
        self.hits = Counter[int]()
        self._standing, self._beyond = dict(arrows), neighbours(size)
        mice, cats = (
            [(*start, trail) for start, trail in zip(kind, trails, strict=True)]
            for kind, trails in zip(starts, (self.mice, self.cats), strict=True)
        )
        for self.ticks in range(0, most_ticks + 1, gcd(MOUSE_TICKS, CAT_TICKS)):
            if self.ticks % MOUSE_TICKS == 0:
                mice = self._step(mice)
            if cats and self.ticks % CAT_TICKS == 0:
                hit = [tile for tile, came, _ in cats if self._standing.get(tile) == came ^ 2]
                cats = self._step(cats)
                for tile in hit:
                    self.hits[tile] += 1
                    if self.hits[tile] == HITS_TO_BREAK:
                        del self._standing[tile]
            if not mice:
                break

    @staticmethod
    def of(level: Level, arrows: Iterable[Arrow]) -> Story:
        from gridproof.rockets.build.batch import board_of

        def placed(things: Iterable[Arrow | Sprite]) -> list[Start]:
            return [(y * level.width + x, way) for (x, y), way in things]

        tiles, starts = board_of(level).ravel().tolist(), (placed(level.mice), placed(level.cats))
        return Story((level.width, level.height), tiles, starts, dict(placed(arrows)))

    def without(self, arrow: int) -> Story:
        """As many ticks, with one arrow fewer."""
        others = {tile: way for tile, way in self.arrows.items() if tile != arrow}
        return Story(self.size, self.tiles, self.starts, others, self.ticks)

    def ends_in(self, trail: Trail, bit: int) -> bool:
        return self.tiles[trail[-1][0]] & bit != 0

    def apart(self, one: int, other: int) -> int:
        width = self.size[0]
        return abs(one % width - other % width) + abs(one // width - other // width)

    def ahead(self, tile: int, way: int) -> Iterator[int]:
        """The tiles in a straight line, up to a wall, a hole or a rocket."""
        for _ in range(max(self.size)):
            if self.tiles[tile] & (END | 1 << way):
                return
            yield (tile := self._beyond[tile][way])

    def _step(self, sprites: list[tuple[int, int, Trail]]) -> list[tuple[int, int, Trail]]:
        moved: list[tuple[int, int, Trail]] = []
        tiles, arrows, beyond = self.tiles, self._standing, self._beyond
        for tile, came, trail in sprites:
            aimed = arrows.get(tile, came)
            left = None if tiles[tile] & END else WAY_OUT[tiles[tile] & WALLED][aimed]
            trail.append((tile, came, aimed, aimed if left is None else left))
            if left is not None:
                moved.append((beyond[tile][left], left, trail))
        return moved


def turns(trail: Trail) -> str:
    """A letter for each turn, right, back or left: a capital at an arrow, else at a wall."""
    return "".join(
        (" RBL" if came != aimed else " rbl")[(left - came) % 4]
        for _, came, aimed, left in trail
        if left != came
    )


def shape(story: Story) -> tuple[int, str, str]:
    """What two levels share if they are one puzzle in different walls."""
    by_cats = sorted(turn for trail in story.cats for turn in turns(trail) if turn.isupper())
    return len(story.arrows), max(map(turns, story.mice), key=len), "".join(by_cats)
