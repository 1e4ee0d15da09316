"""A run with what only the page needs: its name, its place among the scores, and a stopwatch."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pydantic import BaseModel

from gridproof import forest
from gridproof.contracts.playable import Score, Standing
from gridproof.core.documents import Document, validate
from gridproof.core.errors import counted
from gridproof.forest.campaign import Run

SAVE_VERSION = 1
PATIENCE_SECONDS = 60
"""A longer pause between two moves counts as this long, so that a break spoils no time."""

# A best score is one whole number. Points rank first, and time breaks a tie.
_SLOWEST_SECONDS = 99_999


@dataclass(frozen=True)
class TimedRun:
    run: Run
    key: str
    """Runs with the same key compete for one best score."""
    name: str
    """Among the scores."""
    title: str = ""
    """Above the board, where it differs."""
    is_proved: bool = True
    """False for an imported board that may need a guess."""
    seconds: float = 0
    moved_at: float | None = None

    @property
    def is_campaign(self) -> bool:
        return self.run.number > 0

    def after(self, run: Run, now: float) -> TimedRun:
        """The stopwatch starts with the first move, and runs only while a level is played."""
        moved_at = now if run.status == "playing" else None
        return replace(self, run=run, seconds=self.clock(now)["seconds"], moved_at=moved_at)

    def clock(self, now: float) -> dict[str, float]:
        """What the stopwatch shows, and for how long it will run on without a move."""
        if self.moved_at is None:
            return {"seconds": self.seconds, "runs_for": 0}
        passed = min(max(now - self.moved_at, 0), PATIENCE_SECONDS)
        return {
            "seconds": round(self.seconds + passed, 3),
            "runs_for": round(PATIENCE_SECONDS - passed, 3),
        }


class _Saved(BaseModel):
    run: Document
    key: str
    name: str
    title: str
    is_proved: bool
    seconds: float
    moved_at: float | None


def save(timed: TimedRun) -> Document:
    return {"version": SAVE_VERSION} | vars(timed) | {"run": forest.save_run(timed.run)}


def load(document: Document) -> TimedRun:
    saved = validate(_Saved, document)
    return TimedRun(forest.load_run(saved.run), **saved.model_dump(exclude={"run"}))


def standing(timed: TimedRun) -> Standing:
    run = timed.run
    is_beaten = run.status == "lost" and run.was_continued
    points = counted(run.score, "point")
    if run.terms:
        return Standing(timed.name, is_beaten or run.rewards is not None)
    if timed.is_campaign:
        best = Score(timed.key, timed.name, run.score, f"{points}, level {run.number}")
        is_scored = run.levels_cleared or (run.status == "lost" and run.score)
        return Standing(f"Level {run.number}", is_beaten, [best] if is_scored else [])
    if run.status != "won":
        return Standing(timed.name, is_beaten)
    seconds = min(int(timed.seconds), _SLOWEST_SECONDS)
    rank = run.score * (_SLOWEST_SECONDS + 1) + _SLOWEST_SECONDS - seconds
    text = f"{points} in {seconds // 60}:{seconds % 60:02}"
    return Standing(timed.name, True, [Score(timed.key, timed.name, rank, text)])
