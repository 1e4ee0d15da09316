from typing import TYPE_CHECKING

from typer import Context

from gridproof.cli import options
from gridproof.cli.reports import report_each
from gridproof.contracts.critic import CRITIQUE_TIMEOUT_MS, Critic

if TYPE_CHECKING:
    from gridproof.core.puzzle import Report
    from gridproof.corpus.read.records import Entry


def critique(
    context: Context,
    files: options.Files,
    timeout_ms: options.TimeoutMs = CRITIQUE_TIMEOUT_MS,
    as_json: options.AsJson = False,
) -> None:
    """Review levels, and suggest single edits that improve them."""
    from gridproof.core.options import read_number

    read_number("timeout_ms", timeout_ms, 1, options.MAX_TIMEOUT_MS)

    def examine(entry: "Entry") -> "Report":
        critic: Critic = entry.game.critic()
        return critic(entry.game.rules.read(entry.document), timeout_ms)

    report_each(context, files, as_json, examine)
