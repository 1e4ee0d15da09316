"""The corpus pipeline as a few functions. Each imports its machinery only when it is called."""

from __future__ import annotations

from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridproof.core.errors import BuildError

if TYPE_CHECKING:
    from collections.abc import Iterator

    from gridproof.core.puzzle import Puzzle
    from gridproof.corpus.check.verify import Verdict


def generate(
    game: str,
    count: int,
    out: str | PathLike[str],
    *,
    start_seed: int | None = 0,
    preset: str | None = None,
    balance_by: str | None = None,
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
    from gridproof.corpus.make.plan import Plan, resolve_balance, resolve_settings
    from gridproof.corpus.make.run import Job
    from gridproof.games import game_named

    chosen = game_named(game)
    resolved = resolve_settings(chosen, settings, preset)
    first = 0 if start_seed is None else start_seed
    column = resolve_balance(chosen, balance_by, preset)
    plan = Plan.make(chosen, resolved, count, first, column, patience)
    outcome = Job(plan, Path(out), workers, resume, force, scheduler=scheduler, flat=flat).run()
    if outcome.shortfall is not None:
        raise BuildError(f"{out}: {outcome.shortfall}")
    return outcome.manifest.model_dump()


def load(path: str | PathLike[str], **options: Any) -> Iterator[Puzzle[Any, Any]]:
    """Stream the levels of a corpus or of a level file in any supported format.

    Each item has a `level` and its stored `solution`, which may be None. `options` are the
    flags of the commands that read files, such as `format="grid"` or `start=(0, 1)`.
    """
    from gridproof.corpus.read.entries import checked_options, read_entries

    entries = read_entries(fspath(path), checked_options(options) if options else {})
    return (entry.puzzle() for entry in entries)


def load_track(name: str) -> Iterator[Puzzle[Any, Any]]:
    """The levels of one track of the benchmark suite, with their solutions, from the package."""
    from gridproof.corpus.suite import track_puzzles

    return track_puzzles(name)


def verify(
    path: str | PathLike[str], *, minimal: int | str = 0, workers: int | None = None
) -> Verdict:
    """Rebuild, replay and solve every row. The result has `ok`, `rows` and the first `faults`.

    `minimal` is a number of sampled rows, or `"all"`, to prove once more without the solver.
    """
    from gridproof.corpus.check.verify import verify as verify_corpus

    return verify_corpus(Path(path), minimal, workers)
