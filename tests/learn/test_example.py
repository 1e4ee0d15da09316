import json
import re
import runpy
import sys
from itertools import islice
from pathlib import Path

import pytest

import gridproof
from gridproof import rockets
from gridproof.games import game_named
from gridproof.rockets.learning.encoding import RocketsEncoding

EXAMPLE = str(Path(__file__).parents[2] / "examples" / "behaviour_cloning.py")


@pytest.fixture(autouse=True)
def one_thread():
    import torch

    torch.set_num_threads(1)
    yield
    torch.set_float32_matmul_precision("highest")


def run_example(name, monkeypatch, *options):
    monkeypatch.setattr(sys, "argv", [name, *map(str, options)])
    runpy.run_path(str(Path(EXAMPLE).with_name(name)), run_name="__main__")


def test_a_short_run_plays_every_track_and_already_beats_random_and_search_adds_to_it(
    tmp_path, monkeypatch, capsys
):
    corpus, settings = tmp_path / "small.parquet", {"size": 5, "mice": "1-2", "arrows": 2}
    gridproof.generate("rockets", 600, corpus, preset="small", all_solutions=True, **settings)
    options = ["--corpus", corpus, "--steps", 60, "--limit", 10, "--out", tmp_path]
    run_example("behaviour_cloning.py", monkeypatch, *options)

    def wins(name):
        tracks = json.loads((tmp_path / f"{name}.json").read_text())["tracks"]
        assert len(tracks) == 7
        return sum(track["evaluation"]["overall"]["solved"] for track in tracks.values())

    assert wins("trained") > wins("random") + 5
    assert (tmp_path / "learning_curve.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(SystemExit, match="holds an earlier run"):
        runpy.run_path(EXAMPLE, run_name="__main__")
    capsys.readouterr()
    run_example("search.py", monkeypatch, tmp_path / "network.pt", "--every", 25, "--width", 4)
    plain, searched, *_ = map(int, re.findall(r"(\d+) of 20", capsys.readouterr().out))
    assert searched > plain


def test_evolved_levels_gain_regret(monkeypatch, capsys):
    run_example("evolve.py", monkeypatch, "--levels", 20, "--rounds", 6)
    first, *_, last = map(float, re.findall(r"regret ([.\d]+)", capsys.readouterr().out))
    assert last > first + 0.1


@pytest.mark.parametrize("track", ["rockets-gaps", "rockets-cats"])
def test_the_graph_gives_mice_the_fates_that_the_rules_do(track):
    import board_graph as graph

    encoding = RocketsEncoding(game_named("rockets"), 14)
    fates = {"won": [graph.HOME], "hole": [graph.FALLS], "eaten": [graph.EATEN]}
    fates["loop"] = [graph.LOOPS, graph.EATEN]  # The rules end a loop before a cat may catch up.
    for puzzle in islice(gridproof.load_track(track), 100):
        for arrows in (puzzle.solution, puzzle.solution[1:]):
            run = rockets.replay(puzzle.level, arrows)
            if not any(event.kind == "broken" for event in run.events):
                seen = encoding.observe(rockets.State(puzzle.level, arrows))
                mice = graph.graph_of(seen[None]).features[0, graph.ALL_MICE :][:4]
                assert mice[fates[run.ending]].any()
                assert (mice[graph.HOME] == mice.sum()) == run.won


def test_the_gradient_of_a_sum_along_paths_is_right():
    import numpy as np
    import torch
    from board_graph import reversed_paths
    from path_network import SumAlong

    ahead = np.array([0, 1, 2, 1, 2, 2], np.int32), np.array([3, 2, 1], np.int32)
    lists = [
        (torch.tensor(members), torch.tensor(np.cumsum(lengths, dtype=np.int32) - lengths))
        for members, lengths in (ahead, reversed_paths(*ahead))
    ]
    values = torch.rand(3, 2, dtype=torch.double, requires_grad=True)
    assert torch.autograd.gradcheck(lambda given: SumAlong.apply(given, *lists), values)


def test_without_pytorch_it_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(SystemExit, match=r'pip install "\.\[train\]"'):
        runpy.run_path(EXAMPLE)
