"""Lights Out has only a small encoding, so all that it does here comes from the defaults."""

import importlib

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import gridproof
from gridproof import learn
from gridproof.contracts.encoding import Encoding
from gridproof.contracts.shown import environment_id
from gridproof.games import GAMES, game_named
from tests.learn.support import everything, make, on, rows_of, write_lines

CROSS = {"format": "gridproof/1", "game": "lights_out", "lights": [".#.", "###", ".#."]}
CENTRE = 1 * 7 + 1


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    for name in GAMES:
        for version in (0, 1):
            monkeypatch.delitem(gymnasium.registry, environment_id(name, version))
    monkeypatch.setitem(GAMES, "lights_out", "lights_out")
    importlib.reload(learn)
    yield
    del gymnasium.registry["gridproof/LightsOut-v0"]


@pytest.fixture
def corpus(tmp_path):
    gridproof.generate("lights_out", 12, tmp_path / "lights.parquet", workers=1, side=4)
    return tmp_path / "lights.parquet"


def test_the_loader_gives_each_step_of_each_stored_solution(corpus):
    env, expected = make("lights_out", corpus=corpus, split="all").unwrapped, []
    for row in range(12):
        seen, info = env.reset(options={"index": row})
        while (action := env.expert()) is not None:
            expected.append((row, seen.tobytes(), info["action_mask"].tobytes(), action))
            seen, *_, info = env.step(action)
    found = [
        (row, seen.tobytes(), mask.tobytes(), *np.flatnonzero(target))
        for seen, mask, target, row in zip(*everything(corpus), strict=True)
    ]
    assert sorted(found) == sorted(expected)
    assert len(found) == sum(row["length"] for row in rows_of(corpus))


@pytest.mark.filterwarnings("error")
def test_its_environment_passes_gymnasiums_checks():
    check_env(gymnasium.make("gridproof/LightsOut-v0").unwrapped)


def test_an_episode_that_goes_nowhere_is_cut_off(tmp_path):
    env = on(tmp_path, CROSS)
    env.reset()
    assert [env.step(0)[2:4] for _ in range(200)] == [(False, False)] * 199 + [(False, True)]
    found = learn.evaluate(tmp_path / "level.jsonl", lambda seen, masks: [0], split="all")
    assert found.results[0].ending == "unfinished"


def test_the_expert_wins_every_level_and_greedy_sees_a_win_in_one(corpus, tmp_path):
    assert learn.evaluate(corpus, "expert", split="all").overall.solved == 12
    assert learn.evaluate(corpus, predictions=corpus, split="all").overall.solved == 12
    cross = write_lines(tmp_path / "a.jsonl", CROSS)
    assert learn.evaluate(cross, "greedy", split="all").overall.solved == 1


def test_the_default_expert_asks_the_solver_but_only_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(game_named("lights_out").encoding(), "solve", Encoding.solve)
    env = on(tmp_path, CROSS)
    env.reset()
    assert env.expert() == CENTRE
    env.step(0)
    assert env.expert() is None


def test_it_is_exported(corpus, tmp_path, monkeypatch):
    import minari

    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "minari"))
    dataset = minari.load_dataset(learn.export_minari(corpus, split="all", limit=1))
    (episode,), env = dataset, dataset.recover_environment()
    np.testing.assert_array_equal(env.reset()[0], episode.observations[0])
    assert [env.step(action)[1] for action in episode.actions][-1] == 1


def test_a_game_without_a_version_1_says_so(corpus):
    with pytest.raises(gridproof.GridproofError, match="lights_out cannot be used as version 1"):
        learn.Loader(corpus, env_version=1)
