import json
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from gridproof.cli import options
from gridproof.cli.reports import report_each
from gridproof.cli.terminal import tell

if TYPE_CHECKING:
    from gridproof.corpus.read.records import Entry


def replay(
    context: Context,
    files: options.Files,
    as_json: options.AsJson = False,
    trace: Annotated[
        bool, Option("--trace", help="Give every step, for checking a port of the rules.")
    ] = False,
) -> None:
    """Play each level's stored solution."""
    from gridproof.core.puzzle import Report

    def examine(entry: "Entry") -> Report:
        puzzle = entry.game.rules.read(entry.document)
        if puzzle.solution is None:
            tell(f"{entry.place}: has no stored solution, so it is played with no moves")
        played = entry.game.rules.replay(puzzle.level, puzzle.solution or (), trace)
        steps = [] if as_json else [f"  {json.dumps(s)}" for s in played.fields.get("trace", ())]
        return Report(played.ok, "\n".join([played.text, *steps]), played.fields)

    report_each(context, files, as_json, examine)
