"""What commands share: exit codes, the two streams, and progress."""

from __future__ import annotations

import io
import re
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from gridproof.core.interrupts import finally_run

NEGATIVE, BAD_INPUT = 1, 2

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LOG_EVERY_SECONDS = 10

Progress = Callable[[int, int | None], None]


def configure_streams() -> None:
    """A name that the terminal cannot encode is no reason to crash. A warning is one line."""
    warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def say(text: str) -> None:
    """Print a result. Control characters from a user's file never reach the terminal."""
    print(_CONTROL.sub("\ufffd", text), flush=True)


def tell(text: str) -> None:
    """Print anything that is not a result."""
    print(_CONTROL.sub("\ufffd", text), file=sys.stderr, flush=True)


@contextmanager
def progress(doing: str) -> Iterator[Progress]:
    """Rows done, their rate and the time left: a bar on a terminal, else a line at times."""
    first: tuple[float, int] | None = None

    def status(done: int, total: int | None) -> str:
        nonlocal first
        text = f"{done:,}{'' if total is None else f'/{total:,}'} rows"
        if first is None or done == first[1]:
            # Timed from the first rows, as the wait for those may include compilation.
            first = first or ((time.monotonic(), done) if done else None)
            return text
        rate = (done - first[1]) / max(time.monotonic() - first[0], 1e-9)
        text += f", {rate:,.{0 if rate >= 10 else 2}f} rows/s"
        if total is None or done > total:
            return text
        return f"{text}, {timedelta(seconds=round((total - done) / rate))} left"

    with (_bar if sys.stderr.isatty() else _log)(doing, status) as report:
        yield report


@contextmanager
def _bar(doing: str, status: Callable[[int, int | None], str]) -> Iterator[Progress]:
    from rich import progress as rich
    from rich.console import Console

    columns = (rich.SpinnerColumn(), doing, rich.BarColumn(24), "{task.description}")
    bar = rich.Progress(*columns, console=Console(stderr=True), transient=True)
    with finally_run(bar.stop):  # The bar hides the cursor.
        bar.start()
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(
            task, completed=done, total=total, description=status(done, total)
        )


@contextmanager
def _log(doing: str, status: Callable[[int, int | None], str]) -> Iterator[Progress]:
    last = time.monotonic()

    def report(done: int, total: int | None) -> None:
        nonlocal last
        text = status(done, total)
        if time.monotonic() - last >= _LOG_EVERY_SECONDS:
            last = time.monotonic()
            tell(f"{doing} {text}")

    yield report
