from gridproof.cli import options
from gridproof.cli.reports import report_each


def hint(
    files: options.Files, as_json: options.AsJson = False, start: options.Start = None
) -> None:
    """Say what can be deduced in a position, and why."""
    report_each(files, start, as_json, lambda entry: entry.game.advise(entry.document))
