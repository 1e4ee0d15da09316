"""The guided tutorial: the engine's hints, offered for free wherever they show the level's idea.

Like a hint, coaching is worked out from the player's view alone.
"""

from __future__ import annotations

from collections.abc import Callable

from gridproof import forest
from gridproof.core.documents import Document
from gridproof.forest.position import HIDDEN
from gridproof.forest.solve import wording
from gridproof.forest.solve.hints import line_of_thought


def coaching(view: Document) -> Document | None:
    """The next step of the lesson, in the shape of a hint."""
    coach = _COACHES.get(view["lesson"]["idea"]) if view["lesson"] else None
    if coach is None or view["status"] != "playing" or view["exit_unlocked"]:
        return None
    return coach(view)


def _numbers(view: Document) -> Document | None:
    """Flags come a level later, so a lone trap on the way to a safe cell is only pointed out."""
    first, *rest = line_of_thought(forest.read_position(view), limit=2)
    if not rest or rest[0].kind != "safe":
        return forest.write_hint(first) if first.move else None
    return forest.write_hint(rest[0]) | {
        "clues": [list(clue) for clue in dict.fromkeys(first.clues + rest[0].clues)],
        "traps": [forest.write_hint(first)["cell"]],
        "explanation": f"{first.explanation} {rest[0].explanation}",
    }


def _flags(view: Document) -> Document | None:
    advice = forest.hint(view)
    return forest.write_hint(advice) if advice.kind in ("trap", "wrong_flag") else None


def _chord(view: Document) -> Document | None:
    position = forest.read_position(view)
    safe = set(forest.analyse(position).safe)
    # A number is ready whenever its flags add up, but they may be the wrong ones.
    for clue in position.neighbours:
        if list(clue) in view["chords"] and safe.issuperset(position.around(clue, HIDDEN)):
            text = f"All the traps of {wording.number_at(position, clue)} are marked."
            advice = forest.Hint("safe", forest.Move("chord", clue), text, text, (clue,))
            return forest.write_hint(advice) | {"kind": "chord"}
    return _flags(view)


def _pairs(view: Document) -> Document | None:
    advice = forest.hint(view)
    return forest.write_hint(advice) if advice.tier > 1 else None


_COACHES: dict[str, Callable[[Document], Document | None]] = {
    "numbers": _numbers,
    "flags": _flags,
    "chord": _chord,
    "pairs": _pairs,
}
