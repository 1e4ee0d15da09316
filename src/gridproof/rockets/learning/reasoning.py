"""A worked solution. Every statement in it is read off a real run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from gridproof.core.errors import counted
from gridproof.core.grid import Cell, Direction
from gridproof.rockets.level import Arrow, Level, Sprite
from gridproof.rockets.rules import Leg, Replay, replay, way_out


class _Turn(NamedTuple):
    """An arrow changed where a sprite went."""

    tick: int
    who: str
    came: Direction
    went: Direction
    instead: Direction


def worked_solution(level: Level, arrows: Sequence[Arrow]) -> str:
    """Arrows are added in the order in which they first turn something in the winning run."""
    turns = _first_turns(replay(level, arrows))
    order = sorted(arrows, key=lambda a: (0, turns[a.cell].tick) if a.cell in turns else (1, 0))
    lines = [f"With no arrows: {ending(replay(level))}"]
    for count, arrow in enumerate(order, start=1):
        run = replay(level, order[:count])
        effect = "It turns nothing."
        if turn := _first_turns(run).get(arrow.cell):
            effect = (
                f"At tick {turn.tick} {turn.who} is there heading {turn.came}, "
                f"and now leaves {turn.went} instead of {turn.instead}."
            )
        lines.append(f"Add the arrow {arrow}. {effect} {ending(run)}")
    return "\n".join(lines)


def saved(run: Replay) -> int:
    return sum(event.kind == "saved" for event in run.events)


def _named(kind: str, sprite: Sprite) -> str:
    return f"the {kind} that starts at {sprite.cell} {sprite.heading}"


def _walkers(run: Replay) -> Iterator[tuple[str, Sprite, Sequence[Leg]]]:
    for mouse, path in zip(run.level.mice, run.mouse_paths, strict=True):
        yield _named("mouse", mouse), mouse, path
    for cat, path in zip(run.level.cats, run.cat_paths, strict=True):
        yield _named("cat", cat), cat, path


def _first_turns(run: Replay) -> dict[Cell, _Turn]:
    turns: dict[Cell, _Turn] = {}
    marked = {arrow.cell for arrow in run.arrows}
    for who, (_, came), path in _walkers(run):
        for tick, cell, went, _ in path:
            instead = way_out(run.level, cell, came) if cell in marked else None
            is_first = cell not in turns or tick < turns[cell].tick
            if instead is not None and instead is not went and is_first:
                turns[cell] = _Turn(tick, who, came, went, instead)
            came = went
    return turns


def ending(run: Replay) -> str:
    """How a run ends, and the way of whoever is to blame."""
    if run.won:
        return f"{run.reason} That wins, at tick {run.tick}."
    mice, cause = len(run.level.mice), run.cause
    if cause is None:
        home = {event.mouse for event in run.events if event.kind == "saved"}
        index = min(set(range(mice)) - home)
    else:
        index = cause.mouse if cause.mouse is not None else mice + (cause.cat or 0)
    who, _, path = list(_walkers(run))[index]
    route = _route(path if cause else _until_it_repeats(path))
    tally = f"{saved(run)} of {counted(mice, 'mouse', 'mice')} saved"
    loss = f"That loses at tick {run.tick}, with {tally}." if cause else f"That loses: {tally}."
    return f"T{who[1:]} {route}{'' if cause else ', and so on'}. {run.reason} {loss}"


def _until_it_repeats(path: Sequence[Leg]) -> Sequence[Leg]:
    seen = set()
    for place, leg in enumerate(path):
        if leg[1:] in seen:
            return path[: place + 1]
        seen.add(leg[1:])
    return path


def _route(path: Sequence[Leg]) -> str:
    """The steps that were completed, as straight stretches."""
    steps = [(leg.heading, to.cell) for leg, to in pairwise(path) if leg.moving]
    stretches = [list(group) for _, group in groupby(steps, lambda step: step[0])]
    told = [f"{one[0][0]} {len(one)} to {one[-1][1]}" for one in stretches]
    return f"goes {', '.join(told)}" if told else "reaches no other tile"
