from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from gridproof import forest, learn
from gridproof.forest.learning.kernels import FIRST_CELL, TRAP
from tests.learn.support import NO_WARNINGS, make_vec, on

pytestmark = NO_WARNINGS


def forest_level(*rows):
    return {"format": "gridproof/1", "game": "forest", "rows": rows}


def test_forest_shows_and_advises_nothing_that_the_player_cannot_know():
    """Both boards open to the same 1, behind which the trap could be in any of three cells."""
    answers = []
    for rows in (("..E", "*..", "S.."), ("..E", "...", "S*.")):
        env = on(forest_level(*rows), render_mode="ansi")
        answers.append((env.reset(seed=0), env.expert(), env.render()))
    assert data_equivalence(*answers)
    assert answers[0][1] == 1  # [1, 0]: with one trap in all, any cell away from the 1 is safe


def test_forests_expert_does_not_guess():
    env = on(forest_level("*E", "S.") | {"solution": [[1, 1], ["exit"]]})
    env.reset()
    assert env.expert() is None


def test_a_restored_forest_has_each_arrangement_that_fits_the_view_equally_often():
    rows, count = ("*...", "..*.", "S..*"), 3000
    envs = make_vec("forest", count, corpus=[forest_level(*rows)], split="all", side=4)
    before, _ = envs.reset(seed=0)
    envs.set_state(envs.get_state())
    np.testing.assert_array_equal(envs.observe()[0], before)
    cells = envs.get_state().games[:, FIRST_CELL:][:, :16]
    dealt = Counter(tuple(np.flatnonzero(game == TRAP)) for game in cells)
    board = forest.start(forest.Level(rows)).forest
    fitting = [
        tuple(4 * y + x for x, y in traps)
        for traps in combinations(filter(board.is_hidden, board.level.neighbours), 3)
        if all(
            len(set(traps) & set(board.level.neighbours[cell])) == board.level.numbers[cell]
            for cell in board.opened
        )
    ]
    assert set(dealt) == set(fitting)
    assert len(fitting) > 3
    assert list(dealt.values()) == pytest.approx([count / len(fitting)] * len(fitting), rel=0.25)


def test_looking_one_move_ahead_finds_the_traps_only_after_an_exact_restore():
    envs, odds = make_vec("forest", 400), {}
    _, info = envs.reset(seed=0)
    state = envs.get_state()
    guesses = learn.random_actions(info["action_mask"], np.random.default_rng(0))
    is_trap = envs.step(guesses)[2]
    for exact in (True, False):
        envs.set_state(state, exact=exact)
        odds[exact] = envs.step(guesses)[2][is_trap].mean()
    assert odds[True] == 1
    assert odds[False] < 0.6
