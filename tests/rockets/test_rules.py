from dataclasses import replace

import pytest

from gridproof import IllegalMoveError, LevelError, rockets
from gridproof.core.grid import Cell, Direction
from gridproof.rockets import Level, Stock, rules
from gridproof.rockets.formats import picture
from gridproof.rockets.rules import way_out
from tests.rockets.oracles import awkward_arrows, awkward_level, drawn, rotated_arrows

NORTH, EAST, SOUTH, WEST = Direction


def played(text, **changes):
    level, arrows = drawn(text)
    return rockets.replay(replace(level, **changes), arrows)


def ticks_of(run, kind):
    return [event.tick for event in run.events if event.kind == kind]


def test_a_mouse_takes_ten_ticks_a_tile_and_turns_right_at_a_wall():
    run = played("""
        +---+---+---+
        |M>   .   . |
        +   +   +   +
        | .   .   R |
        +---+---+---+
    """)
    assert (run.ending, run.tick, run.cause) == ("won", 30, None)


@pytest.mark.parametrize(
    ("closed", "way"),
    [
        ([], NORTH),
        (["north"], EAST),
        (["north", "east"], WEST),
        (["north", "east", "west"], SOUTH),
        (["north", "east", "west", "south"], None),
    ],
)
def test_sprites_go_straight_else_right_else_left_else_back(closed, way):
    level = Level(3, 3, mice=[(1, 1, "north")], walls=[(1, 1, side) for side in closed])
    assert way_out(level, Cell(1, 1), NORTH) == way


def test_an_arrow_under_a_mouse_turns_it_before_the_walls_do():
    run = played("""
        +---+---+---+
        | .  M<^  R |
        +   +   +   +
        | O   .   . |
        +---+---+---+
    """)
    assert (run.ending, run.tick) == ("won", 10)


def test_a_mouse_in_a_hole_is_reported_ahead_of_a_cat_in_a_rocket():
    run = played("""
        rules: arcade
        +---+---+---+---+
        |M>   .   .   O |
        +---+---+---+---+
        |C>   .   R   . |
        +---+---+---+---+
    """)
    assert (run.ending, run.tick, run.cause.cell) == ("hole", 30, (3, 0))
    assert run.reason == "A mouse fell into the hole at [3, 0]."


@pytest.mark.parametrize(
    ("rule_set", "outcome"), [("standard", "won"), ("arcade", "cat_in_rocket")]
)
def test_a_cat_in_a_rocket_loses_only_under_arcade_rules_even_on_the_last_tick(rule_set, outcome):
    text = """
        +---+---+---+---+
        |M>   .   .   R |
        +---+---+---+---+
        |C>   .   R   . |
        +---+---+---+---+
    """
    run = played(text, rules=rule_set)
    assert (run.ending, run.tick) == (outcome, 30)


def test_a_cat_eats_a_mouse_closer_than_ten_units():
    run = played("""
        +---+---+---+
        |M>   .  C< |
        +---+---+---+
        | R   .   . |
        +---+---+---+
    """)
    # They close at 5 units a tick from 60, so at tick 10 they are exactly 10 apart.
    assert (run.ending, run.tick, run.cause.cell) == ("eaten", 11, (1, 0))


def test_sprites_wrap_through_a_gap_and_can_be_eaten_in_it():
    text = """
        +---+---+---+---+
         M< | .   R  C>
        +---+---+---+---+
        | .   .   .   . |
        +---+---+---+---+
    """
    assert (played(text).ending, played(text).tick) == ("eaten", 5)
    assert (played(text, cats=()).ending, played(text, cats=()).tick) == ("won", 20)


def test_a_cat_obeys_the_hit_that_breaks_an_arrow():
    run = played("""
        +---+---+---+---+---+---+---+---+---+---+
        |C>   <   O   .   .   .   .   .   .   . |
        +---+---+---+---+---+---+---+---+---+---+
        |M>   .   .   .   .   .   .   .   .   R |
        +---+---+---+---+---+---+---+---+---+---+
    """)
    assert (ticks_of(run, "hit"), ticks_of(run, "broken")) == ([15, 45], [45])
    assert [leg.cell.x for leg in run.cat_paths[0]] == [0, 1, 0, 1, 0, 1, 2]


def test_a_mouse_does_not_wear_an_arrow_out():
    run = played("""
        +---+---+---+
        |M>   <   R |
        +---+---+---+
        | .   .   . |
        +---+---+---+
    """)
    assert (run.ending, run.tick, run.events) == ("loop", 30, ())
    assert run.reason == "1 mouse would never reach a rocket."


def test_a_loop_counts_only_visits_after_the_last_hit():
    run = played("""
        +---+---+---+
        |C>   <   . |
        +---+---+---+
        |M>   . | R |
        +---+---+---+
    """)
    # The last hit is at tick 45. The cat is next at the west end at 60, and again at 120.
    assert (run.ending, run.tick) == ("loop", 120)


def test_a_boxed_in_mouse_meets_its_tile_every_tick():
    run = played("""
        +---+---+
        |M> | R |
        +---+   +
        | .   . |
        +---+---+
    """)
    assert (run.ending, run.tick) == ("loop", 1)
    assert [frame.mice for frame in run.frames()] == [((0, 0, EAST),)] * 2


@pytest.mark.parametrize(
    ("budget", "arrows", "reason"),
    [
        (3, [(1, 1, "north")], "is a rocket"),
        (3, [(2, 2, "north")], "is a hole"),
        (3, [(0, 1, "north"), (0, 1, "east")], "already has an arrow"),
        (1, [(0, 1, "north"), (0, 2, "east")], "the budget is 1 arrow"),
        (Stock(north=2), [(0, 1, "east")], "holds 0 east arrows"),
    ],
)
def test_arrows_that_may_not_be_placed_are_refused(budget, arrows, reason):
    level = Level(3, 3, [(0, 0, "east")], [(1, 1)], holes=[(2, 2)], arrows=budget)
    with pytest.raises(IllegalMoveError, match=reason):
        rockets.replay(level, arrows)


def too_close(level, mouse, cat):
    dx, dy = abs(mouse.x - cat.x), abs(mouse.y - cat.y)
    return min(dx, 30 * level.width - dx) ** 2 + min(dy, 30 * level.height - dy) ** 2 < 100


def test_the_ticks_that_a_run_skips_hide_no_collision():
    for seed in range(400):
        level = awkward_level(seed, side=5, arrows=3)
        run = rockets.replay(level, awkward_arrows(seed, level, 3))
        frames = list(run.frames())
        assert [frame.tick for frame in frames] == list(range(run.tick + 1))
        meals = [
            frame.tick
            for frame in frames[1:]
            for mouse in filter(None, frame.mice)
            for cat in filter(None, frame.cats)
            if too_close(level, mouse, cat)
        ]
        assert set(meals) == ({run.tick} if run.ending == "eaten" else set())


def test_a_quarter_turn_changes_no_run():
    for seed in range(200):
        level = awkward_level(seed, side=5, arrows=3)
        run = rockets.replay(level, awkward_arrows(seed, level, 3))
        arrows = rotated_arrows(level, run.arrows, seed)
        turned = rockets.replay(rockets.rotated(level, seed), arrows)
        assert (turned.ending, turned.tick) == (run.ending, run.tick)


def test_a_run_too_long_for_its_paths_keeps_its_outcome_and_its_picture(monkeypatch):
    monkeypatch.setattr(rules, "MAX_LEGS", 3)
    monkeypatch.setattr(picture, "MAX_LEGS", 3)
    run = rockets.replay(Level(5, 5, [(0, 0, "east")]))
    assert (run.ending, run._repr_svg_()[:4]) == ("loop", "<svg")
    with pytest.raises(LevelError, match="at most 3 steps"):
        next(run.frames())
