import pickle

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import gridproof
from gridproof import learn
from tests.learn.support import make, make_vec


def play(envs, steps):
    random, seen = np.random.default_rng(0), [envs.observe()]
    for _ in range(steps):
        seen.append(envs.step(learn.random_actions(seen[-1][-1]["action_mask"], random)))
    return seen


def test_an_exact_restore_repeats_the_future_in_another_environment_too(game):
    envs, other = (make_vec(game.name, 4, pool_size=5, max_episode_steps=7) for _ in range(2))
    envs.reset(seed=1)
    play(envs, 3)
    state = envs.get_state()
    future = play(envs, 20)
    for one, saved in ((envs, state), (other, pickle.loads(pickle.dumps(state)))):
        one.set_state(saved, exact=True)
        assert data_equivalence(play(one, 20), future, exact=True)


def test_indices_pick_and_repeat_games_and_only_what_is_hidden_is_dealt_anew(game):
    envs, wide = make_vec(game.name, 3, pool_size=5), make_vec(game.name, 6, pool_size=1)
    envs.reset(seed=1)
    seen, *_, info = play(envs, 1)[-1]
    state, picked = envs.get_state(), [2, 2, 2, 0, 0, 1]
    wide.set_state(state[picked])
    shown, facts = wide.observe()
    np.testing.assert_array_equal(shown, seen[picked])
    np.testing.assert_array_equal(facts["action_mask"], info["action_mask"][picked])
    is_the_same = np.array_equal(wide.get_state().games, state.games[picked])
    assert is_the_same == (game.name == "rockets")
    single = make(game.name).unwrapped
    np.testing.assert_array_equal(single.restore_state(state[1])[0], seen[1])


def test_a_state_of_other_games_is_refused_and_none_can_be_changed():
    envs = make_vec("forest", 2, pool_size=1)
    envs.reset()
    state = envs.get_state()
    for other in (make_vec("forest", 3), make_vec("forest", 2, side=10), make_vec("dungeon", 2)):
        with pytest.raises(gridproof.SettingsError, match="not of 2 games of forest at side 9"):
            other.set_state(state)
    with pytest.raises(ValueError, match="read-only"):
        state[[0]].games[0, 1] = 500
