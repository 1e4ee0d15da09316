from dataclasses import replace

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import gridproof
from gridproof import dungeon, learn
from gridproof.contracts.shown import encoding_for, native_for
from gridproof.dungeon.solve.records import check_state
from gridproof.games import game_named
from tests.learn.support import (
    NO_WARNINGS,
    everything,
    make,
    make_vec,
    readable,
    rows_of,
    write_parquet,
)

pytestmark = NO_WARNINGS
GAME = game_named("dungeon")


def dealt(count, **settings):
    return list(map(dungeon.BoardBuilder(GAME.source.settings(settings)).deal, range(count)))


MIXED = [*dealt(6, heroes="1-5", tiles="12-40"), *dealt(2), *dealt(1, scenario="first-steps")]


def played(envs, steps):
    """Mostly the greedy player's moves, which get somewhere, with random ones between."""
    encoding, random = encoding_for(GAME, 1), np.random.default_rng(0)
    native, (_, info) = native_for(GAME, encoding), envs.reset(seed=0, options={"level": MIXED})
    for _ in range(steps):
        actions = learn.random_actions(info["action_mask"], random)
        for number, state in enumerate(map(native.state_of, envs.get_state().games)):
            if not state.is_over and not state.fits and random.random() < 0.8:
                actions[number] = encoding.greedy(state)
        *_, info = step = envs.step(actions)
        yield actions, step


def test_kernels_play_draw_and_advise_as_the_readable_rules_do():
    options = {"corpus": MIXED, "split": "all", "render_mode": "ansi"}
    native, plain = make_vec("dungeon", 9, **options), readable("dungeon", 9, **options)
    plain.reset(seed=0, options={"level": MIXED})
    wins = losses = 0
    for number, (actions, step) in enumerate(played(native, 90)):
        assert data_equivalence(step, plain.step(actions), exact=True)
        wins, losses = wins + step[1].sum(), losses + (step[2] & (step[1] == 0)).sum()
        if number % 30 == 25:
            assert native.render() == plain.render()
            assert native.call("expert") == plain.call("expert")
    assert min(wins, losses) >= 2


def test_a_deck_dealt_anew_is_a_legal_one_that_looks_the_same_and_gets_the_same_advice():
    envs, copies = (make_vec("dungeon", 9, corpus=MIXED, split="all") for _ in range(2))
    native, changed = native_for(GAME, encoding_for(GAME, 1)), set()
    copies.reset(seed=0)
    for number, (_, step) in enumerate(played(envs, 30)):
        copies.set_state(envs.get_state())
        np.testing.assert_array_equal(copies.observe()[0], step[0])
        for pair in zip(envs.get_state().games, copies.get_state().games, strict=True):
            real, other = map(native.state_of, pair)
            assert GAME.rules.view(real) == GAME.rules.view(other)
            check_state(other)
            changed |= {
                ("deck", real.level.deck != other.level.deck),
                ("relics", real.deck_relics != other.deck_relics),
            }
        if number == 10:
            assert copies.call("expert") == envs.call("expert")
    assert {("deck", True), ("relics", True)} <= changed


def test_first_steps_is_cut_off_if_the_hero_never_moves():
    env = make("dungeon")
    env.reset(options={"level": MIXED[-1]})
    ends = [env.step(5)[2:4] for _ in range(200)]
    assert ends == [(False, False)] * 199 + [(False, True)]


def test_targets_are_the_hints_whatever_the_stored_solution(corpus_of):
    puzzle = next(iter(gridproof.load(corpus_of("dungeon"))))
    planned = replace(puzzle, solution=dungeon.Planner().solve(puzzle.level).solution)
    assert planned.solution != puzzle.solution
    searched, fair = everything([planned]), everything(corpus_of("dungeon"))
    expected = fair.target[fair.row == 0][np.argsort(fair.value[fair.row == 0])]
    np.testing.assert_array_equal(searched.target[np.argsort(searched.value)], expected)


def test_a_fair_row_whose_solution_was_broken_is_named(corpus_of, tmp_path):
    good, row, _ = rows_of(corpus_of("dungeon"))
    broken = row | {"solution": '[["walk",40,40],' + row["solution"][1:]}
    with pytest.raises(gridproof.LevelError, match=r"row 1: solution\[0\]"):
        everything(write_parquet(tmp_path / "c.parquet", [good, broken]))
