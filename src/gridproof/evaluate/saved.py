"""Reading back what `evaluate --json` wrote."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, InstanceOf

from gridproof.core.calls import expect
from gridproof.core.documents import Document, validate
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.files import text_of
from gridproof.evaluate import scores, suite
from gridproof.upgrade.reports import upgrade_report, upgrade_result

MAX_BYTES = 256 * 2**20
MAX_LEVELS = 2_000_000
_VALUES_PER_LEVEL = 10
Given = str | os.PathLike[str] | scores.Evaluation | suite.SuiteEvaluation


class SavedLevel(NamedTuple):
    """All that a comparison needs of a row, so that millions fit in memory."""

    id: str
    row: int
    share: float | None
    """Of its tries that won. None if it had no answer."""
    needs_a_move: bool


class Saved(BaseModel):
    """The keys of one evaluation that a comparison needs."""

    policy: str
    game: str
    sha256: str | list[str | None] | None = None
    prompt_version: int | None = None
    levels: list[InstanceOf[SavedLevel]]


class _SavedTrack(BaseModel):
    evaluation: Saved | None = None


class _SavedSuite(BaseModel):
    policy: str
    version: int
    tracks: dict[str, _SavedTrack]


class Side(NamedTuple):
    """One of the two things compared. A track that was not run has None."""

    name: str
    policy: str
    tracks: dict[str, Saved | None]
    suite_version: int | None = None


def read_side(given: Given, letter: str, only_track: str) -> Side:
    """An evaluation of a single corpus is filed under `only_track`."""
    if isinstance(given, scores.Evaluation | suite.SuiteEvaluation):
        return _side(letter, _parsed(json.dumps(given.as_json())), only_track)
    expect(letter.lower(), given, str | os.PathLike, "an evaluation or the path of one")
    with located(name := os.fspath(given)):
        return _side(name, _parsed(_text(Path(name))), only_track)


def _text(path: Path) -> str:
    limit = f"an evaluation may hold at most {MAX_BYTES // 2**20} MiB and {MAX_LEVELS:,} levels"
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    values, containers = data.count(b","), data.count(b"{") + data.count(b"[")
    if len(data) > MAX_BYTES or max(values // _VALUES_PER_LEVEL, containers) > 1.01 * MAX_LEVELS:
        raise LevelError(limit)
    if not (text := text_of(data))[:4096].lstrip().startswith("{"):
        raise LevelError("expected the JSON object that `evaluate --json` prints")
    return text


def _parsed(text: str) -> Document:
    try:
        document = json.loads(text, object_hook=_level_or_object)
    except (ValueError, RecursionError) as error:
        raise LevelError(f"not valid JSON ({error})") from None
    return upgrade_report(document) if isinstance(document, dict) else {}


def _level_or_object(found: Document) -> Any:
    if "row" not in found or "hash" not in found:
        return found
    match upgrade_result(found):
        case {"id": str(key), "row": int(row), "tries": int(tries), "won": int(won)} as level if (
            0 <= won <= tries
        ):
            is_missing = level.get("ending") == "missing" or not tries
            return SavedLevel(
                key, row, None if is_missing else won / tries, level.get("length") != 0
            )
    return found


def _side(name: str, document: Document, only_track: str) -> Side:
    if (kind := document.get("format")) == scores.FORMAT:
        one = validate(Saved, document)
        return Side(name, one.policy, {only_track: one})
    if kind == suite.FORMAT:
        many = validate(_SavedSuite, document)
        tracks = {key: one.evaluation for key, one in many.tracks.items()}
        return Side(name, many.policy, tracks, many.version)
    raise LevelError(
        f'format: expected "{scores.FORMAT}" or "{suite.FORMAT}", which `evaluate --json` '
        f"prints, but found {quoted(kind)}"
    )
