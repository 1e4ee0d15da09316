"""A scene as the search builds on it: where its nooks are, and what looks at home in them."""

from __future__ import annotations

from collections.abc import Iterable
from math import fsum

from gridproof.core.grid import DIRECTIONS
from gridproof.core.random import Random
from gridproof.rockets import constants
from gridproof.rockets.designer.compose.pen import Scene
from gridproof.rockets.designer.review.marks import CAT, GAP, HOLE, MOUSE, ROCKET, WALL, Mark, Marks
from gridproof.rockets.designer.story import WALLED
from gridproof.rockets.level import EAST, SOUTH, grid

BITS = {MOUSE: 1 << constants.MOUSE_BITS, CAT: 1 << constants.CAT_BITS}
BITS |= {ROCKET: constants.ROCKET, HOLE: constants.HOLE}
_STEPS = [way.delta for way in DIRECTIONS]


class Site:
    def __init__(self, scene: Scene) -> None:
        self.size, self.marks, self.flips, pads = scene
        board = grid(*self.size)
        self._border = [
            sum(1 << side for side in DIRECTIONS if (cell, side) in board.border)
            for cell in board.cells
        ]
        self._tiles = self._with(self._border, self.marks)
        self._cells = [(x, y) for x, y in board.cells]
        self._pads = [(pad.x // 2, pad.y // 2) for pad in pads]
        self._homeliness = {cell: self._homeliness_of(*cell) for cell in self._cells}
        self._spots = [
            cell for cell in self._cells for _ in range(1 + int(12 * self._homeliness[cell] ** 2))
        ]

    def tiles_with(self, marks: Marks | set[Mark]) -> list[int]:
        """The board that has just these marks, as `batch.py` codes it, in reading order."""
        return self._with(self._tiles, marks ^ self.marks)

    def holds(self, mark: Mark) -> bool:
        width, height = self.size
        if mark.kind == GAP:
            return 0 <= mark.x <= 2 * width and 0 <= mark.y <= 2 * height
        return 0 < mark.x < 2 * width and 0 < mark.y < 2 * height

    def walls_at(self, x: int, y: int) -> int:
        return self._tiles[y * self.size[0] + x] & WALLED

    def tiles_like(self, x: int, y: int) -> list[tuple[int, int]]:
        walls = self.walls_at(x, y)
        return [cell for cell in self._cells if self.walls_at(*cell) == walls]

    def is_clear(self, cells: Iterable[tuple[int, int]]) -> bool:
        """Whether the scene has drawn nothing on or around these tiles."""
        tiles = (y * self.size[0] + x for x, y in cells if (x, y) in self._homeliness)
        return all(self._tiles[tile] == self._border[tile] for tile in tiles)

    def spot(self, kind: str, random: Random) -> tuple[int, int, int]:
        """A tile, more often a nook, and a heading that is open from it."""
        places = self._cells if kind in (WALL, GAP) else self._spots
        if kind == ROCKET and self._pads and random.below(3) == 0:
            places = self._pads
        x, y = random.choice(places)
        ways = [way for way in range(4) if not self.walls_at(x, y) >> way & 1]
        return x, y, random.choice(ways if ways and kind != WALL else range(4))

    def charm(self, marks: Marks) -> float:
        """A piece is at home in a nook, in its own stall or in a row, and faces no wall."""
        places = {(mark.x, mark.y) for mark in marks}
        worth = []
        for kind, x, y, heading in marks:
            if kind in BITS:
                walls = self.walls_at(x // 2, y // 2)
                own = sum(1 << n for n, (a, b) in enumerate(_STEPS) if (x + a, y + b) in places)
                beside = [n for n, (a, b) in enumerate(_STEPS) if (x + 2 * a, y + 2 * b) in places]
                straddles = 2 * (any(walls >> n & 1 for n in beside) and walls.bit_count() < 2)
                faces_wall = kind in (MOUSE, CAT) and (walls | own) >> heading & 1
                built = max(own.bit_count() / (5 if kind == ROCKET else 3), 0.8 * bool(beside))
                at_home = max(self._homeliness[x // 2, y // 2], built)
                worth.append(at_home - straddles - 0.7 * faces_wall)
        return fsum(worth) / len(worth) if worth else 1

    def balance(self, marks: Marks) -> float:
        places = {mark[:3] for mark in marks}
        mapped = (sum(flip.of(m, self.size)[:3] in places for m in marks) for flip in self.flips)
        return max(mapped, default=len(marks)) / max(1, len(marks))

    def _homeliness_of(self, x: int, y: int) -> float:
        walls, (width, height) = self.walls_at(x, y).bit_count(), self.size
        is_corner = x in (0, width - 1) and y in (0, height - 1)
        middles = (abs(2 * x + 1 - width) <= 1) + (abs(2 * y + 1 - height) <= 1)
        if is_corner or (x, y) in self._pads:
            return 1
        return min(1, (0, 0.3, 0.7, 1, 0)[walls] + middles * (0.5 if self.flips else 0.25))

    def _with(self, tiles: list[int], marks: Iterable[Mark]) -> list[int]:
        """Each mark flips its bits, so a gap opens the border, and a wall twice is none."""
        tiles, (width, height) = tiles.copy(), self.size
        for kind, x, y, heading in marks:
            if kind in BITS:
                tiles[y // 2 * width + x // 2] ^= BITS[kind] << heading
            elif x and y:
                side = SOUTH if x % 2 else EAST
                tiles[(y - 1) // 2 * width + (x - 1) // 2] ^= 1 << side
                tiles[y // 2 % height * width + x // 2 % width] ^= 1 << (side ^ 2)
        return tiles
