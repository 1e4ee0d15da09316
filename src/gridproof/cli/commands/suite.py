from pathlib import Path
from typing import Annotated

from typer import Option

from gridproof.cli import options
from gridproof.cli.terminal import say


def suite(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write the tracks into.")],
    force: options.Force = False,
) -> None:
    """Write the fixed benchmark, one corpus for each track."""
    from gridproof.corpus.suite import write_suite

    index = write_suite(out, force)
    width = max(len(track.name) for track in index.tracks)
    say(f"{out}: version {index.version} of the suite")
    for track in index.tracks:
        say(f"  {track.name:<{width}}  {track.rows} levels  {track.about}")
