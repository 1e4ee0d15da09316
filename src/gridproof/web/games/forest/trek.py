"""A run with what only the page needs: its name, its place among the scores, and a stopwatch."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel

from gridproof import forest
from gridproof.core.documents import Document, validate
from gridproof.core.errors import counted
from gridproof.forest.campaign import Run
from gridproof.web.playable import Score, Standing

PATIENCE_SECONDS = 60
"""A longer pause between two moves counts as this long, so that a break spoils no time."""

# A best score is one whole number. Points rank first, and time breaks a tie.
_SLOWEST_SECONDS = 99_999


@dataclass(frozen=True)
class Trek:
    run: Run
    key: str
    """Treks with the same key compete for one best score."""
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

    def after(self, run: Run, now: float) -> Trek:
        """The stopwatch starts with the first move, and runs only while a level is played."""
        passed = 0 if self.moved_at is None else min(max(now - self.moved_at, 0), PATIENCE_SECONDS)
        moved_at = now if run.status == "playing" else None
        return replace(self, run=run, seconds=round(self.seconds + passed, 3), moved_at=moved_at)


class _Saved(BaseModel):
    version: Literal[1]
    run: Document
    key: str
    name: str
    title: str
    is_proved: bool
    seconds: float
    moved_at: float | None


def save(trek: Trek) -> Document:
    return {"version": 1} | vars(trek) | {"run": forest.save_run(trek.run)}


def load(document: Document) -> Trek:
    saved = validate(_Saved, document)
    return Trek(forest.load_run(saved.run), **saved.model_dump(exclude={"version", "run"}))


def standing(trek: Trek) -> Standing:
    run = trek.run
    is_beaten = run.status == "lost" and run.was_continued
    points = counted(run.score, "point")
    if trek.is_campaign:
        best = Score(trek.key, trek.name, run.score, f"{points}, level {run.number}")
        return Standing(f"Level {run.number}", is_beaten, [best] if run.levels_cleared else [])
    if run.status != "won":
        return Standing(trek.name, is_beaten)
    seconds = min(int(trek.seconds), _SLOWEST_SECONDS)
    rank = run.score * (_SLOWEST_SECONDS + 1) + _SLOWEST_SECONDS - seconds
    text = f"{points} in {seconds // 60}:{seconds % 60:02}"
    return Standing(trek.name, True, [Score(trek.key, trek.name, rank, text)])
