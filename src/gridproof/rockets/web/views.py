"""What the page is told about a run, a try and a hint."""

from gridproof import rockets
from gridproof.contracts.playable import DAILY, IMPORTED
from gridproof.core.documents import Document
from gridproof.core.errors import counted
from gridproof.core.grid import Cell
from gridproof.core.puzzle import Hint
from gridproof.rockets.constants import CAT_TICKS, MOUSE_TICKS
from gridproof.rockets.formats.document import write_directed, write_event
from gridproof.rockets.play import Move
from gridproof.rockets.rules import Leg
from gridproof.rockets.web.pool import day_of
from gridproof.rockets.web.run import Marks, Run

MAX_STAGE = 1_000_000


def heading(run: Run) -> str:
    headings = {DAILY: "Daily puzzle", IMPORTED: "Custom level"}
    return headings.get(run.mode, f"Endless {run.number}")


def caption(run: Run) -> str:
    if run.mode == IMPORTED or (run.level.name and run.mode != DAILY):
        return run.level.name
    day = day_of(run.seed) if run.mode == DAILY else None
    return f"{day.day} {day:%B %Y}" if day else f"Seed {run.seed}"


def view(run: Run) -> Document:
    level, state = run.level, rockets.State(run.level, run.arrows)
    return {
        "level": rockets.write(level),
        "heading": heading(run),
        "caption": caption(run),
        "tip": _tip(run),
        "arrows": write_directed(run.arrows),
        "can_restore": bool(run.cleared),
        "left": state.arrows_left,
        "stock": state.stock_left._asdict(),
        "legal": _legal(run),
        "fewest": run.fewest,
        # The editor and a link need it, since the solver cannot find it again.
        "stored": write_directed(run.solution) if run.solution and not run.is_shortest else None,
        "unaided": run.is_unaided,
        "marks": run.best and run.best.marks._asdict(),
        "won_with": run.best and run.best.arrows,
        "next": _next(run),
    }


def view_in(run: Run, place: Document) -> Document:
    """That a level cannot be won matters more than its maker's tip."""
    tip = place["tip"] + _rules(run) if place["tip"] and not run.is_unsolvable else _tip(run)
    named = {"heading": f"Level {place['number']}", "caption": place["name"] or place["chapter"]}
    return view(run) | named | {"tip": tip}


def trace(result: rockets.Replay, marks: Marks | None) -> Document:
    """Each sprite as its legs, `[tick, x, y, heading, moving]`, between which it goes straight."""
    paths = {"mice": result.mouse_paths, "cats": result.cat_paths}
    return {
        "kind": "trace",
        "outcome": result.ending,
        "tick": result.tick,
        "paths": {kind: [_legs(path) for path in each] for kind, each in paths.items()},
        "ticks_per_tile": {"mice": MOUSE_TICKS, "cats": CAT_TICKS},
        "events": [write_event(event) for event in result.events],
        "cause": result.cause and write_event(result.cause),
        "marks": marks and marks._asdict(),
    }


def advice(hint: Hint[Move]) -> Document:
    """The solver's hint, in the page's words: players count columns and rows from 1."""
    move = hint.move
    if isinstance(move, rockets.Arrow):
        more = hint.fields["arrows_needed"] - 1
        after = f"Then {counted(more, 'more arrow')} will do it." if more else "That will do it."
        text = f"Point an arrow {move.direction} at {place_name(move.cell)}. {after}"
        return {"text": text, "place": write_directed([move])[0]}
    if isinstance(move, rockets.Remove):
        verdict = "cannot lead" if hint.fields["proved"] else "do not seem to lead"
        text = f"These arrows {verdict} to a win. Take back the one at {place_name(move.cell)}."
        return {"text": text, "remove": list(move.cell)}
    return {"text": hint.text}


def place_name(cell: Cell) -> str:
    return f"column {cell.x + 1}, row {cell.y + 1}"


def _tip(run: Run) -> str:
    if run.is_unsolvable:
        return "It is proved that these arrows cannot win this level."
    if run.solution is None:
        return "The solver gave up on this level, so it may or may not be winnable."
    idea = run.idea and f" {run.idea}"
    fewer = ", and no fewer" if run.is_shortest else ", and perhaps with fewer"
    return f"This can be won with {counted(len(run.solution), 'arrow')}{fewer}.{_rules(run)}{idea}"


def _rules(run: Run) -> str:
    return " A cat in a rocket loses too." if run.level.rules == "arcade" else ""


def _legal(run: Run) -> list[list[str]]:
    level = run.level
    special = {*level.rockets, *level.holes, *dict(run.arrows)}
    # Bare tiles are all alike, so one is asked for all of them.
    bare = next((cell for cell in level.cells if cell not in special), level.cells[0])
    initials = {
        cell: "".join(str(way)[0] for way in run.choices(cell)) for cell in {*special, bare}
    }
    tiles = [initials.get(cell, initials[bare]) for cell in level.cells]
    return [tiles[start : start + level.width] for start in range(0, len(tiles), level.width)]


def _next(run: Run) -> Document | None:
    if run.mode != "endless" or run.number >= MAX_STAGE:
        return None
    return {"mode": run.mode, "options": {"number": run.number + 1, "pool": run.pool}}


def _legs(path: tuple[Leg, ...]) -> list[list[object]]:
    # A sprite that is boxed in meets its tile on every tick, which is not worth sending.
    kept = [
        leg
        for before, leg in zip((None, *path), path, strict=False)
        if not before or leg[1:] != before[1:]
    ]
    return [[leg.tick, *leg.cell, str(leg.heading), leg.moving] for leg in kept]
