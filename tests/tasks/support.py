"""Levels for the tests of tasks, and the ways in which they read a prompt."""

import re
from functools import cache
from itertools import islice

import gridproof
from gridproof import forest, rockets
from gridproof.tasks.moves import write_answer
from gridproof.tasks.subjects import find

SIDE_DOOR = rockets.read_drawing("""
    arrows: 3
    +---+---+---+---+
    |M>   .   .   O |
    +   +   +   +   +
    | .   .   .   . |
    +   +   +   +   +
    | .   R   .   . |
    +---+---+---+---+
""").level
"""Won by 1,0,south, and also by the two arrows of `DETOUR`."""
DETOUR = "2,0,south; 2,2,west"

CORNER = forest.Position(["????", "????", "12??", "01??"], 4)
"""Only [2, 1] is provably safe."""
GLADE = forest.parse("$.*.E\n.*...\n...*.\n.....\nS....")


@cache
def sample(track, count):
    return list(islice(gridproof.load_track(track), count))


def tagged(level, moves):
    """Moves as a reply in a conversation."""
    return write_answer(find(level).words.phrases, moves)


def whole_game(puzzle):
    is_rockets = isinstance(puzzle.level, rockets.Level)
    return [*puzzle.solution, *[rockets.Start()] * is_rockets]


def reference(puzzle):
    question, subject = find(puzzle).words.question, find(puzzle).subject
    return write_answer(question.phrases, question.answer(subject, puzzle.solution))


def line_of(text, heading):
    found = re.search(rf"^{heading}[^:\n]*: (.*)$", text, re.MULTILINE)
    return found[1] if found else ""


def cells_in(text):
    return [(int(x), int(y)) for x, y in re.findall(r"[\[(](-?\d+), (-?\d+)[\])]", text)]
