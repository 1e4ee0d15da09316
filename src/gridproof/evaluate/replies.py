"""A file of a language model's replies. Each is graded as it is read, and none is kept."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import cycle
from pathlib import Path
from typing import Any

import pyarrow as pa

from gridproof.contracts.encoding import Encoding
from gridproof.core.calls import Progress
from gridproof.core.documents import Document
from gridproof.core.errors import LevelError, located
from gridproof.corpus.read.levels import ROW, Levels
from gridproof.corpus.read.spreadsheet import read_literal
from gridproof.evaluate.answer_files import CsvCell, Wanted
from gridproof.evaluate.matching import Matcher, Place
from gridproof.evaluate.tries import Attempt, Judge, Task, Tries
from gridproof.tasks.answers import count_answers
from gridproof.tasks.messages import is_message, said_in, samples_in
from gridproof.tasks.replies import grade
from gridproof.tasks.rows import needs_a_move

_ONE, _SEVERAL = ("reply", "response"), ("replies", "responses")
_STOPS = ("finish_reason", "stop_reason")
_WANTED = Wanted(
    (*_ONE, *_SEVERAL), "an `id` or a `hash`, and a `reply` or `replies`", also=(*_STOPS, "prompt")
)


@dataclass(slots=True)
class _Graded:
    verdicts: Counter[str] = field(default_factory=Counter)
    optimal: int = 0
    reason: str | None = None
    """Why the first reply that failed did so."""


class Replies(Tries):
    """A row with no reply is a try that failed."""

    is_numbered = False

    def __init__(self, path: Path, progress: Progress | None) -> None:
        self.name, self._path, self._progress = str(path), path, progress
        self._graded: dict[Place, _Graded] = {}

    def prepare(self, corpora: Mapping[str, Levels], is_whole: bool) -> list[str]:
        finders = {track: _finder(levels) for track, levels in corpora.items()}
        matcher, faults = Matcher(self._path, _WANTED, corpora), []
        for done, (place, row) in enumerate(matcher, start=1):
            faults += [f"{self.name}: {row.place}: {row.fault}"] if row.fault else []
            if (level := finders[place.track](place.row)) is None:
                continue
            graded = self._graded.setdefault(place, _Graded())
            with located(f"{self.name}: {row.place}"):
                replies = _replies_in(row.cells)
            stops = next((row.cells[name] for name in _STOPS if name in row.cells), None)
            for reply, stop in zip(
                replies, cycle(stops if stops and isinstance(stops, list) else [stops])
            ):
                found = grade(level, reply, prompt=row.cells.get("prompt"), stop_reason=stop)
                graded.verdicts[found.verdict] += 1
                graded.optimal += found.optimal is True
                graded.reason = graded.reason or (None if found.won else found.reason)
            if self._progress is not None:
                self._progress(done, None)
        self.ignored = matcher.ignored
        return faults + matcher.problems(is_whole)

    def judge(self, track: str, encoding: Encoding | None) -> Judge:
        return lambda tasks: [self._attempt(track, task) for task in tasks]

    def facts(self, levels: Levels) -> Document:
        return {"replies": self.name, "prompt_version": levels.game.words().version}

    def _attempt(self, track: str, task: Task) -> Attempt | None:
        graded = self._graded.get(Place(track, task.row))
        words, puzzle = task.entry.game.words(), task.puzzle
        if graded is None and not needs_a_move(words, puzzle.level, puzzle.solution):
            return None
        graded = graded or _Graded()
        failed = [verdict for verdict, _ in graded.verdicts.most_common() if verdict != "won"]
        ending = failed[0] if failed else "won" if graded.verdicts else "missing"
        return Attempt(None, graded.reason, ending, None, graded.verdicts, graded.optimal)


def _finder(levels: Levels) -> Callable[[int], Any]:
    """From a selected row's number to its level, or to None if that leaves nothing to ask."""
    table, words = pa.concat_tables(levels.tables(["level"])), levels.game.words()
    numbers = table[ROW].to_numpy()

    @lru_cache(maxsize=1024)
    def find(row: int) -> Any:
        [cells] = table.slice(int(numbers.searchsorted(row)), 1).to_pylist()
        level = levels.entry(cells).puzzle().level
        return level if cells["length"] != 0 and needs_a_move(words, level, None) else None

    return find


def _replies_in(cells: dict[str, Any]) -> list[Any]:
    """Texts in a list are tries of their own, and messages in a list are one reply."""
    name = next((name for name in _WANTED.names if name in cells), _ONE[0])
    found: Any = cells.get(name)
    if isinstance(found, CsvCell) or (isinstance(found, str) and name in _SEVERAL):
        found = _unpacked(found, name)
    are_tries = isinstance(found, list) and (name in _SEVERAL or str in map(type, found))
    tries = [one for reply in (found if are_tries else [found]) for one in samples_in(reply)]
    for reply in tries:
        if isinstance(reply, dict) and not said_in(reply) and not is_message(reply):
            keys = ", ".join(map(str, list(reply)[:5]))
            raise LevelError(f"{name}: found no message in an object with the keys {keys}")
    return tries


def _unpacked(cell: str, name: str) -> Any:
    """The list or the response that a program printed into a cell, or else the cell's text."""
    text = cell.strip()
    if text[:1] + text[-1:] not in ("[]", "{}"):
        return str(cell)
    try:
        value = read_literal(text)
    except LevelError:
        if text[0] == "[" and (name in _SEVERAL or count_answers(text) > 1):
            raise LevelError(
                f"{name}: this looks like a list of replies, but has no quotes to tell them apart; "
                "give each reply a row, or save the file as JSON Lines or Parquet"
            ) from None
        return str(cell)
    return (
        value if name in _SEVERAL or said_in(value) or samples_in(value) != [value] else str(cell)
    )
