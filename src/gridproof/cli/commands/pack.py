from __future__ import annotations

from typing import Annotated

from typer import Option

from gridproof.cli import options
from gridproof.cli.jobs import run_job
from gridproof.cli.terminal import say
from gridproof.contracts.game import Game
from gridproof.core.options import Options, read_number


def pack(
    game: Game,
    settings: Options,
    *,
    count: Annotated[int, Option(metavar="N", help="How many levels to pick.")],
    out: options.Out,
    candidates: Annotated[
        int | None, Option(metavar="N", help="Levels to pick from.  [default: 8 for each]")
    ] = None,
    start_seed: options.StartSeed = 0,
    workers: options.Workers = None,
    preset: options.Preset = None,
    patience: options.Patience = None,
    force: options.Force = False,
) -> None:
    """Pick varied levels worth shipping, easiest first."""
    from gridproof.corpus.make import pack as packs
    from gridproof.corpus.make.plan import Plan, resolve_settings

    read_number("count", count, 1, packs.MAX_PACK)
    pool = count * packs.CANDIDATES_PER_LEVEL if candidates is None else candidates
    read_number("candidates", pool, count, packs.MAX_CANDIDATES)
    resolved = resolve_settings(game, settings, preset, game.rows.pack_options)
    plan = Plan.make(game, resolved, pool, start_seed, None, patience)
    run_job(packs.PackJob(plan, out, workers, force=force, count=count))
    say(f"  contact sheet: {packs.sheet_path(out)}")
