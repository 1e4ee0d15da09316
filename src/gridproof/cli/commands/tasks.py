from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from gridproof.cli import options
from gridproof.cli.per_game import read_options
from gridproof.cli.terminal import progress, say
from gridproof.core.errors import counted


def tasks(
    context: Context,
    corpus: Annotated[
        list[Path],
        Argument(metavar="CORPUS...", help="Corpus files, or a folder or pattern of them."),
    ],
    out: Annotated[Path, Option(metavar="FILE", help="A .jsonl or .parquet file to write.")],
    reasoning: Annotated[bool, Option("--reasoning", help="Add a worked solution.")] = False,
    images: Annotated[bool, Option("--images", help="Add a PNG with no spoilers.")] = False,
    split: options.Split = "train",
    label: options.Labels = None,
    limit: options.Limit = None,
    seed: options.SampleSeed = 0,
    force: options.Force = False,
) -> None:
    """Write prompts and answers for language models."""
    from gridproof.core.outputs import check_output
    from gridproof.corpus.read.levels import Levels
    from gridproof.tasks.rows import SUFFIXES, TaskRows, write_tasks

    levels = Levels(corpus, split, label, read_options(context), limit, seed, bool(limit))
    check_output(out, SUFFIXES, force, [file.name for file in levels.files])
    rows = TaskRows(levels, reasoning, images)
    with progress("Writing") as report:
        count = write_tasks(rows, out, force, report)
    say("; ".join([f"{out}: {counted(count, 'task')}", *rows.notes]))
