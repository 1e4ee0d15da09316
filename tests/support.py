"""Running the command line from tests, in this process or in one of its own."""

import contextlib
import hashlib
import io
import json
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from gridproof.cli import main

FIXTURES = Path(__file__).parent / "fixtures"
COMMAND = [sys.executable, "-m", "gridproof"]

QUICK = {
    "rockets": "--size 5x5 --walls 5 --mice 2 --rockets 1 --cats 0-1 --holes 0-6 --arrows 3",
    "forest": "--level 8",
    "dungeon": "--heroes 1 --tiles 12",
    "lights_out": "--side 5",
}
"""Settings under which each game makes rows quickly."""


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


def words(parts):
    """Text is split at spaces, a list is taken as it is, and anything else is one argument."""
    for part in parts:
        if isinstance(part, str):
            yield from part.split()
        else:
            yield from part if isinstance(part, list) else [str(part)]


def run(*parts):
    out, err = io.StringIO(), io.StringIO()
    code = 0
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main([*words(parts)])
        except SystemExit as leaving:
            code = leaving.code
    return Result(code, out.getvalue(), err.getvalue())


@contextlib.contextmanager
def start(*parts, **options):
    """The command in a process of its own, which does not outlive the test."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *words(parts)], **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def generate(out, count, more="", game="rockets"):
    result = run("generate", game, QUICK[game], "--count", count, "--out", out, more)
    assert result.code == 0, result.err
    return out


def manifest_of(corpus):
    return json.loads(Path(f"{corpus}.manifest.json").read_text())


def parts_of(corpus):
    return Path(f"{corpus}.parts")


def wait_for_blocks(corpus, number, is_running):
    deadline = time.monotonic() + 240
    while len(list(parts_of(corpus).glob("*.block"))) < number:
        assert is_running(), "the run ended before it could be interrupted"
        assert time.monotonic() < deadline
        time.sleep(0.005)


def rows_of(corpus):
    return [json.loads(line) for line in corpus.read_text().splitlines()]


def forge(corpus, rows=None, **settings):
    if rows is not None:
        corpus.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    manifest = manifest_of(corpus)
    manifest["settings"] |= settings
    manifest["sha256"] = hashlib.sha256(corpus.read_bytes()).hexdigest()
    Path(f"{corpus}.manifest.json").write_text(json.dumps(manifest))
