from __future__ import annotations

from typing import Annotated

from typer import Option

from gridproof.cli import options
from gridproof.cli.jobs import run_job
from gridproof.contracts.game import Game
from gridproof.core.errors import SettingsError
from gridproof.core.options import Options


def generate(
    game: Game,
    settings: Options,
    *,
    count: Annotated[int, Option(metavar="N", help="How many rows to write.")],
    out: options.Out,
    start_seed: options.StartSeed = 0,
    workers: options.Workers = None,
    preset: options.Preset = None,
    balance: Annotated[
        bool | None,
        Option(
            "--balance/--no-balance",
            help="Fill the labels that the settings can reach equally, or balance nothing.",
            show_default=False,
        ),
    ] = None,
    balance_by: Annotated[
        str | None, Option(metavar="COLUMN", help="Balance another column, such as length.")
    ] = None,
    patience: options.Patience = None,
    flat: options.Flat = False,
    resume: options.Resume = False,
    force: options.Force = False,
    shard: Annotated[
        str | None, Option(metavar="I/N", help="Do part I of N, counting from 0, for `merge`.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Compute on this Dask cluster.")
    ] = None,
) -> None:
    """Write a corpus of distinct, proved levels."""
    from gridproof.corpus.make.plan import Plan, Shard, resolve_balance, resolve_settings

    if balance is False and balance_by is not None:
        raise SettingsError("--no-balance cannot be used with --balance-by")
    column = balance_by if balance_by is not None else "label" if balance else balance
    resolved = resolve_settings(game, settings, preset)
    plan = Plan.make(
        game, resolved, count, start_seed, resolve_balance(game, column, preset), patience
    )
    part = None if shard is None else Shard.parse(shard)

    from gridproof.corpus.make.run import Job

    run_job(Job(plan, out, workers, resume, force, part, scheduler, flat=flat))
