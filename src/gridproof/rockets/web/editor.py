"""The routes of the editor, and the limits on the solver's work."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, Field

from gridproof import rockets
from gridproof.contracts.playable import Route, Strict, Upload
from gridproof.core.documents import Document
from gridproof.core.errors import IllegalMoveError, LevelError, counted
from gridproof.rockets.constants import MAX_ARROWS
from gridproof.rockets.formats.document import write_directed

SOLVER = rockets.BFSSolver(MAX_ARROWS, timeout_ms=1000)
_SECOND_OPINION = replace(SOLVER, timeout_ms=200)
MAX_SPRITES = 256
MAX_SPRITES_TIMES_TILES = 2**15


class RocketsDraft(Strict):
    level: dict[str, Any]


class RocketsPuzzle(RocketsDraft):
    solution: list[list[int | str]] | None = Field(None, description="The author's own.")


class RocketsVerdict(BaseModel):
    status: Literal["solved", "unsolvable", "gave_up", "incomplete"]
    text: str
    solution: list[list[int | str]] | None
    drawing: str | None


def playable_level(document: Document) -> rockets.Level:
    """A run is traced in Python and sent whole, and its length grows with the board."""
    level = rockets.read(document).level
    most = min(MAX_SPRITES, MAX_SPRITES_TIMES_TILES // len(level.cells))
    if len(level.mice) + len(level.cats) > most:
        raise LevelError(
            f"in the browser a {level.width}x{level.height} board may have at most {most} mice"
            " and cats together"
        )
    return level


def winning(level: rockets.Level, arrows: Iterable[Any] | None) -> tuple[rockets.Arrow, ...] | None:
    """The solution that came with a level, if it wins. An edit may have spoilt it."""
    try:
        result = None if arrows is None else rockets.replay(level, arrows)
    except (IllegalMoveError, LevelError):
        return None
    return result.arrows if result and result.won else None


def read(document: Document) -> Document:
    """A level file in any format, as a document for the editor, and apart from it any solution."""
    stored = {"solution": document["solution"]} if "solution" in document else {}
    return {"level": rockets.write(playable_level(document)), **stored}


def check(draft: RocketsPuzzle) -> Document:
    """Whether a draft can be won, and with how few arrows. An unfinished one is no error."""
    try:
        level = playable_level(draft.level)
    except LevelError as error:
        cause = str(error).removeprefix("mice: ")
        text = f"{cause[:1].upper()}{cause[1:]}."
        return {"status": "incomplete", "text": text, "solution": None, "drawing": None}
    result = SOLVER.solve(level)
    if result.status == "gave_up" and (stored := winning(level, draft.solution)) is not None:
        result = replace(result, solution=stored)
    return {
        "status": result.status,
        "text": _explain(level, result),
        "solution": None if result.solution is None else write_directed(result.solution),
        "drawing": rockets.draw(level, result.solution),
    }


def _explain(level: rockets.Level, result: rockets.Result) -> str:
    if result.solution == ():
        return "Solvable with no arrow at all."
    if result.solution is not None:
        fewer = ", and no fewer" if result.solved else ", and perhaps with fewer"
        return f"Solvable with {counted(len(result.solution), 'arrow')}{fewer}."
    if result.status == "gave_up":
        return "Too hard to decide here. Export it, and `gridproof solve` can search for longer."
    if not level.rockets:
        return "Not solvable without a rocket."
    unlimited = _SECOND_OPINION.solve(replace(level, arrows=MAX_ARROWS))
    if unlimited.status == "unsolvable":
        return "Not solvable, however many arrows there are."
    if unlimited.solution is None:
        return "Not solvable with these arrows."
    needed = counted(len(unlimited.solution), "arrow")
    stock = "" if isinstance(level.arrows, int) else f": {rockets.Stock.of(unlimited.solution)}"
    return f"Not solvable with these arrows. It takes {needed}{stock}."


ROUTES = (
    Route("/read", read, Upload, RocketsPuzzle),
    Route("/check", check, RocketsPuzzle, RocketsVerdict),
)
