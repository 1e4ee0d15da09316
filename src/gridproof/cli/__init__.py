"""The command line: one short file per command, each importing heavy modules only when it runs."""

import errno
import os
import sys
from typing import Annotated

import typer

from gridproof.cli.commands import (
    audit,
    compare,
    critique,
    design,
    evaluate,
    export,
    generate,
    hint,
    merge,
    new,
    pack,
    play,
    publish,
    replay,
    show,
    solve,
    suite,
    tasks,
    verify,
)
from gridproof.cli.per_game import ReadingCommand, add_per_game
from gridproof.cli.terminal import BAD_INPUT, configure_streams, tell
from gridproof.core.errors import GridproofError
from gridproof.core.version import __version__

READERS = (
    solve.solve,
    replay.replay,
    hint.hint,
    show.show,
    critique.critique,
    evaluate.evaluate,
    export.export,
    tasks.tasks,
)
COMMANDS = (merge.merge, verify.verify, audit.audit, suite.suite, compare.compare, play.play)

# Plain help and errors: Rich's would double the time that --help takes.
app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
add_per_game(app, generate.generate)
add_per_game(app, pack.pack)
add_per_game(app, design.design, designs=True)
for reader in READERS:
    app.command(cls=ReadingCommand)(reader)
for command in COMMANDS:
    app.command()(command)
app.command()(new.new)
app.command()(publish.publish)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"gridproof {__version__}")
        raise typer.Exit


@app.callback()
def _gridproof(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Grid games in which every level comes with proof that it can be won.

    Exit status: 0 for success, 1 for a negative verdict, 2 for bad input.
    """


def main(arguments: list[str] | None = None) -> None:
    configure_streams()
    try:
        app(arguments, prog_name="gridproof")
    except GridproofError as error:
        tell(f"error: {error}")
        sys.exit(BAD_INPUT)
    except OSError as error:
        place = "" if error.filename is None else f"{os.fsdecode(error.filename)}: "
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        advice = ". Free some space; generate and merge carry on with --resume" if is_full else ""
        tell(f"error: {place}{error.strerror or error}{advice}")
        sys.exit(BAD_INPUT)
