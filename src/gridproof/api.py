"""The corpus pipeline as a few functions. Each imports its machinery only when it is called."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from gridproof.core.errors import BuildError

if TYPE_CHECKING:
    from collections.abc import Iterator

    from gridproof.core.hashing import Identity
    from gridproof.core.puzzle import Puzzle
    from gridproof.corpus.check.verify import Verdict
    from gridproof.corpus.make.plan import Plan

Given = str | PathLike[str] | Iterable[Any]
"""A file, a folder or a pattern, a list of those, or puzzles or levels in memory."""


def generate(
    game: str,
    count: int,
    out: str | PathLike[str],
    *,
    start_seed: int | None = 0,
    preset: str | None = None,
    balance_by: str | Literal[False] | None = None,
    patience: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    flat: bool = False,
    resume: bool = False,
    force: bool = False,
    **settings: Any,
) -> dict[str, Any]:
    """Write `count` distinct, proved levels to a .csv, .json, .jsonl or .parquet file.

    `settings` are the game's command-line options, such as `size="5x5"` or `min_arrows=1`. Returns
    the manifest. If the seeds stop yielding, the rows made are kept and BuildError is raised.
    """
    from gridproof.corpus.make.run import Job

    plan = _plan(game, count, start_seed, preset, balance_by, patience, settings)
    outcome = Job(plan, Path(out), workers, resume, force, scheduler=scheduler, flat=flat).run()
    if outcome.shortfall is not None:
        raise BuildError(f"{out}: {outcome.shortfall}")
    return outcome.manifest.model_dump()


def stream(
    game: str,
    split: str | None = None,
    start_seed: int | None = 0,
    *,
    preset: str | None = None,
    balance_by: str | Literal[False] | None = None,
    patience: int | None = None,
    workers: int | None = None,
    **settings: Any,
) -> Iterator[Puzzle[Any, Any]]:
    """The puzzles that `generate` would write, or those of one split, without end."""
    from gridproof.core.constants import MAX_SEED
    from gridproof.core.hashing import SPLITS
    from gridproof.core.options import read_choice, read_number
    from gridproof.core.processes import worker_count
    from gridproof.corpus.make import stream as streams
    from gridproof.corpus.read.sources import Endless

    first = read_number("start_seed", start_seed or 0, 0, MAX_SEED)
    ahead = min(streams.ROWS_AHEAD, MAX_SEED + 1 - first)
    plan = _plan(game, ahead, first, preset, balance_by, patience, settings)
    split = read_choice("split", split or "all", (*SPLITS, "all"))
    return Endless(streams.stream(plan, None if split == "all" else split, worker_count(workers)))


def _plan(
    name: str,
    count: int,
    start_seed: int | None,
    preset: str | None,
    balance_by: str | Literal[False] | None,
    patience: int | None,
    options: dict[str, Any],
) -> Plan:
    from gridproof.corpus.make.plan import Plan, resolve_balance, resolve_settings
    from gridproof.games import game_named

    game, first = game_named(name), 0 if start_seed is None else start_seed
    settings = resolve_settings(game, options, preset)
    return Plan.make(
        game, settings, count, first, resolve_balance(game, balance_by, preset), patience
    )


def save(puzzles: Given, path: str | PathLike[str], *, force: bool = False) -> int:
    """Write puzzles or levels to a .csv, .json, .jsonl or .parquet file, and give their number."""
    from gridproof.corpus.make.save import save as save_puzzles

    return save_puzzles(puzzles, Path(path), force)


def identify(level: Any) -> Identity:
    """The `id` that names a level, the `hash` of what could be memorised of it, and its `split`."""
    from gridproof.corpus.read.records import ValueRecord

    return ValueRecord("identify()", level).entry().identity()


def load(path: Given, **options: Any) -> Iterator[Puzzle[Any, Any]]:
    """Stream the levels of a corpus or level file, or of a folder, pattern or list of those.

    Each item has a `level` and its stored `solution`, which may be None. `options` are the
    flags of the commands that read files, such as `format="grid"` or `start=(0, 1)`.
    """
    from gridproof.corpus.read.entries import checked_options
    from gridproof.corpus.read.sources import all_records

    records = all_records(path, checked_options(options) if options else {})
    return (record.entry().puzzle() for record in records)


def load_track(name: str) -> Iterator[Puzzle[Any, Any]]:
    """The levels of one track of the benchmark suite, with their solutions, from the package."""
    from gridproof.corpus.suite import track_puzzles

    return track_puzzles(name)


def verify(path: Given, *, minimal: int | str = 0, workers: int | None = None) -> Verdict:
    """Rebuild, replay and solve every row. The result has `ok`, `rows` and the first `faults`.

    `path` may also be several files, or puzzles in memory.
    `minimal` is a number of sampled rows, or `"all"`, to prove once more without the solver.
    """
    from gridproof.corpus.check.verify import verify as verify_corpus

    return verify_corpus(path, minimal, workers)
