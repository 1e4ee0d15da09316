import time
from typing import TYPE_CHECKING

from typer import Context

from gridproof.cli import options
from gridproof.cli.reports import report_each

if TYPE_CHECKING:
    from gridproof.corpus.read.records import Entry


def solve(
    context: Context,
    files: options.Files,
    timeout_ms: options.TimeoutMs = 10_000,
    as_json: options.AsJson = False,
) -> None:
    """Solve levels, ignoring any stored solution."""
    from gridproof.core.options import read_number
    from gridproof.core.puzzle import Report

    read_number("timeout_ms", timeout_ms, 1, options.MAX_TIMEOUT_MS)
    warm: set[str] = set()

    def examine(entry: "Entry") -> Report:
        game = entry.game
        level = game.rules.read({k: v for k, v in entry.document.items() if k != "solution"}).level
        if game.name not in warm:
            game.source.warm_up()
            warm.add(game.name)
        began = time.perf_counter()
        found = game.source.solve(level, timeout_ms)
        elapsed = round((time.perf_counter() - began) * 1000, 3)
        return Report(
            found.ok, f"{found.text} ({elapsed} ms)", found.fields | {"elapsed_ms": elapsed}
        )

    report_each(context, files, as_json, examine)
