"""Rockets for language models: all the arrows in one reply, or one move after another."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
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
from gridproof.rockets.learning.reasoning import ending, saved, worked_solution
from gridproof.rockets.level import Arrow, Level, Stock
from gridproof.rockets.play import Move, Remove, State
from gridproof.rockets.rules import Replay, Start, replay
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
_ARROWS["v"] = _ARROWS["south"]
_RUNGS = (("4x4", 1, 0), ("5x5", 2, 1), ("7x6", 3, 1), ("9x7", 5, 2), ("12x9", 8, 2))
"""The size, and the most mice and cats, of a curriculum's levels of one arrow, two, and so on."""
_OTHER_MOVES = {"remove": Verb(2, lambda x, y: Remove(Cell(x, y))), "start": Verb(0, Start)}


def _rules(level: Level) -> str:
    budget = level.arrows if isinstance(level.arrows, Stock) else counted(level.budget, "arrow")
    goal = (
        f"Rockets: on a board {level.width} wide and {level.height} high, place arrows so that "
        f"every mouse walks into a rocket. Tiles are x,y from 0; {COORDINATES}"
    )
    rules = bullets(
        f"Place at most {budget} before the run; fewer is better. One to a tile, even under a "
        f"{'mouse or cat' if level.cats else 'mouse'}, but none on a rocket"
        + (" or hole." if level.holes else "."),
        "On each tile, the first too, a mouse takes the direction of any arrow. It then goes "
        "straight if no wall blocks it, else to its right, else its left, else back, else stays.",
        "Walls block both ways. The border is a wall"
        + (", but a step through a gap leads to the far side." if level.gaps else "."),
        "Mice pass through each other, and a rocket holds any number. You win when the last is in "
        f"one, and lose if one {'reaches a hole or ' * bool(level.holes)}walks for ever.",
        *(_cat_rules(level) if level.cats else ()),
    )
    return f"{goal}\n{rules}"


def _cat_rules(level: Level) -> list[str]:
    vanishes = " or ".join(["rocket"] * (level.rules != "arcade") + ["hole"] * bool(level.holes))
    return [
        f"Cats move likewise. From tick 0, a step takes a mouse {MOUSE_TICKS} ticks and a cat "
        f"{CAT_TICKS}. You lose if on any later tick, even mid-step or as one of them leaves the "
        "board, a cat is under a third of a tile from a mouse in a straight line.",
        "A cat that meets an arrow head-on obeys it, but the second such hit, by any cats, "
        "removes it after that tick.",
        f"A cat vanishes in a {vanishes}." * bool(vanishes),
        "You lose if a cat enters a rocket, even on the winning tick." * (level.rules == "arcade"),
    ]


def _board(level: Level) -> str:
    def places(cells: Iterable[Cell]) -> list[str]:
        return [f"{x},{y}" for x, y in cells]

    lists = {
        "Mice": [f"{x},{y},{way}" for (x, y), way in level.mice],
        "Cats": [f"{x},{y},{way}" for (x, y), way in level.cats],
        "Rockets": places(level.rockets),
        "Holes": places(level.holes),
        **{
            f"Tiles with a wall on their {side} side": places(
                cell for cell, way in level.walls if way is side
            )
            for side in (Direction.EAST, Direction.SOUTH)
        },
        "Gaps at both ends of": [
            f"column {x}" if side is Direction.NORTH else f"row {y}" for (x, y), side in level.gaps
        ],
    }
    return "\n".join(listing(heading, items) for heading, items in lists.items() if items)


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
            "End your reply with your arrows, as <answer>x,y,direction; x,y,direction</answer>"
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
    shows_changes = True
    ladder = tuple(
        {"size": size, "mice": f"1-{mice}", "cats": f"0-{cats}", "holes": f"0-{2 * mice}"}
        | {"walls": f"2-{4 * arrows}", "rockets": "1-2", "arrows": arrows, "min_arrows": arrows}
        | {"no_freebies": True}
        for arrows, (size, mice, cats) in enumerate(_RUNGS, start=1)
    )
    version = 2

    def rules(self, level: Level) -> str:
        moves = bullets(
            "x,y,direction places an arrow, and remove x,y takes one back.",
            "start runs the board, and ends your reply. If that loses, you are told how, and you "
            "may change the arrows and start again.",
        )
        return f"{_rules(level)}\n\nMoves:\n{moves}\n\n{_board(level)}"

    def show(self, state: State) -> str:
        left = state.stock_left if isinstance(state.level.arrows, Stock) else state.arrows_left
        return f"{listing('Arrows placed', [*map(_written, state.arrows)])}\nArrows left: {left}"

    def again(self, state: State) -> tuple[State, str] | None:
        if state.result is None or state.result.won:
            return None
        return State(state.level, state.arrows), ending(state.result)

    def outcome(self, state: State) -> Outcome:
        return _outcome(state.result) if state.result else Outcome(False, "Start was not pressed.")

    def turns(self, level: Level) -> int:
        return 2 * level.budget + 5

    def is_optimal(self, state: State) -> bool | None:
        return _is_optimal(state.level, state.arrows)


WORDS = RocketsWords()
