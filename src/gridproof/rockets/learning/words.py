"""Rockets for language models: all the arrows in one reply, or one move after another."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from gridproof.contracts.words import (
    COORDINATES,
    Outcome,
    Phrases,
    Question,
    Verb,
    Words,
    bullets,
    listing,
)
from gridproof.core.constants import KEPT, UNSOLVABLE
from gridproof.core.documents import Document
from gridproof.core.drawing.picture import Picture
from gridproof.core.errors import IllegalMoveError, LevelError, counted
from gridproof.core.grid import Cell, Direction
from gridproof.rockets import formats
from gridproof.rockets.constants import CAT_TICKS, MOUSE_TICKS
from gridproof.rockets.formats.picture import picture
from gridproof.rockets.learning.reasoning import saved, worked_solution
from gridproof.rockets.level import NORTH, Arrow, Level, Stock
from gridproof.rockets.play import Move, Remove, Start, State
from gridproof.rockets.rules import Replay, replay
from gridproof.rockets.settings import WORK_PER_MS

_TIMEOUT_MS = 2_000
"""The work allowed for finding out whether fewer arrows win."""
_FILLERS = frozenset(
    {"arrow", "arrows", "place", "put", "tile", "pointing", "points", "facing", "heading", "press"}
)


def _placing(way: Direction) -> Verb:
    return Verb(2, lambda x, y: Arrow(Cell(x, y), way))


def _written(move: Move) -> str:
    if isinstance(move, Start):
        return "start"
    place = f"{move.cell.x},{move.cell.y}"
    return f"remove {place}" if isinstance(move, Remove) else f"{place},{move.direction}"


_WAYS = ("north", "east", "south", "west", "up", "right", "down", "left")
_ARROWS = {word: _placing(Direction.parse(word)) for way in _WAYS for word in (way, way[0])}
_OTHER_MOVES = {"remove": Verb(2, lambda x, y: Remove(Cell(x, y))), "start": Verb(0, Start)}


def _rules(level: Level) -> str:
    goal = (
        f"This is Rockets, a puzzle on a board {level.width} tiles wide and {level.height} high. "
        "Place arrows on tiles so that, once Start is pressed, every mouse walks into a rocket. "
        f"A tile is [x, y], from [0, 0]: {COORDINATES}"
    )
    budget = counted(level.budget, "arrow")
    if isinstance(level.arrows, Stock):
        budget = f"these arrows: {level.arrows}"
    rules = bullets(
        f"You may place at most {budget}. Any win counts, and one with the fewest is best.",
        "A tile takes one arrow, even the tile that a mouse or anything else starts on, but "
        f"{'rockets and holes take' if level.holes else 'a rocket takes'} none. "
        "Nothing can be changed after Start.",
        "Mice walk from the centre of one tile to the centre of the next. They pass through each "
        "other, and never stop unless walled in on all four sides.",
        "On each tile, the first one included, a mouse takes the direction of the arrow there, if "
        "any. It then goes straight if no wall is in the way, else to its own right, else to its "
        "own left, else back.",
        "A wall blocks both ways. The border is a wall"
        + (", except at gaps: who leaves by a gap enters at the far side." if level.gaps else "."),
        "A mouse that reaches a rocket is saved. A rocket holds any number.",
        level.holes and "If a mouse reaches a hole, the level is lost.",
        *(_cat_rules(level) if level.cats else ()),
        "The level is won once the last mouse is saved, and lost if one would walk for ever.",
    )
    return f"{goal}\n\nRules:\n{rules}"


def _cat_rules(level: Level) -> list[str]:
    in_rocket = "vanishes, and does no harm."
    if level.rules == "arcade":
        in_rocket = "loses the level, even on the tick that the last mouse is saved."
    return [
        "Cats walk, turn and obey arrows as mice do, but more slowly. All set off at tick 0, and a "
        f"step of one tile takes a mouse {MOUSE_TICKS} ticks and a cat {CAT_TICKS}.",
        "If, on any tick after 0, a cat is less than a third of a tile from a mouse, it eats the "
        "mouse and the level is lost. This also holds between tiles, and on the tick that either "
        "arrives on a rocket" + (" or a hole." if level.holes else "."),
        "A cat that comes to an arrow pointing straight against its heading hits it, and still "
        "obeys it. After its second hit an arrow disappears, at the end of that tick.",
        f"A cat that reaches a rocket {in_rocket}",
        *(["A cat that reaches a hole vanishes."] if level.holes else []),
    ]


def _board(level: Level, arrows: Sequence[Arrow] = ()) -> str:
    lines = formats.draw(level, arrows).splitlines()[-2 * level.height - 1 :]
    span = lines[0].index("+", 1) - 1
    top = "y\\x " + "".join(f" {x:^{span}}" for x in range(level.width)).rstrip()
    rows = [f"{n // 2 if n % 2 else '':>3} {line}" for n, line in enumerate(lines)]
    legend = [
        "M is a mouse" + (" and C a cat" if level.cats else "") + ", followed by its heading",
        "^ is north, > east, v south and < west",
        *(["a heading alone is an arrow"] if arrows else []),
        "R is a rocket",
        *(["O is a hole"] if level.holes else []),
        ". is an empty tile",
        "| and --- are walls",
        *(["a break in the border is a gap"] if level.gaps else []),
    ]
    gaps = [f"column {x}" if side is NORTH else f"row {y}" for (x, y), side in level.gaps]
    lists = [
        listing("Mice, with their headings", [f"{cell} {way}" for cell, way in level.mice]),
        listing("Cats, with their headings", [f"{cell} {way}" for cell, way in level.cats]),
        listing("Rockets", level.rockets),
        listing("Holes", level.holes),
        listing("Inner walls, as a tile and its side", [f"{at} {way}" for at, way in level.walls]),
        listing("Gaps, at both ends of", gaps),
    ]
    return "\n".join(["Board:", top, *rows, f"Legend: {'; '.join(legend)}.", "", *lists])


def _outcome(run: Replay) -> Outcome:
    return Outcome(run.won, run.reason, lambda: _progress(run))


def _progress(run: Replay) -> float:
    """The share saved of the mice that are not saved with no arrows."""
    count, anyway = saved(run), saved(replay(run.level))
    return (count - anyway) / (len(run.level.mice) - anyway) if count > anyway else 0.0


def _is_optimal(level: Level, arrows: Sequence[Arrow]) -> bool | None:
    return _takes_at_least(level, len(arrows)) if arrows else True


@lru_cache(maxsize=4096)
def _takes_at_least(level: Level, count: int) -> bool | None:
    from gridproof.rockets.solve.fast import solve_level

    limits = {"budget": count - 1, "depth_cap": count, "work_limit": _TIMEOUT_MS * WORK_PER_MS}
    task, _ = solve_level(level, (), 1, (), **limits)
    return {KEPT: False, UNSOLVABLE: True}.get(int(task["status"]))


class Arrows(Question):
    phrases = Phrases(_ARROWS, _written, _FILLERS | {"start"})
    write = staticmethod(formats.write)
    is_optimal = staticmethod(_is_optimal)
    reasoning = staticmethod(worked_solution)

    def read(self, document: Document) -> Level:
        return formats.read(document).level

    def prompt(self, subject: Level) -> str:
        return (
            f"{_rules(subject)}\n\n{_board(subject)}\n\n"
            "End your reply with your arrows between answer tags, each as x,y,direction and "
            "parted by semicolons, or with the word none there for no arrows. The form is:\n"
            "<answer>2,0,south; 4,1,west</answer>"
        )

    def picture(self, level: Level) -> Picture:
        return picture(level)

    def play(self, subject: Level, moves: Sequence[Arrow]) -> Outcome:
        try:
            # One arrow past the budget is enough to be refused.
            return _outcome(replay(subject, moves[: subject.budget + 1]))
        except LevelError as error:
            raise IllegalMoveError(str(error).partition(": ")[2]) from None

    def answer(self, subject: Level, solution: Sequence[Arrow]) -> Sequence[Arrow]:
        return solution


class RocketsWords(Words):
    kinds = (Level,)
    phrases = Phrases(_ARROWS | _OTHER_MOVES, _written, _FILLERS)
    question = Arrows()

    def rules(self, level: Level) -> str:
        moves = bullets(
            "x,y,direction places an arrow, as in 2,0,south.",
            "remove x,y takes an arrow back.",
            "start presses Start, which you can do only once.",
        )
        return f"{_rules(level)}\n\nMoves:\n{moves}"

    def show(self, state: State) -> str:
        left = state.stock_left if isinstance(state.level.arrows, Stock) else state.arrows_left
        placed = listing("Arrows placed", state.arrows)
        return f"{_board(state.level, state.arrows)}\n{placed}\nArrows left: {left}"

    def outcome(self, state: State) -> Outcome:
        return _outcome(state.result) if state.result else Outcome(False, "Start was not pressed.")

    def turns(self, level: Level) -> int:
        return 2 * level.budget + 5

    def is_optimal(self, state: State) -> bool | None:
        return _is_optimal(state.level, state.arrows)


WORDS = RocketsWords()
