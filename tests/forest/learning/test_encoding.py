from gymnasium.utils.env_checker import data_equivalence

from tests.learn.support import NO_WARNINGS, on

pytestmark = NO_WARNINGS


def forest_level(*rows):
    return {"format": "gridproof/1", "game": "forest", "rows": rows}


def test_forest_shows_and_advises_nothing_that_the_player_cannot_know(tmp_path):
    """Both boards open to the same 1, behind which the trap could be in any of three cells."""
    answers = []
    for rows in (("..E", "*..", "S.."), ("..E", "...", "S*.")):
        env = on(tmp_path, forest_level(*rows), render_mode="ansi")
        answers.append((env.reset(seed=0), env.expert(), env.render()))
    assert data_equivalence(*answers)
    assert answers[0][1] == 1  # [1, 0]: with one trap in all, any cell away from the 1 is safe


def test_forests_expert_does_not_guess(tmp_path):
    env = on(tmp_path, forest_level("*E", "S.") | {"solution": [[1, 1], ["exit"]]})
    env.reset()
    assert env.expert() is None
