import json
import runpy
import sys
from pathlib import Path

import pytest

import gridproof
from gridproof import rockets
from gridproof.games import game_named
from gridproof.rockets.learning.encoding import RocketsEncoding
from gridproof.rockets.play import action_of
from tests.learn.support import PLAIN

EXAMPLE = str(Path(__file__).parents[2] / "examples" / "behaviour_cloning.py")


@pytest.fixture(autouse=True)
def one_thread():
    import torch

    torch.set_num_threads(1)


def test_a_short_run_writes_everything_and_already_beats_random(tmp_path, monkeypatch):
    options = ["--rows", "1500", "--steps", "60", "--out", str(tmp_path)]
    monkeypatch.setattr(sys, "argv", [EXAMPLE, *options])
    runpy.run_path(EXAMPLE, run_name="__main__")
    results = json.loads((tmp_path / "results.json").read_text())
    assert results["trained"]["overall"]["low"] > results["random"]["overall"]["rate"]
    assert (tmp_path / "learning_curve.png").read_bytes().startswith(b"\x89PNG")
    assert list(gridproof.load(tmp_path / "failures.jsonl"))


def test_the_networks_graph_is_how_mice_move(corpus_of):
    example = runpy.run_path(EXAMPLE)
    for puzzle in list(gridproof.load(corpus_of("rockets", **PLAIN | {"cats": 0})))[:60]:
        seen = RocketsEncoding(game_named("rockets"), 5).observe(
            rockets.State(puzzle.level, puzzle.solution)
        )
        successor = example["onward"](example["torch"].as_tensor(seen[None]))[0]
        paths = rockets.replay(puzzle.level, puzzle.solution).mouse_paths
        for (cell, heading), path in zip(puzzle.level.mice, paths, strict=True):
            node = action_of(rockets.Arrow(cell, dict(puzzle.solution).get(cell, heading)), 5)
            for leg in path:
                assert divmod(int(node) % 25, 5) == (leg.cell.y, leg.cell.x)
                node = successor[node]


def test_without_pytorch_it_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(SystemExit, match=r'pip install "\.\[train\]"'):
        runpy.run_path(EXAMPLE)
