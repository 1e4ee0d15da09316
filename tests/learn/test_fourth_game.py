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
from tests.learn.support import everything, make, make_vec, on, rows_of, write_lines

CROSS = {"format": "gridproof/1", "game": "lights_out", "lights": [".#.", "###", ".#."]}
CENTRE = 1 * 7 + 1


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    for name in GAMES:
        monkeypatch.delitem(gymnasium.registry, environment_id(name))
    monkeypatch.setitem(GAMES, "lights_out", "lights_out")
    importlib.reload(learn)
    yield
    del gymnasium.registry["gridproof/LightsOut-v1"]


@pytest.fixture
def corpus(tmp_path):
    gridproof.generate("lights_out", 12, tmp_path / "lights.parquet", workers=1, side=4)
    return tmp_path / "lights.parquet"


def test_the_loader_gives_each_step_of_the_experts_games(corpus):
    env, expected = make("lights_out", corpus=corpus, split="all").unwrapped, []
    for row in range(12):
        seen, info = env.reset(options={"index": row})
        while (action := env.expert()) is not None:
            expected.append((row, seen.tobytes(), info["action_mask"].tobytes(), action))
            seen, *_, info = env.step(action)
    found = [
        (row, seen.tobytes(), mask.tobytes(), *np.flatnonzero(target))
        for seen, mask, target, row, _ in zip(*everything(corpus), strict=True)
    ]
    assert sorted(found) == sorted(expected)
    assert len(found) == sum(row["length"] for row in rows_of(corpus))


@pytest.mark.filterwarnings("error")
def test_its_environment_passes_gymnasiums_checks():
    check_env(gymnasium.make("gridproof/LightsOut-v1").unwrapped)


def test_an_episode_that_goes_nowhere_is_cut_off():
    env = on(CROSS)
    env.reset()
    assert [env.step(0)[2:4] for _ in range(200)] == [(False, False)] * 199 + [(False, True)]
    found = learn.evaluate([CROSS], lambda seen, masks: [0], split="all")
    assert found.results[0].ending == "unfinished"


def test_the_expert_wins_every_level_and_greedy_sees_a_win_in_one(corpus, tmp_path):
    assert learn.evaluate(corpus, "expert", split="all").overall.solved == 12
    assert learn.evaluate(corpus, predictions=corpus, split="all").overall.solved == 12
    cross = write_lines(tmp_path / "a.jsonl", CROSS)
    assert learn.evaluate(cross, "greedy", split="all").overall.solved == 1


def test_the_default_expert_asks_the_solver_but_only_at_the_start(monkeypatch):
    monkeypatch.setattr(game_named("lights_out").encoding(), "solve", Encoding.solve)
    env = on(CROSS)
    env.reset()
    assert env.expert() == CENTRE
    env.step(0)
    assert env.expert() is None


def test_it_is_exported(corpus, tmp_path, monkeypatch):
    import minari

    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "minari"))
    dataset = minari.load_dataset(learn.export_minari(corpus, split="all", limit=1))
    (episode,), env = dataset, dataset.recover_environment()
    (facts,) = dataset.storage.get_episode_metadata([0])
    np.testing.assert_array_equal(env.reset(options=facts["options"])[0], episode.observations[0])
    assert [env.step(action)[1] for action in episode.actions][-1] == 1


def test_its_vector_environment_has_states():
    envs = make_vec("lights_out", 2, corpus=[CROSS], split="all")
    envs.reset()
    envs.step([0, 1])
    envs.set_state(envs.get_state()[[1, 1]])
    assert envs.call("value") == (2, 2)
    envs.step([1, CENTRE])
    assert envs.step([CENTRE, 1])[1].tolist() == [1, 1]
