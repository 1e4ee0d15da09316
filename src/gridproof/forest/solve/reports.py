"""What `solve`, `replay` and `hint` say, to people and as JSON."""

from __future__ import annotations

from gridproof.core.documents import Document
from gridproof.core.errors import counted
from gridproof.core.puzzle import Report
from gridproof.forest import rules
from gridproof.forest.formats.documents import write_event, write_move
from gridproof.forest.level import Level
from gridproof.forest.position import Position, position_of
from gridproof.forest.rules import Replay
from gridproof.forest.solve.analysis import analyse
from gridproof.forest.solve.hints import line_of_thought, write_hint
from gridproof.forest.solve.solver import Result
from gridproof.forest.solve.wording import listed


def solved(level: Level, result: Result) -> Report:
    chain = None if result.solution is None else [write_move(move) for move in result.solution]
    fields: Document = {"status": result.status, "tier": result.tier, "solution": chain}
    steps = counted(len(result.steps), "step")
    text = {
        "solved": f"solved: tier {result.tier}, in {steps} with no guess",
        "needs_guess": f"needs a guess: nothing more can be deduced after {steps}",
        "no_path": "no path: traps or obstacles cut the exit off from the start",
        "gave_up": f"gave up after {steps}: the position is too tangled for the work budget",
    }[result.status]
    if result.status in ("needs_guess", "gave_up"):
        stalled = rules.replay(level, result.steps).state
        fields["stalled_at"] = list(position_of(stalled.board).view)
        text += "".join(
            [", in the room" * stalled.in_room, *map("\n  ".__add__, fields["stalled_at"])]
        )
    return Report(result.status == "solved", text, fields)


def replayed(played: Replay, trace: bool) -> Report:
    state = played.state
    fields: Document = {
        "outcome": played.outcome,
        "moves": len(played.moves),
        "coins": state.coins,
        "gems": state.gems,
    }
    lines = [str(played)]
    if trace:
        steps = list(zip(played.moves, played.events_by_move, strict=True))
        fields["trace"] = [
            {"move": write_move(move), "events": [write_event(event) for event in events]}
            for move, events in steps
        ]
        lines += [f"  {move}: {', '.join(e.kind for e in events)}" for move, events in steps]
    return Report(played.won, "\n".join(lines), fields)


def advice(position: Position) -> Report:
    analysis, hints = analyse(position), line_of_thought(position)
    explanation = " ".join(hint.explanation for hint in hints)
    fields: Document = {
        "status": analysis.status,
        "safe": [list(cell) for cell in analysis.safe],
        "traps": [list(cell) for cell in analysis.traps],
        "probability": analysis.probability and [list(row) for row in analysis.probability],
        "explanation": explanation,
        "hints": [write_hint(hint) for hint in hints],
    }
    lines = [hints[0].pointer] * (hints[0].move is not None) + [h.explanation for h in hints]
    for name, cells in (("Safe", analysis.safe), ("Traps", analysis.traps)):
        lines.append(f"{name}: {listed(cells, limit=20) or 'none that can be proved'}.")
    return Report(analysis.status == "solved", "\n".join(lines), fields)
