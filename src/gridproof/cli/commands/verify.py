from pathlib import Path
from typing import Annotated

import typer

from gridproof.cli import options
from gridproof.cli.campaigns import is_campaign, verify_levels
from gridproof.cli.terminal import NEGATIVE, progress, say
from gridproof.core.errors import SettingsError, counted


def verify(
    corpus: Annotated[
        Path,
        typer.Argument(
            metavar="CORPUS", help="A corpus, a folder or pattern of them, or a campaign."
        ),
    ],
    minimal: Annotated[
        str,
        typer.Option(
            metavar="N|all", help="Also re-prove N sampled rows, or all, with a second checker."
        ),
    ] = "0",
    workers: options.Workers = None,
) -> None:
    """Rebuild, replay and solve again every row of a corpus, or prove a campaign's levels."""
    if is_campaign(corpus):
        if minimal != "0":
            raise SettingsError("--minimal is for a corpus; a campaign claims no minimum")
        verify_levels(corpus)
        return
    from gridproof.corpus.check.verify import read_minimal
    from gridproof.corpus.check.verify import verify as verify_corpus

    with progress("Verifying") as report:
        verdict = verify_corpus(corpus, minimal, workers, report)
    for fault in verdict.faults:
        say(fault)
    for doubt in verdict.unsettled:
        say(f"{doubt} (not a fault)")
    rows = counted(verdict.rows, "row")
    if verdict.ok:
        manifest = (
            "the manifest matches" if verdict.has_manifest else "there is no manifest to check"
        )
        say(f"{corpus}: ok, {rows} replayed to a win with no duplicate, and {manifest}")
    else:
        listed = f", of which {len(verdict.faults)} are listed" * (
            len(verdict.faults) < verdict.fault_count
        )
        say(f"{corpus}: FAILED with {counted(verdict.fault_count, 'fault')} in {rows}{listed}")
    if verdict.unsettled_count:
        say(f"  solving again left {counted(verdict.unsettled_count, 'row')} unsettled")
    for what in verdict.unchecked:
        say(f"  without a manifest, could not check {what}")
    if not verdict.ok:
        raise typer.Exit(NEGATIVE)
    if read_minimal(minimal) != 0:
        say(
            f"  a second checker re-proved {counted(verdict.proved_minimal, 'row')} minimal; "
            f"{verdict.too_large:,} more were too large for it or claim no minimum"
        )
