import numpy as np
import pytest

from gridproof import learn, rockets
from gridproof.learn import constants as planes
from gridproof.rockets.learning.rows import state_of
from gridproof.rockets.play import action_of
from gridproof.rockets.solve.fast import solve_level
from tests.learn.support import NO_WARNINGS, RING, make, make_vec, on, planes_of

pytestmark = NO_WARNINGS
SMALL = {
    "size": "4x3",
    "walls": 3,
    "mice": "2-3",
    "rockets": 1,
    "cats": "0-2",
    "holes": "0-2",
    "arrows": 2,
}


def test_the_expert_has_no_answer_once_the_arrows_are_wasted():
    env = on(RING | {"arrows": 1}, side=3)
    env.reset()
    assert env.expert() is not None
    env.step((1 * 3 + 0) * 3 + 0)  # east, under the mouse that already heads east
    assert env.expert() is None


def test_a_gap_and_a_stock_are_shown():
    level = RING | {"gaps": [[2, 1, "east"]], "arrows": {"south": 2, "east": 1}}
    env = on(level, side=3)
    env.reset()
    seen = planes_of("rockets", env.step((1 * 3 + 0) * 3 + 0)[0])
    assert seen[planes.WALL + 3].tolist() == [[1, 0, 0], [0, 0, 0], [1, 0, 0]]
    assert seen[planes.GAP + 3].tolist() == [[0, 0, 0], [1, 0, 0], [0, 0, 0]]
    assert seen[planes.STOCK : planes.STOCK + 4, 0, 0].tolist() == [0, 0, 2, 0]
    assert seen[planes.ARROWS_LEFT, 0, 0] == 2


@pytest.mark.parametrize(
    ("options", "lengths"), [({}, [1, 2, 3, 4, 5, 1]), ({"arrows": 2}, [1, 2, 1])]
)
def test_the_pools_levels_take_turns_at_each_number_of_arrows(options, lengths):
    env = make("rockets", **options).unwrapped
    for index, length in enumerate(lengths):
        env.reset(options={"index": index})
        assert env.value() == length + 1


@pytest.mark.parametrize("more", [{}, {"rules": "arcade", "stock": True, "gaps": "0-3"}])
def test_targets_are_the_arrows_of_every_shortest_completion_that_the_plain_solver_finds(more):
    envs = make_vec("rockets", 24, pool_size=24, side=4, **SMALL | more)
    _, info = envs.reset(options={"index": range(24)})
    plain, random = rockets.BFSSolver(timeout_ms=10**6, method="plain"), np.random.default_rng(0)
    for _ in range(2):
        for target, game in zip(envs.call("targets"), envs.get_state().games, strict=True):
            state = state_of(game)
            found = plain.solve_all(state.level, state.arrows)
            assert found.solution_count == len(found.solutions)
            rests = [set(one) - set(state.arrows) or [rockets.Start()] for one in found.solutions]
            assert set(np.flatnonzero(target)) == {action_of(m, 4) for one in rests for m in one}
        info["action_mask"][:, -1] = 0
        info = envs.step(learn.random_actions(info["action_mask"], random))[-1]


def test_targets_go_on_past_256_completions():
    envs, crowded = make_vec("rockets", 50), 0
    envs.reset(options={"index": range(50)})
    for target, game in zip(envs.call("targets"), envs.get_state().games, strict=True):
        question = {"depth_cap": 5, "work_limit": 10**10, "wanted": 10**6}
        task, every = solve_level(state_of(game).level, (), listed=20_000, **question)
        assert task["found"] == len(every)
        assert set(np.flatnonzero(target)) == {action_of(one) for one in set().union(*every)}
        crowded += set().union(*every) != set().union(*every[:256])
    assert crowded >= 2
