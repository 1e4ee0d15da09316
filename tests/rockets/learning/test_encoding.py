import pytest

from gridproof import rockets
from gridproof.learn import constants as planes
from tests.learn.support import NO_WARNINGS, RING, make, on

pytestmark = NO_WARNINGS


def test_the_expert_has_no_answer_once_the_arrows_are_wasted(tmp_path):
    env = on(tmp_path, RING | {"arrows": 1}, side=3)
    env.reset()
    assert env.expert() is not None
    env.step((1 * 3 + 0) * 3 + 0)  # east, under the mouse that already heads east
    assert env.expert() is None


def test_a_gap_and_a_stock_are_shown(tmp_path):
    level = RING | {"gaps": [[2, 1, "east"]], "arrows": {"south": 2, "east": 1}}
    env = on(tmp_path, level, side=3)
    env.reset()
    seen = env.step((1 * 3 + 0) * 3 + 0)[0]
    assert seen[planes.WALL + 3].tolist() == [[1, 0, 0], [0, 0, 0], [1, 0, 0]]
    assert seen[planes.GAP + 3].tolist() == [[0, 0, 0], [1, 0, 0], [0, 0, 0]]
    assert seen[planes.STOCK : planes.STOCK + 4, 0, 0].tolist() == [0, 0, 2, 0]
    assert seen[planes.ARROWS_LEFT, 0, 0] == 2


@pytest.mark.parametrize(
    ("options", "lengths"), [({}, [1, 2, 3, 4, 5, 1]), ({"arrows": 2}, [1, 2, 1])]
)
def test_version_1s_levels_take_turns_at_each_number_of_arrows(options, lengths):
    env = make("rockets", 1, **options).unwrapped
    for index, length in enumerate(lengths):
        env.reset(options={"index": index})
        assert rockets.BFSSolver().solve(env.clone_state().puzzle.level).length == length
