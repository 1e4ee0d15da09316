"""The example of a fourth game gets every command from one line, in worker processes too."""

import os
import subprocess
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import lights_out

from tests.support import COMMAND, manifest_of

EXAMPLE = Path(lights_out.__file__)


def command(folder, words, games="lights_out"):
    paths = os.pathsep.join([str(EXAMPLE.parent), os.environ.get("PYTHONPATH", "")])
    environment = os.environ | {"PYTHONPATH": paths, "GRIDPROOF_GAMES": games}
    options = {"cwd": folder, "env": environment, "capture_output": True, "text": True}
    return subprocess.run([*COMMAND, *words.split()], **options)


def test_it_gets_every_command(tmp_path):
    for words, expected in {
        "generate lights_out --count 300 --workers 2 --balance --out a.parquet": "300 rows",
        "verify a.parquet": "ok, 300 rows",
        "pack lights_out --count 6 --side 4 --workers 1 --out b.csv": "6 rows",
        "solve b.csv": "solved with 2 presses",
        "replay b.csv": "won",
        "show b.csv --out b.svg": "b.svg",
        "show b.csv --no-solution --out b.png": "b.png",
        "audit a.parquet --out a.html": "a.html",
        "tasks b.csv --split all --out b.jsonl": "6 tasks",
    }.items():
        done = command(tmp_path, words)
        assert (done.returncode, expected in done.stdout) == (0, True), words + done.stderr
    assert manifest_of(tmp_path / "a.parquet")["labels"] == dict.fromkeys(
        lights_out.SOURCE.labels, 100
    )
    assert "#" in "".join(ElementTree.parse(tmp_path / "b.svg").getroot().itertext())


def test_a_game_that_cannot_be_found_is_named(tmp_path):
    done = command(tmp_path, "generate lihgts --count 1 --out a.csv", games="lihgts")
    assert (done.returncode, done.stderr) == (
        2,
        "error: GRIDPROOF_GAMES names lihgts, which is not on PYTHONPATH\n",
    )


def test_its_solver_finds_the_fewest_presses():
    dark = lights_out.Level(3, frozenset())
    for presses in combinations(dark.cells, 3):
        level = dark.pressed(presses[0]).pressed(presses[1]).pressed(presses[2])
        # On 3x3 every board has just one solution.
        assert list(lights_out.solutions(level)) == [list(presses)]


def test_it_stays_short():
    assert len(EXAMPLE.read_text().splitlines()) <= 300
