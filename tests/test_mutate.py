"""Small random edits, in the games that have them."""

import pytest

from gridproof import LevelError, forest, rockets
from gridproof.forest.build.mutate import mutate as mutate_forest
from gridproof.rockets.build.mutate import mutate as mutate_rockets

LISTS = ("walls", "gaps", "mice", "cats", "rockets", "holes")


def test_a_rockets_edit_changes_one_entry_and_leaves_a_mouse_and_a_rocket():
    level, kinds = rockets.Level(4, 3, [(0, 0, "east")], [(3, 2)], arrows=2), set()
    for seed in range(300):
        after = mutate_rockets(level, seed)
        assert after == mutate_rockets(level, seed)
        [kind] = [kind for kind in LISTS if getattr(after, kind) != getattr(level, kind)]
        kinds.add((kind, len(getattr(after, kind)) - len(getattr(level, kind))))
        assert (bool(after.rockets), after.arrows) == (True, 2)
        level = after
    turns = {("mice", 0), ("cats", 0)}
    assert kinds == {(kind, more) for kind in LISTS for more in (1, -1)} | turns


def test_a_forest_edit_changes_one_cell_or_moves_one_thing_and_keeps_the_room():
    level, moved = forest.parse("..*.E\n.D...\n.$.#!\nS....\nroom:\n.*G\nS.."), set()
    for seed in range(300):
        after = mutate_forest(level, seed)
        assert after == mutate_forest(level, seed)
        changed = [cell for cell in level.neighbours if level.tile(cell) != after.tile(cell)]
        assert len(changed) == 1 or changed[1] in level.neighbours[changed[0]]
        assert (after.room, after.count("SED$")) == (level.room, 4)
        moved |= {level.tile(cell) for cell in changed}
        level = after
    assert moved == set(".*!#SE")


def test_a_forest_with_nothing_to_change_is_refused():
    with pytest.raises(LevelError, match="no empty cell"):
        mutate_forest(forest.Level(["SE"]), 0)
