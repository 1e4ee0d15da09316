import gridproof
from gridproof import rockets
from gridproof.rockets.learning.greedy import greedy_move


def test_greedy_walks_the_nearest_mouse_home_and_ignores_the_cat():
    """M . . . .
    . . . R .
    C . . M ."""
    mice = [(0, 0, "east"), (3, 2, "west")]
    level = rockets.Level(5, 3, mice, [(3, 1)], cats=[(0, 2, "east")], arrows=3)
    arrow = greedy_move(rockets.State(level))
    assert arrow == ((3, 2), gridproof.Direction.NORTH)
    assert greedy_move(rockets.State(level, (arrow,))) == rockets.Start()
