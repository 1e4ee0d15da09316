import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import gridproof
from gridproof import learn
from gridproof.contracts.shown import environment_id
from tests.learn.support import PLAIN, RING, write_lines

COUNT = 12


def both(name, **options):
    options = {"pool_size": 40} | options
    native = gymnasium.make_vec(environment_id(name), COUNT, **options)
    assert not isinstance(native, SyncVectorEnv)
    assert native.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    return native, gymnasium.make_vec(environment_id(name), COUNT, "sync", **options)


def mixed_actions(singles, masks, random):
    """Mostly the expert's, so that games are won, but also random ones and masked ones."""
    legal = learn.random_actions(masks, random)
    expert = [env.unwrapped.expert() for env in singles.envs]
    choices = [
        [one if best is None else best for one, best in zip(legal, expert, strict=True)],
        legal,
        random.integers(masks.shape[1], size=COUNT),
    ]
    return np.choose(random.choice(3, COUNT, p=[0.8, 0.17, 0.03]), choices)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("rockets", {"timeout_ms": 2}),
        ("rockets", PLAIN | {"gaps": "0-3", "rules": "arcade", "stock": True, "side": 5}),
        ("forest", {}),
        ("forest", {"level": "1-40"}),
        ("forest", {"size": "4-11x3-5", "traps": 2, "classic": True}),
    ],
)
def test_native_and_single_environments_give_the_same_trajectories(name, options):
    native, singles = both(name, **options)
    random, wins, losses, masked = np.random.default_rng(0), 0, 0, 0
    *_, info = first = native.reset(seed=7)
    assert data_equivalence(first, singles.reset(seed=7), exact=True)
    for _ in range(90):
        actions = mixed_actions(singles, info["action_mask"], random)
        _, rewards, ended, _, info = step = native.step(actions)
        assert data_equivalence(step, singles.step(actions), exact=True)
        wins, masked = wins + rewards.sum(), masked + info["masked"].sum()
        losses += (ended & (rewards == 0) & ~info["masked"]).sum()
    assert min(wins, losses, masked) >= 3
    assert data_equivalence(native.reset(), singles.reset(), exact=True)


def test_two_cats_on_one_tile_break_an_arrow_at_once(tmp_path):
    cats = [[2, 0, "west"]] * 2
    path = write_lines(tmp_path / "a.jsonl", RING | {"cats": cats, "name": "Two cats"})
    native, singles = both("rockets", corpus=path, split="all", side=3)
    for first in range(0, 36, COUNT):
        native.reset(), singles.reset()
        for actions in (np.arange(first, first + COUNT), np.full(COUNT, 36)):
            assert data_equivalence(native.step(actions), singles.step(actions), exact=True)


def test_a_reset_mask_restarts_only_some(corpus):
    native, singles = both("rockets", corpus=corpus)
    chosen = np.arange(COUNT) % 3 == 0
    seen = []
    for envs in (native, singles):
        _, info = envs.reset(seed=list(range(COUNT)))
        envs.step(info["action_mask"].argmax(axis=1))
        seen.append(envs.reset(options={"reset_mask": chosen})[0])
    np.testing.assert_array_equal(*seen)


def test_gymnasiums_wrappers_and_rendering_work(corpus):
    native, singles = both("rockets", corpus=corpus, render_mode="rgb_array")
    wrapped = RecordEpisodeStatistics(native)
    wrapped.reset(seed=0), singles.reset(seed=0)
    np.testing.assert_array_equal(wrapped.render(), singles.render())
    assert wrapped.step(np.full(COUNT, 784))[-1]["episode"]["l"].tolist() == [1] * COUNT


@pytest.mark.parametrize("actions", [[785] * COUNT, [-1] * COUNT, [1.5] * COUNT, [0], None])
def test_no_action_out_of_range_reaches_a_kernel(corpus, actions):
    native = gymnasium.make_vec("gridproof/Rockets-v0", COUNT, corpus=corpus, pool_size=2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        native.step(actions)
    native.reset()
    with pytest.raises(gridproof.IllegalMoveError, match="12 whole numbers from 0 to 784"):
        native.step(actions)


def test_changing_a_returned_mask_allows_nothing_more(corpus):
    native = gymnasium.make_vec("gridproof/Rockets-v0", 1, corpus=corpus, pool_size=2)
    native.reset()[1]["action_mask"][:] = 1
    assert native.step([783])[-1]["masked"].all()


@pytest.mark.parametrize("name", ["rockets", "forest"])
def test_a_chosen_level_and_a_limit_on_steps_act_as_in_single_environments(name):
    native, singles = both(name, max_episode_steps=2, pool_size=8)
    random, cut_off = np.random.default_rng(0), 0
    *_, info = first = native.reset(seed=7, options={"index": 5})
    assert data_equivalence(first, singles.reset(seed=7, options={"index": 5}), exact=True)
    assert set(info["index"]) == {5}
    for _ in range(10):
        actions = mixed_actions(singles, info["action_mask"], random)
        *_, truncated, info = step = native.step(actions)
        assert data_equivalence(step, singles.step(actions), exact=True)
        cut_off += truncated.sum()
    assert cut_off >= 3
    each = np.arange(COUNT) % 8
    np.testing.assert_array_equal(native.reset(options={"index": each})[1]["index"], each)
    with pytest.raises(gridproof.SettingsError, match="from 0 to 7"):
        native.reset(options={"index": 8})
