from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gridproof.cli.terminal import say
from gridproof.core.documents import dump_json


def compare(
    a: Annotated[Path, Argument(metavar="A.json", help="What `evaluate --json` printed.")],
    b: Annotated[Path, Argument(metavar="B.json", help="The same for another policy.")],
    as_json: Annotated[bool, Option("--json", help="Print the comparison as JSON.")] = False,
) -> None:
    """Give the paired difference between two evaluations."""
    from gridproof import learn

    found = learn.compare(a, b)
    say(dump_json(found.as_json()) if as_json else str(found))
