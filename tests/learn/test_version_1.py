import hashlib
import json
import subprocess
import sys
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import gridproof
from gridproof import learn
from gridproof.contracts.shown import environment_id
from gridproof.core.hashing import split_of
from gridproof.games import game_named
from gridproof.learn.pool import build_level, make_pool
from tests.learn.support import NO_WARNINGS, PLAIN, everything, make
from tests.support import run

pytestmark = NO_WARNINGS


def test_gymnasium_finds_nothing_to_warn_about(game):
    check_env(make(game.name, 1).unwrapped)


def test_version_0_is_not_called_out_of_date():
    program = "import gymnasium, gridproof.learn; gymnasium.make('gridproof/Forest-v0')"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_an_observation_is_version_0s_made_flat(game, corpus_of):
    old, new = (make(game.name, version, corpus=corpus_of(game.name)) for version in (0, 1))
    (planes, info), flat = old.reset(seed=0), new.reset(seed=0)
    assert data_equivalence((planes.ravel(), info), flat, exact=True)
    assert new.observation_space.shape == (planes.size,)


def test_the_expert_wins_from_the_default_pool_with_actions_among_the_targets(game):
    env = make(game.name, 1).unwrapped
    for seed in range(1 if game.name == "dungeon" else 10):
        env.reset(seed=seed)
        while (action := env.expert()) is not None:
            assert env.targets()[action]
            assert not (env.targets() & ~env.action_masks()).any()
            reward = env.step(action)[1]
        assert reward == 1
        assert not env.targets().any()


@pytest.mark.parametrize(
    ("name", "digest"),
    [("rockets", "8347e1ab4539"), ("forest", "0acd49dd654d"), ("dungeon", "d3cb9e422bed")],
)
def test_the_shipped_pool_never_changes_and_is_what_its_settings_build(name, digest):
    pool, game = make_pool(name, env_version=1), game_named(name)
    assert hashlib.sha256(pool.encoding.pool_file.read_bytes()).hexdigest()[:12] == digest
    for index in (0, pool.size - 1):
        level = pool.puzzle(index).level
        assert level == build_level(*pool.recipe, index).level
        assert split_of(game.source.digest(level)) == "train"


@pytest.mark.parametrize("options", [{"split": "valid"}, {"traps": 10}, {"builder": 1}])
def test_other_settings_do_not_get_the_shipped_pool(options):
    usual, other = (make_pool("forest", env_version=1, **one) for one in ({}, options))
    assert other.puzzle(0) == build_level(*other.recipe, 0)
    assert any(other.puzzle(index).level != usual.puzzle(index).level for index in range(20))


def test_a_pool_may_be_larger_than_the_shipped_one():
    pool = make_pool("forest", env_version=1, pool_size=1025)
    assert pool.puzzle(1024) == build_level(*pool.recipe, 1024)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("rockets", PLAIN | {"gaps": "0-3", "stock": True, "arrows": 2, "side": 5}),
        ("forest", {"level": "1-40"}),
        ("forest", {"size": "4-11x3-5", "traps": 3, "classic": True}),
    ],
)
def test_a_native_environment_plays_and_advises_as_single_ones_do(name, options):
    native, singles = (
        gymnasium.make_vec(environment_id(name, 1), 6, mode, pool_size=12, **options)
        for mode in ("vector_entry_point", "sync")
    )
    random, seen = np.random.default_rng(0), Counter()
    _, info = first = native.reset(seed=3)
    assert data_equivalence(first, singles.reset(seed=3), exact=True)
    for _ in range(40):
        for method in ("action_masks", "targets", "expert"):
            assert data_equivalence(native.call(method), singles.call(method))
        strays = learn.random_actions(info["action_mask"], random)
        pairs = zip(native.call("expert"), strays, random.random(6) < 0.15, strict=True)
        actions = np.array([stray if errs or best is None else best for best, stray, errs in pairs])
        seen["choices"] += sum(target.sum() > 1 for target in native.call("targets"))
        _, rewards, ended, _, info = step = native.step(actions)
        assert data_equivalence(step, singles.step(actions), exact=True)
        seen.update(wins=rewards.sum(), losses=(ended & (rewards == 0)).sum())
    assert min(seen.values()) >= 2


def test_a_native_environment_says_what_it_cannot_be_asked():
    envs = gymnasium.make_vec("gridproof/Forest-v0", 1, pool_size=1)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.call("action_masks")
    envs.reset()
    with pytest.raises(gridproof.SettingsError, match="needs version 1"):
        envs.call("expert")
    with pytest.raises(gridproof.SettingsError, match="action_masks or expert or targets"):
        envs.call("clone_state")


@pytest.mark.parametrize("name", ["rockets", "forest"])
def test_the_loader_and_evaluate_give_the_environments_observations_and_targets(name, corpus_of):
    corpus, shown = corpus_of(name), []
    env = make(name, 1, corpus=corpus, split="all").unwrapped
    samples = everything(corpus, env_version=1)

    def policy(observations, masks):
        shown.extend(observations)
        return [None] * len(masks)

    found = learn.evaluate(corpus, policy, split="all", limit=20, env_version=1)
    assert found.source["versions"]["environment"] == env.spec.id
    for row in range(20):
        seen, _ = env.reset(options={"index": row})
        np.testing.assert_array_equal(shown[row], seen)
        (sample,) = np.flatnonzero((samples.row == row) & (samples.observation == seen).all(1))
        np.testing.assert_array_equal(samples.target[sample], env.targets())
    batch = next(iter(learn.Curriculum(learn.Loader(corpus, env_version=1), 1)))
    assert batch.observation[0] in env.observation_space


def test_the_suite_takes_the_version_too(suite):
    line = "evaluate --track dungeon --policy expert --limit 1 --json --env-version"
    found = json.loads(run(line, "1 --suite", suite).out)
    track = found["tracks"]["dungeon-fair"]["evaluation"]
    assert (found["env_version"], track["versions"]["environment"]) == (1, "gridproof/Dungeon-v1")
    # A fair level's par is what the hints spend. The planner, who knows the deck, spends less.
    assert (track["overall"]["rate"], track["excess"]["mean"]) == (1, 0)
    refused = run(line, "2 --suite", suite)
    assert refused.code == 2
    assert "--env-version" in refused.err
