"""Scoring a policy or a file of predictions by playing it, under the game's readable rules."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.contracts.encoding import Encoding
from gridproof.contracts.game import Game
from gridproof.contracts.shown import environment_id
from gridproof.core.calls import PathLike, Progress, expect, none_means_default, read_limit
from gridproof.core.constants import MAX_SEED
from gridproof.core.documents import FAILURE_KEYS, Document, dump_json
from gridproof.core.errors import SettingsError
from gridproof.core.options import Options, read_number
from gridproof.core.outputs import check_output, sha256_of, write_whole
from gridproof.core.version import __version__
from gridproof.corpus.manifest import read_manifest
from gridproof.corpus.read.batches import in_batches, text_bytes
from gridproof.corpus.read.levels import ROW, Labels, Levels
from gridproof.corpus.read.tables import Paths, files_in, named
from gridproof.evaluate.groups import Names, chosen_columns
from gridproof.evaluate.judges import Attempt, PolicyJudge, PredictionJudge, Task
from gridproof.evaluate.policies import Policy, name_of
from gridproof.evaluate.predictions import Predictions
from gridproof.evaluate.scores import Evaluation, Failure, Result

BATCH = 256
"""The most observations that a policy is given at once."""

_SCORED_COLUMNS = ("level", "solution", "hash", "seed", "length")

_REPLAYS = 2


class Trial(NamedTuple):
    """Who plays and how: the arguments that hold for any corpus."""

    player: str | Policy | Predictions
    seed: int
    limit: int | None
    progress: Progress | None

    @staticmethod
    def checked(
        policy: str | Policy | None,
        predictions: PathLike | None,
        seed: int,
        limit: int | None,
        progress: Progress | None,
    ) -> Trial:
        if (policy is None) == (predictions is None):
            raise SettingsError("give either --policy or --predictions")
        expect("progress", progress, Callable | None, "a function")
        most = read_limit(limit)
        seed = read_number("seed", seed, 0, MAX_SEED)
        player = Predictions(Path(predictions or "")) if policy is None else policy
        return Trial(player, seed, most, progress)

    @property
    def name(self) -> str:
        return self.player.name if isinstance(self.player, Predictions) else name_of(self.player)

    def judge(self, encoding: Encoding) -> PolicyJudge | PredictionJudge:
        if isinstance(self.player, Predictions):
            return PredictionJudge(encoding, self.player)
        return PolicyJudge(encoding, self.player, self.seed)


@none_means_default
def evaluate(
    corpus: Paths,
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
    progress: Progress | None = None,
    reading: Options | None = None,
    by: Names = None,
) -> Evaluation:
    """Give a policy, or a file of predictions, one try at each level. Any win counts.

    `policy` is `random`, `greedy`, `expert`, `module:callable`, or a function from stacked
    observations and masks to actions or scores. `failures` names a .jsonl file for the levels lost.
    `by` names columns to break the rate down by. `reading` holds the options of `gridproof.load`.
    """
    trial = Trial.checked(policy, predictions, seed, limit, progress)
    if failures is not None:
        files = [one for name in named(corpus) for one in files_in(name)]
        check_output(Path(failures), (".jsonl",), force, [*files, predictions])
    rows = Levels(corpus, split, label, reading)
    total, encoding = rows.count_and_encoding(side)
    columns = chosen_columns(rows, by)
    found = play(rows, total, encoding, trial, columns, failures, force)
    if isinstance(trial.player, Predictions):
        return replace(found, problems=[*found.problems, *trial.player.strays(rows)])
    return found


def play(
    rows: Levels,
    total: int,
    encoding: Encoding,
    trial: Trial,
    by: Sequence[str],
    failures: PathLike | None = None,
    force: bool = False,
) -> Evaluation:
    judge, lost = trial.judge(encoding), bytearray()
    results, problems, ids, replays = list[Result](), list[str](), list[str](), list[Failure]()
    values: dict[str, list[Any]] = {column: [] for column in by}
    columns = (*_SCORED_COLUMNS, *by) if failures is None else rows.schema.names
    tasks = islice(_tasks(rows, columns), trial.limit)
    for cells in in_batches(tasks, BATCH, lambda pair: text_bytes(pair[1])):
        attempts = judge.attempts([task for task, _ in cells])
        for (task, row), attempt in zip(cells, attempts, strict=True):
            results.append(result := _result(rows.game, encoding, task, attempt))
            problems += [attempt.problem] if attempt.problem else []
            ids.append(_level_id(rows.game, task.puzzle.level))
            for column in by:
                values[column].append(row[column])
            if not result.solved and len(replays) < _REPLAYS:
                replays.append(Failure(result, task.puzzle, attempt))
            if not result.solved and failures is not None:
                lost += dump_json(_failure(task, attempt, result)).encode() + b"\n"
        if trial.progress is not None:
            trial.progress(len(results), min(total, trial.limit or total))
    if failures is not None:
        write_whole(Path(failures), bytes(lost), force)
    source = {"policy": trial.name, **describe(rows, encoding)}
    source |= {"seed": trial.seed, "limit": trial.limit}
    words = rows.game.source.labels, encoding.excess_unit, encoding.move_noun
    return Evaluation(source, results, problems, *words, ids, values, replays)


def describe(corpus: Levels, encoding: Encoding) -> Document:
    """What it takes to repeat a result."""
    game, paths = corpus.game, [Path(file.name) for file in corpus.files]
    # A game ID may stand for a file, and Path.is_file raises on a name that is too long.
    digests = [sha256_of(path) if os.path.isfile(path) else None for path in paths]  # noqa: PTH113
    manifest = read_manifest(paths[0]) if digests[0] else None
    return {
        "game": game.name,
        "corpus": corpus.name,
        "sha256": digests[0] if len(digests) == 1 else digests,
        "files": [file.name for file in corpus.files],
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


def _tasks(corpus: Levels, columns: Sequence[str]) -> Iterator[tuple[Task, dict[str, Any]]]:
    """Each with its row as the file holds it."""
    for row in corpus.rows(columns):
        entry = corpus.entry(row)
        yield Task(row[ROW], entry, entry.puzzle()), row


def _level_id(game: Game, level: Any) -> str:
    """Unlike the hash, it tells apart two turns of a layout, and two budgets or sets of rules."""
    document = {key: one for key, one in game.rules.write(level).items() if key != "name"}
    return hashlib.sha256(dump_json(sorted(document.items())).encode()).hexdigest()[:16]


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
