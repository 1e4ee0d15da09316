from dataclasses import replace

import numpy as np
import pytest

import gridproof
from gridproof import dungeon
from gridproof.learn import constants as planes
from tests.learn.support import NO_WARNINGS, everything, make

pytestmark = NO_WARNINGS


@pytest.mark.parametrize("scenario", ["first-steps", "expedition"])
def test_dungeon_shows_no_tile_that_the_player_cannot_see(scenario):
    env = make("dungeon", scenario=scenario).unwrapped
    seen, _ = env.reset(seed=0)
    now = env.clone_state()
    shown = 1 if scenario == "expedition" else 0
    deck, relics = now.state.dungeon.tile_deck, now.state.deck_relics
    board = replace(now.state.dungeon, tile_deck=deck[:shown] + deck[shown:][::-1])
    other = replace(now.state, dungeon=board, deck_relics=relics[:shown] + relics[shown:][::-1])
    assert board != now.state.dungeon
    np.testing.assert_array_equal(env.restore_state(replace(now, state=other))[0], seen)
    assert bool(seen[0, planes.NEXT]) == bool(shown)


def test_dungeons_mask_is_its_legal_moves(corpus_of):
    env = make("dungeon", corpus=corpus_of("dungeon"), split="all").unwrapped
    _, info = env.reset(seed=1)
    while (action := env.expert()) is not None:
        now, reached = env.clone_state(), []
        for legal in np.flatnonzero(info["action_mask"]):
            assert env.step(legal)[0] in env.observation_space
            reached.append(env.clone_state().state)
            env.restore_state(now)
        moves = dungeon.legal_moves(now.state)
        assert set(reached) == {dungeon.apply(now.state, move)[0] for move in moves}
        info = env.step(action)[-1]
    assert env.clone_state().state.won


def test_first_steps_is_cut_off_if_the_hero_never_moves():
    env = make("dungeon", scenario="first-steps")
    env.reset(seed=0)
    ends = [env.step(5)[2:4] for _ in range(200)]
    assert ends == [(False, False)] * 199 + [(False, True)]


def test_version_1s_expert_gives_the_same_advice_whatever_the_unseen_deck():
    env = make("dungeon", 1).unwrapped
    env.reset(seed=0)
    for _ in range(8):
        now, action = env.clone_state(), env.expert()
        deck, relics = now.state.dungeon.tile_deck, now.state.deck_relics
        shown = 1 + now.state.swapped
        board = replace(now.state.dungeon, tile_deck=deck[:shown] + deck[shown:][::-1])
        other = replace(now.state, dungeon=board, deck_relics=relics[:shown] + relics[shown:][::-1])
        assert other != now.state
        env.restore_state(replace(now, state=other))
        assert env.expert() == action
        env.restore_state(now)
        env.step(action)


def test_version_1s_targets_are_the_hints_whether_or_not_a_row_is_fair(tmp_path):
    fair, planned = tmp_path / "fair.parquet", tmp_path / "planned.parquet"
    gridproof.generate("dungeon", 1, fair, fair=True, workers=1)
    gridproof.generate("dungeon", 1, planned, workers=1)
    with pytest.warns(UserWarning, match="Generate it with --fair"):
        searched = everything(planned, env_version=1)
    assert (searched.target != everything(planned).target).any()
    for corpus, samples in ((planned, searched), (fair, everything(fair, env_version=1))):
        env = make("dungeon", 1, corpus=corpus, split="all").unwrapped
        seen, _ = env.reset()
        pairs = []
        for move in env.clone_state().puzzle.solution:
            pairs.append((seen.tobytes(), env.expert()))
            now = env.clone_state()
            seen, _ = env.restore_state(replace(now, state=dungeon.apply(now.state, move)[0]))
        found = zip(map(bytes, samples.observation), samples.target.argmax(axis=1), strict=True)
        assert sorted(found) == sorted(pairs)
