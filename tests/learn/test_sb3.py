import re
import runpy
import sys
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics, TransformReward

import gridproof
from gridproof import learn
from gridproof.contracts.shown import environment_id
from tests.learn.support import NO_WARNINGS, make, make_vec

pytestmark = NO_WARNINGS


@pytest.fixture(autouse=True)
def one_thread():
    import torch

    torch.set_num_threads(1)


def adapted(name, count, **options):
    return learn.to_sb3(gymnasium.make_vec(environment_id(name), count, pool_size=8, **options))


def test_its_checker_finds_nothing_to_warn_about(game):
    from stable_baselines3.common.env_checker import check_env

    check_env(make(game.name, render_mode="rgb_array"), skip_render_check=False)


@pytest.mark.parametrize("is_vector", [False, True])
def test_maskable_ppo_trains_on_unchanged_observations_and_legal_actions(game, is_vector):
    import torch
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.logger import Logger

    env, masked = adapted(game.name, 2) if is_vector else make(game.name), []
    small = {"n_steps": 16, "batch_size": 16, "n_epochs": 1, "policy_kwargs": {"net_arch": [4]}}
    model = MaskablePPO("MlpPolicy", env, seed=0, device="cpu", **small)
    model.set_logger(Logger(None, []))
    before = model.policy.action_net.weight.clone()
    model.learn(16, lambda now, _: masked.extend(i["masked"] for i in now["infos"]) or True)
    assert set(masked) == {False}
    assert not torch.equal(before, model.policy.action_net.weight)
    seen, _ = make(game.name).reset(seed=0)
    given = model.policy.extract_features(model.policy.obs_to_tensor(seen)[0])
    np.testing.assert_array_equal(given[0], seen)


def test_the_adapter_steps_as_its_own_vector_of_single_environments_does(game):
    from stable_baselines3.common.vec_env import DummyVecEnv

    options = {"max_episode_steps": 3, "render_mode": "rgb_array"}
    ours = adapted(game.name, 4, **options)
    theirs = DummyVecEnv([partial(make, game.name, pool_size=8, **options)] * 4)
    ours.seed(5), theirs.seed(5)
    np.testing.assert_array_equal(ours.reset(), theirs.reset())
    random, cut_off = np.random.default_rng(0), set()
    for _ in range(12):
        masks = np.stack(ours.env_method("action_masks"))
        np.testing.assert_array_equal(masks, theirs.env_method("action_masks"))
        actions = learn.random_actions(masks, random)
        actions[0] = masks[0].argmin()
        (*mine, my_infos), (*other, infos) = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal(mine, other)
        for ended, one, info in zip(mine[2], my_infos, infos, strict=True):
            keys = [
                "index",
                "masked",
                *["terminal_observation", "TimeLimit.truncated"] * int(ended),
            ]
            np.testing.assert_equal([one[key] for key in keys], [info[key] for key in keys])
            assert ("episode" in one) == ended
            cut_off.add(one.get("TimeLimit.truncated"))
    assert cut_off == {None, False, True}
    assert ours.env_method("expert", indices=1) == theirs.env_method("expert", indices=1)
    np.testing.assert_array_equal(ours.render(), theirs.render())
    ours.set_options({"index": 3}), theirs.set_options({"index": 3})
    np.testing.assert_array_equal(ours.reset(), theirs.reset())


def test_wrappers_change_neither_what_counts_as_a_win_nor_how_games_start_anew():
    def wrapped(envs):
        envs = RecordEpisodeStatistics(TransformReward(envs, lambda rewards: rewards + 1))
        return NormalizeObservation(envs)

    plain, normal = make_vec("forest", 4, pool_size=8), wrapped(make_vec("forest", 4, pool_size=8))
    plain, ours, ends = learn.to_sb3(plain), learn.to_sb3(normal), []
    plain.seed(0), ours.seed(0), plain.reset(), ours.reset()
    for _ in range(30):
        actions = np.array(plain.env_method("expert"))
        actions[0] = plain.env_method("action_masks")[0].argmin()
        (raw, _, ended, infos), (seen, _, _, mine) = plain.step(actions), ours.step(actions)
        spread = np.sqrt(normal.obs_rms.var + normal.epsilon)
        np.testing.assert_allclose(seen, (raw - normal.obs_rms.mean) / spread, atol=1e-4)
        for game in np.flatnonzero(ended):
            assert mine[game]["is_success"] == infos[game]["is_success"] == (game != 0)
            ends.append(game)
    assert len(set(ends)) > 1


def test_a_single_environment_and_a_missing_extra_are_named(monkeypatch):
    with pytest.raises(TypeError, match="make_vec"):
        learn.to_sb3(make("forest"))
    monkeypatch.setitem(sys.modules, "stable_baselines3.common.vec_env", None)
    with pytest.raises(gridproof.GridproofError, match=r'pip install "\.\[sb3\]"'):
        adapted("forest", 1)


def test_the_example_runs_and_its_policy_plays_legal_actions(monkeypatch, capsys):
    example = str(Path(__file__).parents[2] / "examples" / "online_learning.py")
    monkeypatch.setattr(sys, "argv", [example, "--rows", "300", "--steps", "2048"])
    runpy.run_path(example, run_name="__main__")
    printed = capsys.readouterr().out
    assert "A is greedy and B is trained" in printed
    assert not re.search("illegal|malformed|gave_up", printed)
