"""The loop that `solve`, `replay` and `hint` share: one report for each level, in input order."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from gridproof.cli.per_game import read_options
from gridproof.cli.terminal import NEGATIVE, say
from gridproof.core.errors import LevelError, located

if TYPE_CHECKING:
    from gridproof.core.puzzle import Report
    from gridproof.corpus.read.records import Entry


def report_each(
    context: typer.Context, files: list[str], as_json: bool, examine: Callable[[Entry], Report]
) -> None:
    from gridproof.corpus.read.entries import read_entries

    all_ok = True
    for file in files:
        row = None
        for row, entry in enumerate(read_entries(file, read_options(context))):
            with located(entry.place):
                report = examine(entry)
            all_ok &= report.ok
            about = {"file": file, "row": row, "game": entry.game.name}
            say(json.dumps(about | report.fields) if as_json else f"{entry.place}: {report.text}")
        if row is None:
            raise LevelError(f"{file}: holds no level")
    if not all_ok:
        raise typer.Exit(NEGATIVE)
