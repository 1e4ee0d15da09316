from __future__ import annotations

from pathlib import Path
from typing import Annotated, cast

from typer import Context, Exit, Option

from gridproof.cli import options
from gridproof.cli.jobs import run_job
from gridproof.cli.terminal import say
from gridproof.contracts.designer import MAX_DESIGNED, Designer
from gridproof.contracts.game import Game
from gridproof.core.options import Options, read_number
from gridproof.core.outputs import refuse_if_input
from gridproof.games import game_named


def _list(context: Context, is_asked: bool) -> None:
    if not is_asked:
        return
    designer = cast(Designer, game_named(context.command.name or "").designer().rows)
    for heading, entries in designer.catalogue().items():
        say("\n".join([f"{heading}:", *(f"  {name:<10} {text}" for name, text in entries.items())]))
    raise Exit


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
    like: Annotated[
        Path | None,
        Option(metavar="LEVEL", help="A level to make variations of, each with a new solution."),
    ] = None,
    _listing: Annotated[
        bool, Option("--list", is_eager=True, callback=_list, help="List the ideas and themes.")
    ] = False,
    workers: options.Workers = None,
    patience: options.Patience = None,
    resume: options.Resume = False,
    force: options.Force = False,
) -> None:
    """Compose levels around an idea, easiest first."""
    from gridproof.corpus.make.design import DesignJob
    from gridproof.corpus.make.pack import sheet_path
    from gridproof.corpus.make.plan import Plan

    for path in (out, sheet_path(out)):
        refuse_if_input(path, [sketch, like])
    read_number("count", count, 1, MAX_DESIGNED)
    wanted = game.source.settings(settings, {"sketch": sketch, "like": like})
    plan = Plan.make(game, wanted, count, 0, None, patience)
    run_job(DesignJob(plan, out, workers, resume, force), doing="Designing")
    say(f"  contact sheet: {sheet_path(out)}")
