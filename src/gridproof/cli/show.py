import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from gridproof.cli import options
from gridproof.cli.per_game import read_options
from gridproof.cli.terminal import say
from gridproof.core.errors import GridproofError


def show(
    context: Context,
    file: Annotated[str, Argument(metavar="FILE", help="A level file or a corpus.")],
    row: Annotated[int, Option(metavar="N", help="Which level, counting from 0.")] = 0,
    out: Annotated[Path | None, Option(metavar="X.svg", help="Write a picture instead.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the level as JSON instead.")] = False,
    force: options.Force = False,
) -> None:
    """Draw a level and its solution."""
    from gridproof.corpus.files import check_writable, write_whole
    from gridproof.corpus.read import read_entry

    if out is not None and out.suffix.lower() != ".svg":
        raise GridproofError(f"{out} must end in .svg")
    entry = read_entry(file, row, read_options(context))
    game, puzzle = entry.game, entry.puzzle()
    if out is not None:
        check_writable(out, force)
        write_whole(out, game.rules.picture(puzzle.level, puzzle.solution).svg().encode())
    if as_json:
        say(json.dumps(game.rules.write(puzzle.level, puzzle.solution)))
    else:
        say(
            game.rules.draw(puzzle.level, puzzle.solution).rstrip("\n") if out is None else str(out)
        )
