from pathlib import Path
from typing import Annotated

from typer import Option

from gridproof.cli import options
from gridproof.cli.evaluate import Labels, Limit, Side, Split
from gridproof.cli.terminal import progress, say
from gridproof.core.options import read_choice


def export(
    corpus: options.Corpus,
    to: Annotated[str, Option(metavar="minari", help="The format to write.")],
    dataset_id: Annotated[
        str | None,
        Option("--id", metavar="ID", help="The dataset's id.  [default: from the corpus's name]"),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The folder of datasets.  [default: Minari's own]")
    ] = None,
    split: Split = "train",
    label: Labels = None,
    side: Side = None,
    limit: Limit = None,
    force: options.Force = False,
) -> None:
    """Write expert episodes for offline RL, and print the dataset's id."""
    read_choice("to", to, ["minari"])
    from gridproof import learn

    with progress("Exporting") as report:
        written = learn.export_minari(
            corpus,
            dataset_id,
            root=out,
            split=split,
            label=label,
            side=side,
            limit=limit,
            force=force,
            progress=report,
        )
    say(written)
