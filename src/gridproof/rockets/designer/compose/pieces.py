"""Which pieces matter. A piece is idle if the shortest solutions are the same without it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from gridproof.core.constants import GAVE_UP
from gridproof.core.grid import Cell
from gridproof.rockets.designer.review.marks import CAT, FLIPS, HOLE, ROCKET, on_tile
from gridproof.rockets.designer.review.measures import MOST_SHIFT
from gridproof.rockets.level import Arrow, Level
from gridproof.rockets.settings import WORK_PER_MS

Solutions = frozenset[tuple[Arrow, ...]]
MOST_SOLUTIONS = 3
"""A designed level has at most this many shortest solutions."""


class Piece(NamedTuple):
    kind: str
    """The level's field that lists it."""
    place: int
    cell: Cell


def pieces_of(level: Level, kind: str) -> list[Piece]:
    cells = [cat.cell for cat in level.cats] if kind == CAT else getattr(level, kind)
    return [Piece(kind, place, cell) for place, cell in enumerate(cells)]


def shortest_solutions(level: Level, wanted: int, timeout_ms: int) -> Solutions | None:
    """All of them, or `wanted` if there are that many. None if the work runs out first."""
    from gridproof.rockets.solve.fast import solve_level

    limits = {"depth_cap": level.budget, "work_limit": timeout_ms * WORK_PER_MS}
    task, solutions = solve_level(level, (), wanted, (), wanted=wanted, **limits)
    is_cut_off = 0 < task["found"] < wanted and not task["is_complete"]
    return None if task["status"] == GAVE_UP or is_cut_off else frozenset(solutions)


def matters(level: Level, piece: Piece, solutions: Solutions, timeout_ms: int) -> bool | None:
    """Whether taking it away alone changes `solutions`. None if the work runs out first."""
    others = [one for place, one in enumerate(getattr(level, piece.kind)) if place != piece.place]
    without = replace(level, **{piece.kind: others})  # type: ignore[arg-type]
    found = shortest_solutions(without, len(solutions) + 1, timeout_ms)
    return None if found is None else found != solutions


def is_in_pattern(level: Level, piece: Piece) -> bool:
    """Whether a hole or rocket has a mirror image, or is one of three evenly spaced in a line."""
    if piece.kind == CAT:
        return False
    size, (x, y) = (level.width, level.height), piece.cell
    others = set(getattr(level, piece.kind)) - {piece.cell}
    images = (flip.of(on_tile(piece.kind, x, y), size) for flip in FLIPS)
    steps = product(range(-MOST_SHIFT, MOST_SHIFT + 1), repeat=2)
    return any((image.x // 2, image.y // 2) in others for image in images) or any(
        (x + dx, y + dy) in others and others & {(x - dx, y - dy), (x + 2 * dx, y + 2 * dy)}
        for dx, dy in steps
    )


def unexcused(level: Level, solutions: Solutions, timeout_ms: int) -> Iterator[Piece]:
    """The pieces that are not shown to matter, and do not complete a pattern in which one does."""
    for kind in (CAT, HOLE, ROCKET):
        pattern = []
        for piece in pieces_of(level, kind):
            if is_in_pattern(level, piece):
                pattern.append(piece)
            elif not matters(level, piece, solutions, timeout_ms):
                yield piece
        if pattern and not any(matters(level, piece, solutions, timeout_ms) for piece in pattern):
            yield from pattern
