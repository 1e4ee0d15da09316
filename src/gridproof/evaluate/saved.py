"""Reading back what `evaluate --json` wrote, in this release or an older one."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, Field, model_validator

from gridproof.core.calls import expect
from gridproof.core.documents import parse_json, validate
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.files import text_of
from gridproof.evaluate import scores, suite

MAX_BYTES = 256 * 2**20
"""Room for the results of two million levels."""

Given = str | os.PathLike[str] | scores.Evaluation | suite.SuiteEvaluation
_Count = Annotated[int, Field(ge=0, le=2**53)]


class SavedRate(BaseModel):
    rows: _Count
    solved: _Count

    @model_validator(mode="after")
    def _is_a_share(self) -> Self:
        if self.solved > self.rows:
            raise ValueError("more are solved than there are rows")
        return self


class SavedLevel(BaseModel):
    id: str
    length: int | None = None
    ending: str


class Saved(BaseModel):
    """The keys of one evaluation that a comparison needs."""

    policy: str
    game: str
    sha256: str | list[str | None] | None = None
    split: str
    labels: list[str] | None = None
    overall: SavedRate
    levels: list[SavedLevel] | None = None

    @property
    def selection(self) -> tuple[object, ...]:
        return self.sha256, self.split, set(self.labels or ()), self.overall.rows

    def wins(self) -> dict[str, bool]:
        """By level. A repeat is no new evidence, so only a level's first try counts."""
        scored = (one for one in reversed(self.levels or ()) if one.length != 0)
        return {one.id: one.ending == "won" for one in scored}


class _SavedTrack(BaseModel):
    evaluation: Saved | None = None


class _SavedSuite(BaseModel):
    policy: str
    tracks: dict[str, _SavedTrack]


class Side(NamedTuple):
    """One of the two things compared. A track that was not run has None."""

    name: str
    policy: str
    tracks: dict[str, Saved | None]


def read_side(given: Given, letter: str, only_track: str) -> Side:
    """An evaluation of a single corpus is filed under `only_track`."""
    if isinstance(given, scores.Evaluation | suite.SuiteEvaluation):
        return _side(letter, given.as_json(), only_track)
    expect(letter.lower(), given, str | os.PathLike, "an evaluation or the path of one")
    with located(name := os.fspath(given)), Path(name).open("rb") as file:
        if len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise LevelError(f"an evaluation may hold at most {MAX_BYTES // 2**20} MiB")
        if not (text := text_of(data)).lstrip().startswith("{"):
            raise LevelError("expected the JSON object that `evaluate --json` prints")
        return _side(name, parse_json(text), only_track)


def _side(name: str, document: dict[str, Any], only_track: str) -> Side:
    if (kind := document.get("format")) == scores.FORMAT:
        one = validate(Saved, document)
        return Side(name, one.policy, {only_track: one})
    if kind == suite.FORMAT:
        many = validate(_SavedSuite, document)
        return Side(name, many.policy, {key: one.evaluation for key, one in many.tracks.items()})
    raise LevelError(
        f'format: expected "{scores.FORMAT}" or "{suite.FORMAT}", which `evaluate --json` '
        f"prints for a policy or predictions, but found {quoted(kind)}"
    )
