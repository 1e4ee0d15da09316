"""Scoring a policy or a file of predictions by playing it, under the game's readable rules."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from itertools import islice
from operator import itemgetter
from pathlib import Path

from gridproof.core.constants import MAX_SEED
from gridproof.core.contracts.encoding import Encoding
from gridproof.core.contracts.game import Game
from gridproof.core.documents import FAILURE_KEYS, Document, dump_json
from gridproof.core.errors import (
    GridproofError,
    SettingsError,
)
from gridproof.core.options import Options, read_number
from gridproof.core.version import __version__
from gridproof.corpus.batches import in_batches, text_bytes
from gridproof.corpus.files import check_writable, sha256_of, write_whole
from gridproof.corpus.manifest import read_manifest
from gridproof.learn.arguments import expect, none_means_default
from gridproof.learn.corpus import ROW, Corpus, Labels
from gridproof.learn.encoding import environment_id
from gridproof.learn.judges import Attempt, PolicyJudge, PredictionJudge, Task
from gridproof.learn.policies import Policy
from gridproof.learn.predictions import Predictions
from gridproof.learn.scores import Evaluation, Result

BATCH = 256
"""The most observations that a policy is given at once."""

_SCORED_COLUMNS = ("level", "solution", "hash", "seed", "length")

PathLike = str | os.PathLike[str]


@none_means_default
def evaluate(
    corpus: PathLike,
    policy: str | Policy | None = None,
    *,
    predictions: PathLike | None = None,
    split: str = "test",
    label: Labels = None,
    side: int | None = None,
    seed: int = 0,
    limit: int | None = None,
    failures: PathLike | None = None,
    force: bool = False,
    progress: Callable[[int, int | None], None] | None = None,
    reading: Options | None = None,
) -> Evaluation:
    """Give a policy, or a file of predictions, one try at each level. Any win counts.

    `policy` is `random`, `greedy`, `expert`, `module:callable`, or a function from stacked
    observations and masks to actions or scores. `failures` names a .jsonl file for the levels lost.
    `reading` holds the options of `gridproof.load`.
    """
    if (policy is None) == (predictions is None):
        raise SettingsError("give either --policy or --predictions")
    expect("progress", progress, Callable | None, "a function")
    most = MAX_SEED if limit is None else read_number("limit", limit, 1, MAX_SEED)
    seed = read_number("seed", seed, 0, MAX_SEED)
    if failures is not None:
        _check_failures_file(Path(failures), force, [corpus, predictions])
    answers = None if predictions is None else Predictions(Path(predictions))
    rows = Corpus(corpus, split, label, reading)
    total, encoding = rows.count_and_encoding(side)
    judge: PolicyJudge | PredictionJudge
    if answers is None:
        judge = PolicyJudge(encoding, "" if policy is None else policy, seed)
    else:
        judge = PredictionJudge(encoding, answers)
    results: list[Result] = []
    problems: list[str] = []
    tasks = islice(_tasks(rows, _SCORED_COLUMNS if failures is None else rows.schema.names), most)
    lost = bytearray()
    for weighed in in_batches(tasks, BATCH, itemgetter(1)):
        batch = [task for task, _ in weighed]
        for task, attempt in zip(batch, judge.attempts(batch), strict=True):
            results.append(result := _result(rows.game, encoding, task, attempt))
            problems += [attempt.problem] if attempt.problem else []
            if failures is not None and not result.solved:
                lost += dump_json(_failure(task, attempt, result)).encode() + b"\n"
        if progress is not None:
            progress(len(results), min(total, most))
    if failures is not None:
        write_whole(Path(failures), bytes(lost), force)
    source = {
        "policy": judge.name,
        **describe(rows, encoding),
        "seed": seed,
        "limit": limit and most,
    }
    if answers is not None:
        problems += answers.strays(rows)
    words = rows.game.source.labels, encoding.excess_unit, encoding.move_noun
    return Evaluation(source, results, problems, *words)


def describe(corpus: Corpus, encoding: Encoding) -> Document:
    """What it takes to repeat a result."""
    game, path = corpus.game, Path(corpus.name)
    manifest = read_manifest(path) if path.is_file() else None
    return {
        "game": game.name,
        "corpus": corpus.name,
        "sha256": sha256_of(path) if path.is_file() else None,
        "split": corpus.selection.split,
        "labels": corpus.selection.labels and list(corpus.selection.labels),
        "side": encoding.side,
        "versions": {
            "gridproof": __version__,
            "numpy": version("numpy"),
            "environment": environment_id(game.name),
            **game.source.versions(game.source.settings())._asdict(),
            "corpus": manifest and manifest.versions,
        },
    }


def _tasks(corpus: Corpus, columns: Sequence[str]) -> Iterator[tuple[Task, int]]:
    """Each with the bytes of its row."""
    for table in corpus.tables(columns):
        for row in table.to_pylist():
            entry = corpus.entry(row)
            yield Task(row[ROW], entry, entry.puzzle()), text_bytes(row)


def _result(game: Game, encoding: Encoding, task: Task, attempt: Attempt) -> Result:
    row, ending = task.entry.row, attempt.ending or encoding.ending(attempt.state)
    excess = encoding.excess(task.puzzle, attempt.state) if ending == "won" else None
    facts = row.get("hash", ""), row.get(game.rows.label_column), row.get("length")
    return Result(task.row, *facts, ending, excess)


def _failure(task: Task, attempt: Attempt, result: Result) -> Document:
    """The level with its true solution and its columns, and what was tried instead."""
    level, solution = task.puzzle.level, task.puzzle.solution
    columns = {name: value for name, value in task.entry.row.items() if name != "level"}
    document = task.entry.game.rules.write(level, solution)
    document.setdefault("name", f"Row {task.row}: {result.ending}")
    tried = dict(zip(FAILURE_KEYS, (result.ending, attempt.answer, attempt.problem), strict=True))
    return document | columns | tried


def _check_failures_file(path: Path, force: bool, inputs: Sequence[PathLike | None]) -> None:
    if path.suffix.lower() != ".jsonl":
        raise SettingsError(f"{path} must end in .jsonl")
    if any(given is not None and Path(given).resolve() == path.resolve() for given in inputs):
        raise GridproofError(f"{path} is an input; write the failures to another file")
    check_writable(path, force)
