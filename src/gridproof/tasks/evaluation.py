"""A file of replies, graded on a corpus or on the suite."""

from __future__ import annotations

import ast
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from gridproof.core.calls import Progress, read_limit
from gridproof.core.errors import LevelError, SettingsError, located
from gridproof.core.options import Options
from gridproof.corpus.read.levels import ROW, Labels, Levels
from gridproof.corpus.read.tables import Paths
from gridproof.corpus.suite import read_suite
from gridproof.evaluate.groups import Names, chosen_columns, columns_by_track, listed
from gridproof.evaluate.keyed_rows import Key, Wanted, keyed_rows, strays_among
from gridproof.tasks.replies import grade
from gridproof.tasks.rows import needs_a_move
from gridproof.tasks.scores import CorpusScores, Scores, SuiteScores, Tries

_ONE, _SEVERAL = ("reply", "response"), ("replies", "responses")
_WANTED = Wanted((*_ONE, *_SEVERAL), "a `hash`, and a `reply` or `replies`")


class Replies:
    """Every reply in a file, by level. A row with no reply is a try that failed."""

    def __init__(self, path: Path) -> None:
        self.tries: dict[Key, list[Any]] = defaultdict(list)
        self.places: dict[Key, str] = {}
        self.faults: list[str] = []
        has_reply = False
        with located(str(path)):
            for place, key, cells, fault in keyed_rows(path, _WANTED):
                self.faults += [f"{path}: {place}: {fault}"] if fault else []
                if key is not None:
                    self.places.setdefault(key, f"{path}: {place}")
                    self.tries[key] += _replies_in(cells)
                    has_reply |= not cells.keys().isdisjoint(_WANTED.names)
            if not has_reply:
                cause = "".join(f"; {one.removeprefix(f'{path}: ')}" for one in self.faults[:1])
                raise LevelError(f"holds no row with {_WANTED.phrase}{cause}")

    def for_row(self, row: Any) -> list[Any]:
        return [one for name in ("hash", "seed") for one in self.tries.get(row.get(name), ())]


def _replies_in(cells: dict[str, Any]) -> list[Any]:
    """Texts in a list are tries of their own, and messages in a list are one reply."""
    name = next((name for name in _WANTED.names if name in cells), _ONE[0])
    found: Any = cells.get(name)
    if (
        isinstance(found, str)
        and found.startswith("[")
        and isinstance(items := _parsed(found), list)
    ):
        are_messages = all(isinstance(one, dict) and "role" in one for one in items)
        found = items if name in _SEVERAL or are_messages else found
    is_list = isinstance(found, list)
    if is_list and (name in _SEVERAL or any(isinstance(one, str) for one in found)):
        return list(found)
    return [found]


def _parsed(cell: str) -> Any:
    """A list that a CSV file holds as JSON or as Python wrote it, or else the cell's text."""
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return parse(cell)
    return cell


def score_corpus(
    corpus: Paths,
    path: Path,
    split: str,
    label: Labels,
    reading: Options,
    by: Names,
    limit: int | None,
    progress: Progress,
) -> CorpusScores:
    rows, replies = Levels(corpus, split, label, reading), Replies(path)
    columns = chosen_columns(rows, by)
    scores = _score(rows, replies, columns, limit, progress)
    if not scores.levels:
        advice = rows.selection.advice
        raise SettingsError(f"{rows.name}: has no level{rows.selection} that needs a move{advice}")
    source = {"replies": str(path), "corpus": rows.name, "split": rows.selection.split}
    problems = replies.faults + strays_among(replies.places, [rows])
    return CorpusScores(source | {"limit": limit}, scores, problems)


def score_suite(
    folder: Path, path: Path, track: Names, by: Names, limit: int | None, progress: Progress
) -> SuiteScores:
    index, replies = read_suite(folder, listed(track)), Replies(path)
    corpora = {one.name: Levels(one.file(folder), "test") for one in index.tracks}
    columns, before = columns_by_track(corpora, by), 0
    tracks: dict[str, Scores | None] = dict.fromkeys(corpora)

    def report(done: int, total: int | None) -> None:
        progress(before + done, total)

    for name, rows in corpora.items():
        if any(map(replies.for_row, rows.rows(["hash", "seed"]))):
            tracks[name] = found = _score(rows, replies, columns[name], limit, report)
            before += len(found.levels)
    # With some tracks left out, a reply for none of these may well be for one of those.
    strays = [] if listed(track) else strays_among(replies.places, corpora.values())
    source = {"replies": str(path), "suite": str(folder), "version": index.version}
    return SuiteScores(source | {"limit": limit}, tracks, replies.faults + strays)


def _score(
    corpus: Levels, replies: Replies, by: Sequence[str], limit: int | None, progress: Progress
) -> Scores:
    game, words, skipped = corpus.game, corpus.game.words(), 0

    def levels() -> Iterator[Tries]:
        nonlocal skipped
        for cells in corpus.rows(["level", "solution", "hash", "seed", *by]):
            entry = corpus.entry(cells)
            puzzle = entry.puzzle()
            if not needs_a_move(words, puzzle.level, puzzle.solution):
                skipped += 1
                continue
            grades = [grade(puzzle.level, one) for one in replies.for_row(entry.row)]
            verdicts = Counter[str](one.verdict for one in grades)
            optimal = sum(one.optimal is True for one in grades)
            values = {column: cells[column] for column in by}
            yield Tries(cells[ROW], entry.row.get("hash", ""), verdicts, optimal, values)

    found = []
    for tries in islice(levels(), read_limit(limit)):
        found.append(tries)
        progress(len(found), None)
    return Scores(game.name, words.version, found, skipped, game.source.labels)
