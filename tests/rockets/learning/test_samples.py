import json
from collections import Counter

import numpy as np
import pytest

import gridproof
from gridproof import learn, rockets
from gridproof.games import game_named
from gridproof.learn import constants as planes
from gridproof.rockets.learning.encoding import RocketsEncoding
from gridproof.rockets.learning.native import RocketsGames
from gridproof.rockets.play import action_of, move_of
from tests.learn.support import (
    PLAIN,
    RING,
    everything,
    joined,
    make_vec,
    planes_of,
    rows_of,
    write_parquet,
)
from tests.rockets.oracles import rotated_arrows


def placed_in(observation):
    actions = np.flatnonzero(observation[planes.ARROW : planes.ARROW + 4])
    return tuple(move_of(action, observation.shape[-1]) for action in actions)


@pytest.mark.parametrize("is_listed", [True, False])
@pytest.mark.parametrize(
    "more", [{}, PLAIN | {"stock": True, "rules": "arcade", "all_solutions": True}]
)
def test_every_sample_is_what_the_rules_say_in_some_rotation(corpus_of, tmp_path, more, is_listed):
    rows = rows_of(corpus_of("rockets", **more))[:120]
    cut = [row | {"solutions": f"[{row['solution']}]"} for row in rows]
    corpus = write_parquet(tmp_path / "c.parquet", rows if is_listed else cut)
    puzzles, samples = list(gridproof.load(corpus)), everything(corpus, side=7, rotate=True)
    encoding, turns_seen = RocketsEncoding(game_named("rockets"), 7), Counter()
    for flat, mask, target, row, value in zip(*samples, strict=True):
        seen = planes_of("rockets", flat)
        level, placed = puzzles[row].level, placed_in(seen)
        states = [rockets.State(rockets.rotated(level, turns), placed) for turns in range(4)]
        turns = [np.array_equal(encoding.observe(state), seen) for state in states].index(True)
        turns_seen[turns] += 1
        assert value == rows[row]["length"] - len(placed) + 1
        listed = (level.read_arrows("", one) for one in json.loads(rows[row]["solutions"]))
        solutions = (set(rotated_arrows(level, arrows, turns)) for arrows in listed)
        rests = [solution - set(placed) for solution in solutions if solution >= set(placed)]
        right = {move for rest in rests for move in rest or [rockets.Start()]}
        assert set(np.flatnonzero(target)) == {action_of(move, 7) for move in right} != set()
        legal = [m for m in rockets.legal_moves(states[turns]) if not isinstance(m, rockets.Remove)]
        assert set(np.flatnonzero(mask)) == {action_of(move, 7) for move in legal}
    assert min(turns_seen[turns] for turns in range(4)) > 20


def test_a_row_gives_a_sample_for_each_arrow_and_then_start(corpus):
    samples = everything(corpus)
    steps = planes_of("rockets", samples.observation)[:, planes.ARROW : planes.ARROW + 4].sum(
        axis=(1, 2, 3)
    )
    expected = [
        (n, step) for n, row in enumerate(rows_of(corpus)) for step in range(row["length"] + 1)
    ]
    assert sorted(zip(samples.row, steps, strict=True)) == expected


def test_actions_are_numbered_as_solution_actions_are(corpus):
    samples, rows = everything(corpus), rows_of(corpus)
    is_first = ~planes_of("rockets", samples.observation)[:, planes.ARROW : planes.ARROW + 4].any(
        axis=(1, 2, 3)
    )
    for target, row in zip(samples.target[is_first], samples.row[is_first], strict=True):
        assert target[rows[row]["solution_actions"] or [784]].all()


def test_a_row_is_solved_once_and_shown_in_several_ways(corpus_of, monkeypatch):
    loader = learn.Loader(corpus_of("rockets", **PLAIN), "all")
    first = joined(loader)
    monkeypatch.delattr(RocketsGames, "search")
    assert set(map(bytes, joined(loader).observation)) != set(map(bytes, first.observation))
    np.testing.assert_array_equal(joined(loader.epoch(0)).target, first.target)


def test_a_step_whose_targets_are_not_all_found_in_time_gives_no_sample(monkeypatch):
    hard = list(gridproof.load_track("rockets-long"))[:12]
    whole = everything(hard)
    monkeypatch.setattr("gridproof.rockets.learning.samples._TIMEOUT_MS", 0.02)
    hurried, envs = everything(hard), make_vec("rockets", 1)
    assert len(hard) <= len(hurried.row) < len(whole.row)
    for seen, _, target, row, _ in zip(*hurried, strict=True):
        envs.reset(options={"level": hard[row]})
        for arrow in placed_in(planes_of("rockets", seen)):
            envs.step([action_of(arrow)])
        np.testing.assert_array_equal(target, envs.call("targets")[0])


def test_an_edited_row_loads_as_it_is_and_not_as_its_seed_says(corpus, tmp_path):
    walls = {"walls": [[1, 2, "West"], [0, 0, "up"]], "cats": [[2, 2, "n"]] * 2, "name": "Mine"}
    level = {key: value for key, value in RING.items() if key != "solution"} | walls
    edit = {"level": json.dumps(level), "solution": '[[1, 0, "S"]]', "solutions": None}
    rows = rows_of(corpus)
    samples = everything(write_parquet(tmp_path / "c.parquet", [rows[0] | edit, *rows[1:20]]))
    (first,) = np.flatnonzero(
        (samples.row == 0) & (samples.value == samples.value[samples.row == 0].max())
    )
    state = rockets.State(rockets.read(level).level)
    np.testing.assert_array_equal(samples.observation[first], learn.observe(state)[0])
    assert planes_of("rockets", samples.observation[first])[planes.CAT, 2, 2] == 2


@pytest.mark.parametrize(
    ("column", "old", "new", "message"),
    [
        ("level", "[[0,0,", "[[9,0,", r"mice\[0\]: .* is off the 3x3 board"),
        ("level", '"width":3', '"width":33', "width: must lie between 2 and 32"),
        ("level", '"holes":[]', '"holes":[[1,1]]', "both a rocket and a hole"),
        ("level", '"gaps":[]', '"gaps":[[1,1,"north"]]', "not on the border"),
        ("level", '"arrows":2', '"arrows":0', "the budget is 0 arrows"),
        ("level", "rockets", "forest", "a forest level"),
        ("solutions", "1,0", "1,1", "that tile is a rocket"),
        ("solutions", "1,0", "1,3", "off the 3x3 board"),
        ("solutions", "]]]", '],[1,0,"east"]]]', "already has an arrow"),
    ],
)
def test_a_broken_row_is_named(corpus, tmp_path, column, old, new, message):
    level = json.dumps(rockets.write(rockets.read(RING).level), separators=(",", ":"))
    good = rows_of(corpus)[0] | {
        "level": level,
        "solution": '[[1,0,"south"]]',
        "solutions": '[[[1,0,"south"]]]',
        "solution_count": 1,
    }
    path = write_parquet(
        tmp_path / "c.parquet", [good, good | {column: good[column].replace(old, new, 1)}]
    )
    with pytest.raises(gridproof.GridproofError, match=rf"c\.parquet: row 1: .*{message}"):
        everything(path)
