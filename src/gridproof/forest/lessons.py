"""What the campaign teaches: one idea on each tutorial level, and each feature as it arrives."""

from typing import NamedTuple

from gridproof.forest.build import recipe


class Lesson(NamedTuple):
    idea: str
    """A fixed key, by which a page can point at the right control."""
    title: str
    text: str


LESSONS = {
    1: Lesson(
        "numbers",
        "Read the numbers",
        "A number counts the traps in the eight cells around it. Once you know where its traps "
        "are, its other neighbours are safe. Dig a path to the exit. You never have to guess.",
    ),
    2: Lesson(
        "flags",
        "Flag the traps",
        "When a number has just as many hidden neighbours as traps, they are all traps. "
        "Flag them. Flags are free, and a flagged cell cannot be dug by accident.",
    ),
    3: Lesson(
        "chord",
        "Dig around a number",
        "When a number has all its flags, click the number itself to dig its other neighbours "
        "at once. Be sure of your flags: a wrong one springs a trap.",
    ),
    recipe.PAIR_LESSON: Lesson(
        "pairs",
        "Two numbers together",
        "One number will not always be enough. If the trap of a 1 must lie in cells that another "
        "1 also touches, then the other neighbours of that second 1 are safe.",
    ),
    5: Lesson(
        "items",
        "Maps and picks",
        "A map safely opens a 3x3 patch, and a pick safely digs one cell. Traps that they find "
        "are disarmed. Gather every treasure: a shop waits after this level.",
    ),
    recipe.OBSTACLES_FROM: Lesson(
        "obstacles",
        "Rocks in the way",
        "A rock holds no trap and shows no number. Your path has to go around it.",
    ),
    recipe.CHEST_FROM: Lesson(
        "chests",
        "Chests",
        "From here on, one treasure in every level is a chest that pays threefold.",
    ),
    recipe.DOOR_FROM: Lesson(
        "rooms",
        "Hidden rooms",
        "Somewhere a door leads to a room with treasure and a gem. Come and go as you like "
        "until you take the exit. Its traps cost the same lives.",
    ),
    recipe.ELITES_FROM: Lesson(
        "elites",
        "Elite traps",
        "Some traps now cost two lives. The numbers count them as one, like any other.",
    ),
}
