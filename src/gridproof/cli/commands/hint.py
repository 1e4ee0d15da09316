from typer import Context

from gridproof.cli import options
from gridproof.cli.reports import report_each


def hint(context: Context, files: options.Files, as_json: options.AsJson = False) -> None:
    """Say what can be deduced in a position, and why."""
    report_each(context, files, as_json, lambda entry: entry.game.source.advise(entry.document))
