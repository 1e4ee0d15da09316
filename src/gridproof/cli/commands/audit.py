from pathlib import Path
from typing import Annotated

from typer import Option

from gridproof.cli import options
from gridproof.cli.terminal import progress, say


def audit(
    corpus: options.Corpus,
    out: Annotated[Path, Option(metavar="X.html", help="The page to write.")],
    workers: options.Workers = None,
    force: options.Force = False,
) -> None:
    """Chart a corpus, with sample boards, on one page."""
    from gridproof.core.outputs import check_output, write_whole
    from gridproof.corpus.check.audit import audit as audit_corpus

    check_output(out, (".html", ".htm"), force, [corpus])
    with progress("Reading") as report:
        page = audit_corpus(corpus, workers, report)
    write_whole(out, page.encode(), force)
    say(str(out))
