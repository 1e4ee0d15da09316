"""Themes, measures and idle pieces, on boards small enough to check by eye."""

from dataclasses import replace
from itertools import combinations

import pytest

from gridproof import rockets
from gridproof.core.random import Random
from gridproof.rockets.build import batch
from gridproof.rockets.designer.compose.pen import Pen
from gridproof.rockets.designer.compose.pieces import shortest_solutions, unexcused
from gridproof.rockets.designer.compose.site import Site
from gridproof.rockets.designer.compose.themes import THEMES
from gridproof.rockets.designer.review.marks import MOUSE, level_of, marks_of, on_tile
from gridproof.rockets.designer.review.measures import Likeness, measure

DOOR = rockets.read_drawing("""
arrows: 1
+---+---+---+---+---+
|M>  M>   v   .   O |
+   +   +   +   +   +
| .   .   .   .   . |
+   +   +   +   +   +
| .   O   R   .   . |
+---+---+---+---+---+
""")


def drawn(theme, size, seed):
    pen = Pen(size, Random(seed))
    THEMES[theme].draw(pen)
    return pen.scene()


@pytest.mark.parametrize("size", [(2, 2), (4, 4), (5, 9), (12, 9), (20, 20)])
def test_a_drafts_board_is_the_board_of_its_level(size):
    for seed, theme in enumerate(THEMES):
        scene, mouse = drawn(theme, size, seed), on_tile(MOUSE, 1, 1, 2)
        level = level_of([*scene.marks, mouse], scene.size)
        assert (level.width, level.height) == size
        assert marks_of(level) == scene.marks | {mouse}
        assert Site(scene).tiles_with(marks_of(level)) == batch.board_of(level).ravel().tolist()


def test_two_themes_seldom_draw_near_copies():
    def likeness(theme, seed):
        marks = drawn(theme, (12, 9), seed).marks
        return Likeness(level_of([*marks, on_tile(MOUSE, 0, 0)], (12, 9)))

    drawings = [[likeness(theme, seed) for seed in range(8)] for theme in THEMES]
    assert len(drawings) >= 12
    for ours, theirs in combinations(drawings, 2):
        assert sum(map(Likeness.is_near_copy, ours, theirs)) <= 2


def test_a_turned_level_with_one_more_wall_is_a_near_copy():
    turned = replace(rockets.rotated(DOOR.level, 1), walls=[(1, 1, "east")])
    assert Likeness(DOOR.level).is_near_copy(Likeness(turned))


def test_the_measures_of_a_small_level():
    measures = measure(rockets.replay(DOOR.level, DOOR.solution))
    assert measures == (pytest.approx(1 / 5), 1, 0, 40, pytest.approx(5 / 15))


def test_a_hole_that_changes_no_solution_is_idle():
    level = replace(DOOR.level, holes=[(3, 0), (0, 1), (4, 2)])
    solutions = shortest_solutions(level, 4, 100)
    assert solutions == {DOOR.solution}
    assert [piece.cell for piece in unexcused(level, solutions, 100)] == [(4, 2)]
