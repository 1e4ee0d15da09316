from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gridproof.cli import options
from gridproof.cli.jobs import run_job


def merge(
    shards: Annotated[
        list[Path],
        Argument(
            metavar="SHARD...", help="Outputs of `generate --shard`, or their .parts folders."
        ),
    ],
    out: options.Out,
    workers: options.Workers = None,
    flat: Annotated[
        bool | None,
        Option(
            "--flat/--no-flat",
            help="As in `generate`.  [default: as the shards are]",
            show_default=False,
        ),
    ] = None,
    resume: options.Resume = False,
    force: options.Force = False,
) -> None:
    """Join shards into the file that one run would write."""
    from gridproof.corpus.make.run import Job, read_shards
    from gridproof.corpus.make.write import is_flat

    plan, lenders = read_shards(shards, out)
    if flat is None:
        flat = out.suffix.lower() == ".jsonl" and any(map(is_flat, shards))
    run_job(Job(plan, out, workers, resume, force, lenders=lenders, flat=flat))
