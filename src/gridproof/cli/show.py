import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gridproof.cli import options
from gridproof.cli.terminal import say
from gridproof.core.errors import GridproofError
from gridproof.core.options import read_cell


def show(
    file: Annotated[str, Argument(metavar="FILE", help="A level file or a corpus.")],
    row: Annotated[int, Option(metavar="N", help="Which level, counting from 0.")] = 0,
    out: Annotated[Path | None, Option(metavar="X.svg", help="Write a picture instead.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the level as JSON instead.")] = False,
    force: options.Force = False,
    start: options.Start = None,
) -> None:
    """Draw a level and its solution."""
    from gridproof.corpus.files import check_writable, write_whole
    from gridproof.corpus.read import read_entry

    if out is not None and out.suffix.lower() != ".svg":
        raise GridproofError(f"{out} must end in .svg")
    entry = read_entry(file, row, read_cell("start", start))
    game, puzzle = entry.game, entry.puzzle()
    if out is not None:
        check_writable(out, force)
        write_whole(out, game.picture(puzzle.level, puzzle.solution).svg().encode())
    if as_json:
        say(json.dumps(game.write(puzzle.level, puzzle.solution)))
    else:
        say(game.draw(puzzle.level, puzzle.solution).rstrip("\n") if out is None else str(out))
