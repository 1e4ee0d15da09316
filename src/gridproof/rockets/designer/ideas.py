"""A level's idea: one sentence that is true of every one of its shortest solutions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gridproof.core.grid import Cell, Direction
from gridproof.rockets.rules import Paths, Replay

IDEAS = {
    "break": "A cat must break your arrow.",
    "trap": "Steer a cat into a hole.",
    "decoy": "One arrow is there only for a cat.",
    "wrap": "The way home leads off the edge of the board.",
    "twice": "A mouse must come back to an arrow that it has already met.",
    "split": "The mice must part, and take different rockets.",
    "share": "One arrow must turn both cat and mouse.",
    "merge": "One arrow must catch mice that come from two sides.",
    "dodge": "Use a cat's path, but never when the cat is there.",
    "detour": "The rocket is near, but the way to it is long.",
    "home": "Bring every mouse home with no arrow to spare.",
}
"""The most striking first. The last is true of every level."""


def true_ideas(wins: Sequence[Replay]) -> list[str]:
    """The keys of the ideas that hold in all of these runs."""
    shared = set(IDEAS).intersection(*map(_ideas, wins))
    return [key for key in IDEAS if key in shared]


def _ideas(win: Replay) -> Iterator[str]:
    mice, cats = win.mouse_paths, win.cat_paths
    by_mice, by_cats = _turns(win, mice, win.level.mice), _turns(win, cats, win.level.cats)
    steered = {cat for turns in by_cats.values() for cat, _ in turns}
    trodden = [{leg.cell for path in paths for leg in path} for paths in (mice, cats)]
    truths = {
        "break": any(event.kind == "broken" for event in win.events),
        "trap": any(event.kind == "cat_in_hole" and event.cat in steered for event in win.events),
        "decoy": by_cats.keys() - by_mice.keys(),
        "share": by_cats.keys() & by_mice.keys(),
        "wrap": any(a.cell.step(a.heading) != b.cell for path in mice for a, b in pairwise(path)),
        "twice": any(len(turns) > len(dict(turns)) for turns in by_mice.values()),
        "split": len({path[-1].cell for path in mice}) > 1,
        "merge": any(len({way for _, way in turns}) > 1 for turns in by_mice.values()),
        "dodge": trodden[0] & trodden[1],
        "detour": any(_apart(path[0].cell, path[-1].cell) <= 4 and len(path) > 20 for path in mice),
        "home": True,
    }
    return (key for key, is_true in truths.items() if is_true)


def _turns(
    win: Replay, paths: Paths, sprites: Sequence[tuple[Cell, Direction]]
) -> dict[Cell, list[tuple[int, Direction]]]:
    """For each arrow, who met it while it stood and heading which way, unless along it."""
    arrows, turns = dict(win.arrows), defaultdict(list)
    broken = {event.cell: event.tick for event in win.events if event.kind == "broken"}
    for number, (path, (_, heading)) in enumerate(zip(paths, sprites, strict=True)):
        for leg in path:
            if arrows.get(leg.cell, heading) != heading and leg.tick <= broken.get(
                leg.cell, leg.tick
            ):
                turns[leg.cell].append((number, heading))
            heading = leg.heading
    return turns


def _apart(one: Cell, other: Cell) -> int:
    return abs(one.x - other.x) + abs(one.y - other.y)
