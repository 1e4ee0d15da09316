"""A file of a language model's replies. Each is graded as it is read, and none is kept."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import pyarrow as pa

from gridproof.contracts.encoding import Encoding
from gridproof.core.calls import Progress
from gridproof.core.documents import Document
from gridproof.core.errors import LevelError
from gridproof.corpus.read.levels import ROW, Levels
from gridproof.corpus.read.spreadsheet import read_literal
from gridproof.evaluate.answer_files import Wanted
from gridproof.evaluate.matching import Matcher, Place
from gridproof.evaluate.tries import Attempt, Judge, Task, Tries
from gridproof.tasks.replies import grade
from gridproof.tasks.rows import needs_a_move

_ONE, _SEVERAL = ("reply", "response"), ("replies", "responses")
_WANTED = Wanted((*_ONE, *_SEVERAL), "an `id` or a `hash`, and a `reply` or `replies`")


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
            for found in (grade(level, reply) for reply in _replies_in(row.cells)):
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
    if isinstance(found, str) and found.startswith("["):
        try:
            items = read_literal(found)
        except LevelError:
            items = None
        if isinstance(items, list):
            are_messages = all(isinstance(one, dict) and "role" in one for one in items)
            found = items if name in _SEVERAL or are_messages else found
    is_list = isinstance(found, list)
    if is_list and (name in _SEVERAL or any(isinstance(one, str) for one in found)):
        return list(found)
    return [found]
