"""The one evaluator: tries at levels, scored by playing them under the game's readable rules."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from gridproof.contracts.encoding import Encoding
from gridproof.contracts.shown import environment_id
from gridproof.core.calls import PathLike, Progress, expect, none_means_default
from gridproof.core.documents import FAILURE_KEYS, Document, dump_json
from gridproof.core.errors import SettingsError
from gridproof.core.options import Options
from gridproof.core.outputs import check_output, sha256_of, write_whole
from gridproof.core.version import __version__
from gridproof.corpus.manifest import read_manifest
from gridproof.corpus.read.batches import in_batches, text_bytes
from gridproof.corpus.read.levels import ROW, Labels, Levels
from gridproof.corpus.read.sources import Given
from gridproof.evaluate.groups import Names, columns_by_track
from gridproof.evaluate.policies import Policy, PolicyTries
from gridproof.evaluate.predictions import Predictions
from gridproof.evaluate.rates import Result
from gridproof.evaluate.replies import Replies
from gridproof.evaluate.scores import Evaluation, Failure
from gridproof.evaluate.tries import Attempt, Task, Tries

BATCH = 256
"""The most observations that a policy is given at once."""
_SCORED_COLUMNS = ("level", "solution", "id", "hash", "length")
_REPLAYS = 2


@none_means_default
def evaluate(
    corpus: Given,
    policy: str | Policy | None = None,
    *,
    predictions: PathLike | None = None,
    replies: PathLike | None = None,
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
    """Score a policy, a file of predictions or a file of a model's replies. Any win counts.

    `policy` is `random`, `greedy`, `expert`, `module:callable`, or a function from stacked
    observations and masks to actions or scores. `failures` names a .jsonl file for the levels lost.
    `by` names columns to break the rate down by. `reading` holds the options of `gridproof.load`.
    """
    tries = tries_of(policy, predictions, replies, side, seed, progress)
    levels = Levels(corpus, split, label, reading, limit, seed, bool(replies and limit))
    if failures is not None:
        inputs = [*(file.name for file in levels.files), predictions, replies]
        check_output(Path(failures), (".jsonl",), force, inputs)
    encoding = levels.encoding(side) if tries.is_numbered else None
    columns = columns_by_track({"": levels}, by)[""]
    strays = tries.prepare({"": levels}, is_whole=True)
    found = play("", levels, encoding, tries, columns, progress, failures, force)
    found.problems.extend(strays)
    found.source["ignored"] = tries.ignored
    return found


def tries_of(
    policy: str | Policy | None,
    predictions: PathLike | None,
    replies: PathLike | None,
    side: int | None,
    seed: int,
    progress: Progress | None,
) -> Tries:
    expect("progress", progress, Callable | None, "a function")
    if [policy, predictions, replies].count(None) != 2:
        raise SettingsError("give one of --policy, --predictions and --replies")
    if replies is not None and side is not None:
        raise SettingsError("--side cannot be used with --replies")
    if policy is not None:
        return PolicyTries(policy, seed)
    return (
        Predictions(Path(predictions or ""))
        if replies is None
        else Replies(Path(replies), progress)
    )


def play(
    track: str,
    levels: Levels,
    encoding: Encoding | None,
    tries: Tries,
    by: Sequence[str],
    progress: Progress | None,
    failures: PathLike | None = None,
    force: bool = False,
) -> Evaluation:
    judge, lost = tries.judge(track, encoding), bytearray()
    source = {"policy": tries.name, **tries.facts(levels), **describe(levels, encoding)}
    found = Evaluation.begun(source, levels.game, encoding, by)
    columns = (*_SCORED_COLUMNS, *by) if failures is None else levels.schema.names
    for cells in in_batches(_tasks(levels, columns), BATCH, lambda pair: text_bytes(pair[1])):
        for (task, row), attempt in zip(cells, judge([task for task, _ in cells]), strict=True):
            if attempt is None:
                found.skipped += 1
                continue
            found.add(result := _result(encoding, task, attempt), attempt, row)
            if not result.solved and len(found.first_failures) < _REPLAYS:
                found.first_failures.append(Failure(result, task.puzzle, attempt))
            if not result.solved and failures is not None:
                lost += dump_json(_failure(task, attempt, result)).encode() + b"\n"
        if progress is not None and tries.is_numbered:
            progress(len(found.results), len(levels))
    if not found.results:
        chosen = levels.selection._replace(needs_a_move=True)
        raise SettingsError(f"{levels.name}: has no level{chosen}{chosen.advice}")
    if failures is not None:
        write_whole(Path(failures), bytes(lost), force)
    return found


def describe(levels: Levels, encoding: Encoding | None) -> Document:
    """What it takes to repeat a result."""
    game, paths = levels.game, [Path(file.name) for file in levels.files]
    # A game ID may stand for a file, and Path.is_file raises on a name that is too long.
    digests = [sha256_of(path) if os.path.isfile(path) else None for path in paths]  # noqa: PTH113
    manifests = [
        digest and read_manifest(path) for digest, path in zip(digests, paths, strict=True)
    ]
    made = [manifest.versions if manifest else None for manifest in manifests]
    return {
        "game": game.name,
        "corpus": levels.name,
        "sha256": digests[0] if len(digests) == 1 else digests,
        "files": [file.name for file in levels.files],
        "split": levels.selection.split,
        "labels": levels.selection.labels and list(levels.selection.labels),
        "side": encoding and encoding.side,
        "versions": {
            "gridproof": __version__,
            "numpy": version("numpy"),
            "environment": encoding and environment_id(game.name),
            **game.source.versions(game.source.settings())._asdict(),
            "builder": _one_or_each([one and one.get("builder") for one in made]),
            "corpus": _one_or_each(made),
        },
        "seed": levels.seed,
        "limit": levels.limit,
    }


def _one_or_each(values: list[Any]) -> Any:
    return values[0] if values.count(values[0]) == len(values) else values


def _tasks(levels: Levels, columns: Sequence[str]) -> Iterator[tuple[Task, dict[str, Any]]]:
    """Each with its row as the reader gives it."""
    for row in levels.rows(columns):
        entry = levels.entry(row)
        yield Task(row[ROW], entry, entry.puzzle()), row


def _result(encoding: Encoding | None, task: Task, attempt: Attempt) -> Result:
    row, ending, excess = task.entry.row, attempt.ending, None
    if ending is None and encoding is not None:
        ending = encoding.ending(attempt.state)
        excess = encoding.excess(task.puzzle, attempt.state) if ending == "won" else None
    facts = row.get("hash", ""), row.get(task.entry.game.rows.label_column), row.get("length")
    result = Result(task.row, *facts, str(ending), excess, row["id"], 1, int(ending == "won"))
    if (verdicts := attempt.verdicts) is None:
        return result
    return result._replace(tries=verdicts.total(), won=verdicts["won"], optimal=attempt.optimal)


def _failure(task: Task, attempt: Attempt, result: Result) -> Document:
    """The level with its true solution and its columns, and what was tried instead."""
    level, solution = task.puzzle.level, task.puzzle.solution
    columns = {name: value for name, value in task.entry.row.items() if name != "level"}
    document = task.entry.game.rules.write(level, solution)
    document.setdefault("name", f"Row {task.row}: {result.ending}")
    tried = dict(zip(FAILURE_KEYS, (result.ending, attempt.answer, attempt.problem), strict=True))
    return document | columns | tried
