from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

from gridproof.cli import options
from gridproof.cli.jobs import run_job
from gridproof.cli.terminal import say
from gridproof.contracts.designer import MAX_DESIGNED
from gridproof.contracts.game import Game
from gridproof.core.options import Options, read_number
from gridproof.core.outputs import refuse_if_input


def design(
    game: Game,
    settings: Options,
    *,
    count: Annotated[int, Option(metavar="N", help="How many levels to design.")],
    out: options.Out,
    sketch: Annotated[
        Path | None,
        Option("--from", metavar="SKETCH", help="A drawing or level to keep and complete."),
    ] = None,
    workers: options.Workers = None,
    patience: options.Patience = None,
    resume: options.Resume = False,
    force: options.Force = False,
) -> None:
    """Compose levels with a theme and an idea, easiest first."""
    from gridproof.corpus.make.design import DesignJob
    from gridproof.corpus.make.pack import sheet_path
    from gridproof.corpus.make.plan import Plan

    for path in (out, sheet_path(out)):
        refuse_if_input(path, [sketch])
    read_number("count", count, 1, MAX_DESIGNED)
    plan = Plan.make(
        game, game.source.settings(settings, {"sketch": sketch}), count, 0, None, patience
    )
    run_job(DesignJob(plan, out, workers, resume, force), doing="Designing")
    say(f"  contact sheet: {sheet_path(out)}")
