"""Boards from seeds. This is builder 1: no draw may ever change. `kernels/build.py` matches it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, count, islice
from typing import Any, TypeVar

from gridproof.core.errors import SettingsError
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.core.options import read_number
from gridproof.core.random import Random
from gridproof.rockets import constants
from gridproof.rockets.level import EAST, NORTH, SOUTH, WEST, Level, Sprite, Wall, grid
from gridproof.rockets.settings import HIGHEST, LOWEST, Numbers, Settings, most_walls

T = TypeVar("T")


def draw_numbers(settings: Settings, seed: int) -> Numbers:
    """The seed's size and counts, each drawn evenly from the values that still fit."""
    random, lows, highs = Random(seed, constants.NUMBER_STREAM), settings.lows, settings.highs
    narrowest = next(side for side in count(lows.width) if not lows.misfit(side, highs.height))
    width = random.between(narrowest, highs.width)
    lowest = next(side for side in count(lows.height) if not lows.misfit(width, side))
    height = random.between(lowest, highs.height)
    walls = random.between(lows.walls, min(highs.walls, most_walls(width, height)))
    spare, pieces = width * height - lows.pieces, []
    for kind in range(constants.MICE, constants.HOLES + 1):
        pieces.append(random.between(lows[kind], min(highs[kind], lows[kind] + spare)))
        spare -= pieces[-1] - lows[kind]
    gaps = random.between(lows.gaps, min(highs.gaps, width + height))
    arrows = random.between(lows.arrows, highs.arrows)
    return Numbers._make([width, height, walls, *pieces, gaps, arrows])


def build_level(seed: int, numbers: Numbers, rules: str = "standard") -> Level:
    """The board that a corpus row stands for. Raises SettingsError if the numbers do not fit."""
    return Level(
        numbers.width, numbers.height, **deal(seed, numbers), arrows=numbers.arrows, rules=rules
    )


def deal(seed: int, numbers: Numbers) -> dict[str, Any]:
    """A seed's pieces, by the names of a level's fields, in the order in which they were drawn."""
    check_numbers(numbers)
    width, height = numbers.width, numbers.height
    random = Random(seed, constants.PIECE_STREAM)
    cells = _dealt(random, grid(width, height).cells)

    def sprites(amount: int) -> tuple[Sprite, ...]:
        return tuple(Sprite(next(cells), random.choice(DIRECTIONS)) for _ in range(amount))

    return {
        "mice": sprites(numbers.mice),
        "rockets": tuple(islice(cells, numbers.rockets)),
        "cats": sprites(numbers.cats),
        "holes": tuple(islice(cells, numbers.holes)),
        "walls": _walls(Random(seed, constants.WALL_STREAM), width, height, numbers.walls),
        "gaps": _gaps(Random(seed, constants.GAP_STREAM), width, height, numbers.gaps),
    }


def check_numbers(numbers: Numbers) -> None:
    for name, number, lowest, highest in zip(
        Numbers._fields, numbers, LOWEST, HIGHEST, strict=True
    ):
        if type(number) is not int or not lowest <= number <= highest:
            read_number(name, repr(number), lowest, highest)
    if reason := numbers.misfit(numbers.width, numbers.height):
        raise SettingsError(reason)


def _dealt(random: Random, items: Iterable[T]) -> Iterator[T]:
    """A shuffle that draws a number only when its next item is wanted."""
    pool = list(items)
    for index in range(len(pool)):
        other = index + random.below(len(pool) - index)
        yield pool[other]
        pool[other] = pool[index]


def _gaps(random: Random, width: int, height: int, amount: int) -> tuple[Wall, ...]:
    tops = (Wall(Cell(x, 0), NORTH) for x in range(width))
    lefts = (Wall(Cell(0, y), WEST) for y in range(height))
    return tuple(islice(_dealt(random, chain(tops, lefts)), amount))


def _walls(random: Random, width: int, height: int, amount: int) -> tuple[Wall, ...]:
    """Exactly `amount` walls. Where chance gets stuck, doors are reserved first."""
    segments = grid(width, height).inner
    walls = _scatter(random, width, height, segments, amount)
    if len(walls) < amount:
        doors = _doors(random, width, height)
        walls = _scatter(random, width, height, [s for s in segments if s not in doors], amount)
    return tuple(walls)


def _scatter(
    random: Random, width: int, height: int, segments: Sequence[Wall], amount: int
) -> list[Wall]:
    """Put up walls in random order, passing over any that would box a tile in."""
    board = grid(width, height)
    closed = _closed_by_border(width, height).copy()
    walls: list[Wall] = []
    for wall in _dealt(random, segments) if amount else ():
        near, far = wall.cell, board.neighbours[wall.cell][wall.side]
        if closed[near] < 3 and closed[far] < 3:
            closed[near] += 1
            closed[far] += 1
            walls.append(wall)
            if len(walls) == amount:
                break
    return walls


@lru_cache(maxsize=128)
def _closed_by_border(width: int, height: int) -> dict[Cell, int]:
    board = grid(width, height)
    return {cell: sum((cell, side) in board.border for side in DIRECTIONS) for cell in board.cells}


def _doors(random: Random, width: int, height: int) -> set[Wall]:
    """The fewest segments that give every tile a way out: dominoes, shuffled by turning pairs."""
    doors = {Wall(Cell(x, y), EAST) for y in range(height) for x in range(0, width - 1, 2)}
    if width % 2:
        doors |= {Wall(Cell(width - 1, min(y, height - 2)), SOUTH) for y in range(0, height, 2)}
    for _ in range(constants.FLIPS_PER_TILE * width * height):
        corner = Cell(random.below(width - 1), random.below(height - 1))
        across = {Wall(corner, EAST), Wall(corner.step(SOUTH), EAST)}
        down = {Wall(corner, SOUTH), Wall(corner.step(EAST), SOUTH)}
        if doors & (across | down) in (across, down):
            doors ^= across | down
    return doors
