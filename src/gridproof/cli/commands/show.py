import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from gridproof.cli import options
from gridproof.cli.per_game import read_options
from gridproof.cli.terminal import say
from gridproof.core.errors import GridproofError

_PNG_ZOOM = 2


def show(
    context: Context,
    file: Annotated[str, Argument(metavar="FILE", help="A level file or a corpus.")],
    row: Annotated[int, Option(metavar="N", help="Which level, counting from 0.")] = 0,
    out: Annotated[
        Path | None, Option(metavar="X.svg|X.png", help="Write a picture instead.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the level as JSON instead.")] = False,
    no_solution: Annotated[
        bool, Option("--no-solution", help="Leave out the solution and all that is hidden.")
    ] = False,
    force: options.Force = False,
) -> None:
    """Draw a level and its solution."""
    from gridproof.core.drawing.png import png
    from gridproof.core.outputs import check_output, write_whole
    from gridproof.corpus.read.entries import read_entry

    if out is not None and out.suffix.lower() not in (".svg", ".png"):
        raise GridproofError(f"{out} must end in .svg or .png")
    entry = read_entry(file, row, read_options(context))
    rules, puzzle = entry.game.rules, entry.puzzle()
    whole = puzzle.level, puzzle.solution
    seen = rules.unspoiled(puzzle.level) if no_solution else None
    if out is not None:
        check_output(out, (".svg", ".png"), force, [file])
        picture = seen.picture if seen else rules.picture(*whole)
        is_png = out.suffix.lower() == ".png"
        write_whole(out, png(picture, _PNG_ZOOM) if is_png else picture.svg().encode(), force)
    if as_json:
        say(json.dumps(seen.document if seen else rules.write(*whole)))
    elif out is not None:
        say(str(out))
    else:
        say((seen.text if seen else rules.draw(*whole)).rstrip("\n"))
