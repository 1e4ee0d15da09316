import copy
import hashlib
import pickle

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import gridproof
from gridproof import learn
from gridproof.core.hashing import split_of
from tests.learn.support import NO_WARNINGS, PLAIN, RING, make, on

pytestmark = NO_WARNINGS


def follow_expert(env):
    reward, is_over = 0, False
    while not is_over:
        _, reward, is_over, is_cut_off, _ = env.step(env.unwrapped.expert())
        assert not is_cut_off
    return reward


def test_gymnasium_finds_nothing_to_warn_about(game):
    check_env(make(game.name).unwrapped)


def test_the_expert_wins_from_every_reset(game, corpus_of):
    for env in (make(game.name), make(game.name, corpus=corpus_of(game.name))):
        for seed in range(3 if game.name == "dungeon" else 25):
            env.reset(seed=seed)
            assert follow_expert(env) == 1
            assert env.unwrapped.expert() is None


def test_the_expert_wins_from_wherever_it_says_that_it_can(game, corpus_of):
    env, wins = make(game.name, corpus=corpus_of(game.name)), 0
    env.action_space.seed(0)
    for seed in range(3 if game.name == "dungeon" else 40):
        _, info = env.reset(seed=seed)
        env.step(env.action_space.sample(info["action_mask"]))
        if env.unwrapped.expert() is not None:
            assert follow_expert(env) == 1
            wins += 1
    assert wins >= 2


def test_a_masked_action_ends_the_episode_and_changes_nothing(game, corpus_of):
    env = make(game.name, corpus=corpus_of(game.name))
    before, info = env.reset(seed=0)
    for action in (info["action_mask"].argmin(), info["action_mask"].argmax()):
        after, *rest, last = env.step(action)
        assert (*rest, last["masked"]) == (0, True, False, True)
        np.testing.assert_array_equal(after, before)


@pytest.mark.parametrize("action", [-1, 785, 1.0, "3", None, True, [1, 2]])
def test_what_is_not_an_action_is_an_error(tmp_path, action):
    env = on(tmp_path, RING)
    env.reset()
    with pytest.raises(gridproof.IllegalMoveError, match="from 0 to 784"):
        env.step(action)


def test_a_clone_repeats_the_future_and_the_next_level_too(game, corpus_of):
    env = make(game.name, corpus=corpus_of(game.name), split="all").unwrapped
    env.reset(seed=5)
    snapshot = env.clone_state()
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]

    def future(one):
        return [one.step(one.expert()), one.reset(), one.reset()]

    first = future(env)
    env.restore_state(snapshot)
    assert all(data_equivalence(future(one), first) for one in (env, *copies))


def test_both_renderings_follow_the_game(game, corpus_of):
    for mode in ("ansi", "rgb_array"):
        env = make(game.name, corpus=corpus_of(game.name), render_mode=mode)
        env.reset(seed=1)
        frames = [env.render()]
        follow_expert(env)
        frames.append(env.render())
        assert np.shape(frames[0]) == np.shape(frames[1])
        assert not np.array_equal(*frames)


def test_levels_from_settings_keep_to_their_split(game):
    env = make(
        game.name,
        split="valid",
        pool_size=2,
        **{"dungeon": {"scenario": "first-steps"}}.get(game.name, {}),
    ).unwrapped
    for index in range(2):
        assert env.reset(options={"index": index})[1]["index"] == index
        assert split_of(game.source.digest(env.clone_state().puzzle.level)) == "valid"


@pytest.mark.parametrize(
    ("name", "settings", "digest"),
    [
        ("rockets", PLAIN, "1146fbdac18e"),
        ("forest", {}, "31613adca338"),
        ("dungeon", {"scenario": "first-steps"}, "7095f53304cf"),
    ],
)
def test_version_0_never_changes(name, settings, digest):
    seen, info = make(name, **settings).reset(options={"index": 0})
    assert hashlib.sha256(seen.tobytes() + info["action_mask"].tobytes()).hexdigest()[:12] == digest


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mouse": 3}, "no setting 'mouse'"),
        ({"side": 6}, "these boards need 14"),
        ({"label": "Easy"}, "give `corpus` too"),
        ({"corpus": "c.csv", "cats": 1}, "not from both"),
    ],
)
def test_bad_options_are_refused_at_once(options, message):
    with pytest.raises(gridproof.SettingsError, match=message):
        make("rockets", **options)


def test_a_corpus_of_another_game_is_refused(corpus):
    with pytest.raises(gridproof.SettingsError, match="holds rockets levels, not forest"):
        make("forest", corpus=corpus)


def test_random_actions_are_legal_and_even():
    masks = np.tile([[0, 1, 0, 1, 1], [0, 0, 0, 0, 1], [0, 0, 0, 0, 0]], (3000, 1))
    actions = learn.random_actions(masks, np.random.default_rng(0)).reshape(-1, 3)
    assert np.bincount(actions[:, 0]) == pytest.approx([0, 1000, 0, 1000, 1000], rel=0.1)
    assert (actions[:, 1:] == [4, 0]).all()
