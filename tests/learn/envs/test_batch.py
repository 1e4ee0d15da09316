from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import gridproof
from gridproof import learn
from tests.learn.support import PLAIN, RING, make, make_vec, readable

COUNT = 12


def both(name, **options):
    options = {"pool_size": 40} | options
    return make_vec(name, COUNT, **options), make_vec(name, COUNT, "sync", **options)


def mixed_actions(best, masks, random):
    """Mostly the expert's, so that games are won, but also random ones and masked ones."""
    legal = learn.random_actions(masks, random)
    expert = [one if action is None else action for one, action in zip(legal, best, strict=True)]
    choices = [expert, legal, random.integers(masks.shape[1], size=len(masks))]
    return np.choose(random.choice(3, len(masks), p=[0.8, 0.17, 0.03]), choices)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("rockets", {}),
        ("rockets", PLAIN | {"gaps": "0-3", "rules": "arcade", "stock": True, "side": 5}),
        ("forest", {}),
        ("forest", {"level": "1-40"}),
        ("forest", {"size": "4-11x3-5", "traps": 2, "classic": True}),
    ],
)
def test_kernels_play_draw_and_advise_as_the_readable_rules_do(name, options):
    options = options | {"pool_size": 12, "render_mode": "ansi"}
    native, plain = make_vec(name, 6, **options), readable(name, 6, **options)
    random, seen = np.random.default_rng(0), Counter()
    *_, info = first = native.reset(seed=7)
    assert data_equivalence(first, plain.reset(seed=7), exact=True)
    for number in range(60):
        best = native.call("expert")
        assert best == plain.call("expert")
        if number % 20 == 3:
            assert native.call("value") == plain.call("value")
            assert native.render() == plain.render()
        actions = mixed_actions(best, info["action_mask"], random)
        _, rewards, ended, _, info = step = native.step(actions)
        assert data_equivalence(step, plain.step(actions), exact=True)
        lost = ended & ~info["won"] & ~info["masked"]
        seen.update(wins=rewards.sum(), masked=info["masked"].sum(), losses=lost.sum())
    assert min(seen.values()) >= 1


def test_a_batch_plays_and_advises_as_single_environments_do(game):
    native, singles = both(game.name, pool_size=12)
    random = np.random.default_rng(0)
    *_, info = first = native.reset(seed=7)
    assert data_equivalence(first, singles.reset(seed=7), exact=True)
    for _ in range(2 if game.name == "dungeon" else 15):
        for method in ("action_masks", "targets", "expert"):
            answers = native.call(method)
            assert data_equivalence(answers, singles.call(method))
        actions = mixed_actions(answers, info["action_mask"], random)
        *_, info = step = native.step(actions)
        assert data_equivalence(step, singles.step(actions), exact=True)
    assert data_equivalence(native.reset(), singles.reset(), exact=True)
    with pytest.raises(gridproof.SettingsError, match="action_masks or expert or targets"):
        native.call("clone_state")


def test_a_new_pool_gives_the_later_levels_and_the_games_in_play_go_on(corpus):
    envs = make_vec("rockets", 2, corpus=[RING], split="all", side=6)
    before, _ = envs.reset(seed=0)
    envs.set_pool(corpus)
    assert envs.pool_size == learn.Loader(corpus).rows
    np.testing.assert_array_equal(envs.observe()[0], before)
    envs.step([(2 * 6 + 0) * 6 + 1, 144])
    seen, rewards, *_, info = envs.step([144, 0])
    assert rewards.tolist() == [1, 0]
    later = make("rockets", corpus=corpus, side=6).reset(options={"index": info["index"][1]})
    np.testing.assert_array_equal(seen[1], later[0])
    with pytest.raises(gridproof.SettingsError, match="side 6 is too small"):
        envs.set_pool(size=7)


def test_reset_takes_a_level_for_each_game(game, corpus_of):
    levels = [puzzle.level for puzzle in gridproof.load(corpus_of(game.name))][:3]
    envs = make_vec(game.name, 3, corpus=levels, split="all")
    given, _ = envs.reset(options={"level": levels})
    np.testing.assert_array_equal(given, envs.reset(options={"index": [0, 1, 2]})[0])
    with pytest.raises(gridproof.SettingsError, match="a list of 3"):
        envs.reset(options={"level": levels[:2]})
    with pytest.raises(gridproof.SettingsError, match="not 'levels'"):
        envs.reset(options={"levels": levels})


def test_two_cats_on_one_tile_break_an_arrow_at_once():
    level = RING | {"cats": [[2, 0, "west"]] * 2, "name": "Two cats"}
    options = {"corpus": [level], "split": "all", "side": 3}
    native, singles = make_vec("rockets", COUNT, **options), readable("rockets", COUNT, **options)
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
    native = gymnasium.make_vec("gridproof/Rockets-v1", COUNT, corpus=corpus, pool_size=2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        native.step(actions)
    native.reset()
    with pytest.raises(gridproof.IllegalMoveError, match="12 whole numbers from 0 to 784"):
        native.step(actions)


def test_changing_a_returned_mask_allows_nothing_more(corpus):
    native = gymnasium.make_vec("gridproof/Rockets-v1", 1, corpus=corpus, pool_size=2)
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
        actions = mixed_actions(singles.call("expert"), info["action_mask"], random)
        *_, truncated, info = step = native.step(actions)
        assert data_equivalence(step, singles.step(actions), exact=True)
        cut_off += truncated.sum()
    assert cut_off >= 3
    each = np.arange(COUNT) % 8
    np.testing.assert_array_equal(native.reset(options={"index": each})[1]["index"], each)
    with pytest.raises(gridproof.SettingsError, match="from 0 to 7"):
        native.reset(options={"index": 8})
