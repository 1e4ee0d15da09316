import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from gridproof.cli import options
from gridproof.cli.campaigns import is_campaign
from gridproof.cli.per_game import read_options
from gridproof.cli.terminal import say
from gridproof.core.drawing.picture import Picture
from gridproof.core.errors import GridproofError
from gridproof.core.options import read_number

_PNG_ZOOM = 2


def show(
    context: Context,
    file: Annotated[str, Argument(metavar="FILE", help="A level, a corpus or a campaign.")],
    row: Annotated[
        int | None, Option(metavar="N", help="Which level, counting from 0.  [default: 0]")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="X.svg|X.png", help="Write a picture instead.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the level as JSON instead.")] = False,
    no_solution: Annotated[
        bool, Option("--no-solution", help="Leave out the solution and all that is hidden.")
    ] = False,
    force: options.Force = False,
) -> None:
    """Draw a level and its solution, or a campaign's contact sheet."""
    from gridproof.campaign.read import read_campaign
    from gridproof.campaign.sheet import campaign_sheet
    from gridproof.corpus.read.entries import read_entry

    if out is not None and out.suffix.lower() not in (".svg", ".png"):
        raise GridproofError(f"{out} must end in .svg or .png")
    if not is_campaign(file):
        entry = read_entry(file, row or 0, read_options(context))
    elif row is not None:
        stops = read_campaign(Path(file)).stops
        entry = stops[read_number("row", row, 0, len(stops) - 1)].named_entry()
    elif out is None or as_json:
        raise GridproofError("give --out sheet.svg for the whole campaign, or --row for a level")
    else:
        campaign = read_campaign(Path(file))
        sheet = campaign_sheet(campaign, spoils=not no_solution)
        _write(sheet, out, force, [*campaign.files, campaign.cover])
        say(str(out))
        return
    rules, puzzle = entry.game.rules, entry.puzzle()
    whole = puzzle.level, puzzle.solution
    seen = rules.unspoiled(puzzle.level) if no_solution else None
    if out is not None:
        _write(seen.picture if seen else rules.picture(*whole), out, force, [file])
    if as_json:
        say(json.dumps(seen.document if seen else rules.write(*whole)))
    elif out is not None:
        say(str(out))
    else:
        say((seen.text if seen else rules.draw(*whole)).rstrip("\n"))


def _write(picture: Picture, out: Path, force: bool, inputs: Sequence[str | Path | None]) -> None:
    from gridproof.core.drawing.png import png
    from gridproof.core.outputs import check_output, write_whole

    check_output(out, (".svg", ".png"), force, inputs)
    is_png = out.suffix.lower() == ".png"
    write_whole(out, png(picture, _PNG_ZOOM) if is_png else picture.svg().encode(), force)
