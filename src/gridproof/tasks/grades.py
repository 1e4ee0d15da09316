"""What the grader gives."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from gridproof.contracts.words import Outcome

Verdict = Literal["won", "lost", "illegal", "unreadable"]

MOST_PARTIAL = 0.5


@dataclass(frozen=True)
class Grade:
    won: bool
    reward: float
    optimal: bool | None
    """False unless it won, and None for a win of which that is not known."""
    verdict: Verdict
    reason: str


def played(outcome: Outcome, optimal: bool | None, partial: bool) -> Grade:
    if outcome.won:
        return Grade(True, 1.0, optimal, "won", outcome.reason)
    credit = MOST_PARTIAL * outcome.progress() if partial else 0.0
    return Grade(False, credit, False, "lost", outcome.reason)


def refused(verdict: Verdict, cause: object) -> Grade:
    text = str(cause)
    return Grade(False, 0.0, False, verdict, f"{text[:1].upper()}{text[1:]}.")
