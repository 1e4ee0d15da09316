"""Running a corpus job in a terminal: progress on the way, and a summary at the end."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

import typer

from gridproof.cli.terminal import NEGATIVE, progress, say, tell
from gridproof.core.errors import counted
from gridproof.core.interrupts import INTERRUPTED

if TYPE_CHECKING:
    from gridproof.corpus.make.run import Job


def run_job(job: Job, doing: str = "Generating") -> None:
    began = time.monotonic()
    try:
        with progress(doing) as job.progress:
            manifest, shortfall = job.run()
    except KeyboardInterrupt:
        tell("Stopped." + " The same command with --resume carries on." * job.resumable)
        raise typer.Exit(INTERRUPTED) from None
    seconds = time.monotonic() - began
    say(f"{job.out}: {counted(manifest.rows, 'row')} from {counted(manifest.seeds_tried, 'seed')}")
    for name, counts in (("labels", manifest.labels), ("discards", manifest.discards)):
        say(f"  {name}: {', '.join(f'{key} {count:,}' for key, count in counts.items())}")
    tell(f"Took {seconds:,.1f} s.")
    if shortfall is not None:
        tell(f"Stopped early: {shortfall}.")
        raise typer.Exit(NEGATIVE)
