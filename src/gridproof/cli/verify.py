from typing import Annotated

import typer

from gridproof.cli import options
from gridproof.cli.terminal import NEGATIVE, progress, say
from gridproof.core.errors import counted


def verify(
    corpus: options.Corpus,
    minimal: Annotated[
        int, typer.Option(metavar="N", help="Also re-prove N sampled rows with the plain solver.")
    ] = 0,
    workers: options.Workers = None,
) -> None:
    """Rebuild and replay every row of a corpus."""
    from gridproof.corpus.verify import verify as verify_corpus

    with progress("Verifying") as report:
        verdict = verify_corpus(corpus, minimal, workers, report)
    for fault in verdict.faults:
        say(fault)
    rows = counted(verdict.rows, "row")
    if not verdict.ok:
        listed = f", of which {len(verdict.faults)} are listed" * (
            len(verdict.faults) < verdict.fault_count
        )
        say(f"{corpus}: FAILED with {counted(verdict.fault_count, 'fault')} in {rows}{listed}")
        raise typer.Exit(NEGATIVE)
    manifest = "the manifest matches" if verdict.has_manifest else "there is no manifest to check"
    say(f"{corpus}: ok, {rows} replayed to a win with no duplicate, and {manifest}")
    if minimal:
        say(
            f"  the plain solver re-proved {counted(verdict.proved_minimal, 'row')} minimal; "
            f"{verdict.too_large:,} more in the sample are too large for it or claim no minimum"
        )
