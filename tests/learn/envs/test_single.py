import copy
import pickle

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import gridproof
from gridproof import learn
from tests.learn.support import NO_WARNINGS, RING, make, on

pytestmark = NO_WARNINGS


def follow_expert(env):
    reward, is_over = 0, False
    while not is_over:
        _, reward, is_over, is_cut_off, _ = env.step(env.unwrapped.expert())
        assert not is_cut_off
    return reward


def test_gymnasium_finds_nothing_to_warn_about(game):
    check_env(make(game.name).unwrapped)


def test_the_expert_wins_from_the_default_pool_in_as_many_actions_as_the_value_says(game):
    env = make(game.name).unwrapped
    for seed in range(1 if game.name == "dungeon" else 15):
        env.reset(seed=seed)
        for left in range(env.value(), 0, -1):
            assert game.name == "dungeon" or env.value() == left
            action = env.expert()
            assert env.targets()[action]
            assert not (env.targets() & ~env.action_masks()).any()
            _, reward, is_over, _, info = env.step(action)
        assert (reward, is_over, info["won"]) == (1, True, True)
        assert (env.expert(), env.value(), env.targets().any()) == (None, None, False)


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
def test_what_is_not_an_action_is_an_error(action):
    env = on(RING)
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
    env.restore_state(snapshot, exact=True)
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


def test_reset_plays_a_given_level_which_observe_shows_alike(game, corpus_of):
    puzzle = next(iter(gridproof.load(corpus_of(game.name))))
    env = make(game.name, corpus=corpus_of(game.name)).unwrapped
    for given in (puzzle, puzzle.level, game.rules.write(puzzle.level)):
        seen, info = env.reset(options={"level": given})
        assert info["index"] == -1
        expected = seen, info["action_mask"].astype(bool)
        assert data_equivalence(learn.observe(puzzle.level, env.side), expected, exact=True)
    encoding, action = game.encoding()(game, env.side), env.expert()
    state = encoding.play(encoding.start(puzzle.level), action)
    expected = env.step(action)[0], env.action_masks()
    assert data_equivalence(learn.observe(state, env.side), expected, exact=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"idx": 0}, "reset takes index, level, not 'idx'"),
        ({"index": 0, "level": RING}, "not both"),
        ({"index": 1}, "takes 0, not 1"),
        ({"level": RING | {"width": 4}}, "side 3 is too small: this board needs 4"),
        ({"level": gridproof.forest.Level(["S.", "*E"])}, "expected a level of rockets"),
    ],
)
def test_reset_refuses_what_it_cannot_honour(options, message):
    with pytest.raises(gridproof.SettingsError, match=message):
        on(RING, side=3).reset(options=options)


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
