"""Stories against `replay`, and ideas and catches on boards small enough to check by eye."""

import json
from dataclasses import replace

import pytest

from gridproof import rockets
from gridproof.rockets.designer.catch import catch_of, natural_try
from gridproof.rockets.designer.ideas import IDEAS, true_ideas
from gridproof.rockets.designer.story import Story, shape
from gridproof.rockets.web.pool import pool_file

ROOM = rockets.Level(5, 4, mice=[(0, 0, "east")], rockets=[(2, 2)])


def ideas(arrows, **changes):
    win = rockets.replay(replace(ROOM, **changes), arrows)
    assert win.won
    return set(true_ideas([Story.of(win.level, win.arrows)]))


def test_a_story_is_the_replay_of_a_win():
    broken = 0
    for line in pool_file(1).read_text().splitlines()[::3]:
        puzzle = rockets.read(json.loads(line))
        level, win = puzzle.level, rockets.replay(puzzle.level, puzzle.solution)
        story = Story.of(level, win.arrows)
        assert story.ticks == win.tick
        assert story.hits.total() == sum(event.kind == "hit" for event in win.events)
        for trail, path in zip(
            story.mice + story.cats, win.mouse_paths + win.cat_paths, strict=True
        ):
            legs = [(leg.cell, leg.heading) for leg in path]
            assert [(level.cells[tile], left) for tile, _, _, left in trail] == legs
        broken += any(event.kind == "broken" for event in win.events)
    assert broken


STRAIGHT = [(2, 0, "south")]


@pytest.mark.parametrize(
    ("arrows", "changes", "expected"),
    [
        (STRAIGHT, {}, "turn"),
        (STRAIGHT, {"holes": [(4, 0)]}, "turn hole"),
        ([(1, 0, "south")], {"rockets": [(0, 3)]}, "wall"),
        ([(1, 0, "west")], {"rockets": [(0, 2)]}, "back wall"),
        ([(0, 2, "east")], {}, "turn tour"),
        (STRAIGHT, {"mice": [(0, 0, "east"), (4, 0, "west")]}, "turn merge"),
        (STRAIGHT, {"mice": [(0, 0, "east"), (0, 2, "east")]}, "turn spare"),
        (STRAIGHT, {"rockets": [(2, 2), (0, 1)]}, "turn swap"),
        ([(2, 0, "north")], {"gaps": [(2, 0, "north")]}, "turn wrap"),
        ([(1, 0, "west")], {"rockets": [(2, 3)]}, "back wall away"),
        (STRAIGHT, {"cats": [(2, 0, "north")]}, "turn crack launch follow share dodge"),
        (
            [*STRAIGHT, (4, 1, "south")],
            {"cats": [(4, 1, "east")], "holes": [(4, 2)]},
            "turn trap decoy",
        ),
        ([(3, 0, "south"), (3, 1, "west"), (2, 1, "south")], {}, "turn relay"),
    ],
)
def test_the_ideas_of_a_win(arrows, changes, expected):
    assert ideas(arrows, **changes) == {*expected.split(), "home"}


def test_an_idea_must_hold_in_every_solution():
    level = replace(ROOM, gaps=[(2, 0, "north")])
    wins = [Story.of(level, level.read_arrows("", [(2, 0, way)])) for way in ("north", "south")]
    assert true_ideas(wins) == ["turn", "home"]


def test_no_two_ideas_share_a_sentence():
    assert len({idea.sentence for idea in IDEAS.values()}) == len(IDEAS) > 20


def test_a_catch_says_why_the_short_way_fails():
    assert [str(arrow) for arrow in natural_try(ROOM)] == ["[2, 0] south"]
    assert catch_of(ROOM) is None
    eaten = catch_of(replace(ROOM, cats=[(2, 1, "north")]))
    assert (eaten.is_tempting, "A cat ate a mouse" in eaten.sentence) == (True, True)
    fenced = replace(ROOM, holes=[(2, 0), (0, 2)], arrows=1)
    assert catch_of(fenced) == ("The short way would take 2 arrows.", False)


def test_one_puzzle_in_other_walls_has_the_same_shape():
    def shape_of(arrows, **changes):
        level = replace(ROOM, **changes)
        return shape(Story.of(level, level.read_arrows("", arrows)))

    moved = shape_of([(3, 0, "south")], rockets=[(3, 3)], walls=[(0, 2, "east")])
    assert shape_of(STRAIGHT) == moved != shape_of([(0, 2, "east")])
