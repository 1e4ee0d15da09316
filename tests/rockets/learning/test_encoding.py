import pytest

from gridproof.learn import constants as planes
from tests.learn.support import RING, on

pytestmark = pytest.mark.filterwarnings("error")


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
