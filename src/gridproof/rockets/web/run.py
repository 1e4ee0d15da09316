"""A puzzle in play. Start only tries the arrows out, so a loss costs nothing and ends nothing."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from gridproof import rockets
from gridproof.contracts.playable import DAILY, Strict
from gridproof.core.documents import Document
from gridproof.core.errors import IllegalMoveError
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.core.puzzle import Hint
from gridproof.rockets import Arrow, play
from gridproof.rockets.constants import MAX_SIDE
from gridproof.rockets.formats.document import write_directed
from gridproof.rockets.rules import objection

SAVE_VERSION = 4

Coordinate = Annotated[int, Field(ge=0, lt=MAX_SIDE)]


class RocketsTileMove(Strict):
    """`turn` gives a tile its next arrow clockwise from north, and after the last one none."""

    kind: Literal["turn", "remove"]
    x: Coordinate
    y: Coordinate


class RocketsPlace(Strict):
    """Takes the place of any arrow on that tile."""

    kind: Literal["place"]
    x: Coordinate
    y: Coordinate
    direction: Literal["north", "east", "south", "west"]


class RocketsCommand(Strict):
    """`start` answers with a trace. `solution` puts the known one on the board.

    `restore` brings back the arrows that `clear` has just taken.
    """

    kind: Literal["start", "clear", "restore", "solution"]


Move = RocketsTileMove | RocketsPlace | RocketsCommand


class Marks(NamedTuple):
    """The stars of a win."""

    won: bool
    fewest: bool
    unaided: bool


class Win(NamedTuple):
    arrows: int
    marks: Marks


@dataclass(frozen=True)
class Run:
    mode: str
    seed: int
    number: int
    level: rockets.Level
    solution: tuple[Arrow, ...] | None
    """The solver's, or where it gave up, one that came with the level and wins."""
    is_unsolvable: bool = False
    arrows: tuple[Arrow, ...] = ()
    cleared: tuple[Arrow, ...] = ()
    """Those last taken back all at once."""
    is_helped: bool = False
    best: Win | None = None
    pool: int = 0
    """Of designed levels, or 0 if the level is from none."""
    idea: str = ""
    is_shortest: bool = True
    """Whether it is proved that no solution is shorter than `solution`."""

    @property
    def fewest(self) -> int | None:
        return len(self.solution) if self.solution is not None and self.is_shortest else None

    @property
    def is_unaided(self) -> bool:
        """Whether a win would now earn the star for using no help."""
        return not (self.is_helped or self.is_settled)

    @property
    def is_settled(self) -> bool:
        """A daily puzzle's first win is its result, and every later try is a replay."""
        return self.mode == DAILY and self.best is not None

    def without(self, cell: Cell) -> tuple[Arrow, ...]:
        return tuple(arrow for arrow in self.arrows if arrow.cell != cell)

    def choices(self, cell: Cell) -> list[Direction]:
        """The arrows that a tile can take, in place of any that it has."""
        others = self.without(cell)
        return [way for way in DIRECTIONS if not objection(self.level, others, Arrow(cell, way))]


def edited(run: Run, move: Move) -> Run:
    """The run after any move but `start`."""
    if isinstance(move, RocketsCommand):
        return {"clear": _cleared, "restore": _restored, "solution": _revealed}[move.kind](run)
    cell = Cell(move.x, move.y)
    if move.x >= run.level.width or move.y >= run.level.height:
        raise IllegalMoveError(f"{cell} is off the board")
    if isinstance(move, RocketsPlace):
        return _placed(run, Arrow(cell, Direction.parse(move.direction)))
    present = dict(run.arrows).get(cell)
    if present is None:
        if move.kind == "remove":
            raise IllegalMoveError(f"there is no arrow at {cell}")
        return _placed(run, Arrow(cell, next(iter(run.choices(cell)), Direction.NORTH)))
    later = [way for way in run.choices(cell) if way > present]
    if move.kind == "turn" and later:
        return _placed(run, Arrow(cell, later[0]))
    return replace(run, arrows=run.without(cell))


def tried(run: Run) -> tuple[Run, rockets.Replay, Marks | None]:
    """Press Start. The marks are those of this try, if it won."""
    result = rockets.replay(run.level, run.arrows)
    if not result.won:
        return run, result, None
    is_fewest = run.fewest is not None and len(run.arrows) <= run.fewest
    win = Win(len(run.arrows), Marks(True, is_fewest, run.is_unaided))
    if run.is_settled:
        return run, result, win.marks
    best = max(run.best or win, win, key=lambda one: (sum(one.marks), -one.arrows))
    return replace(run, best=best), result, win.marks


def hint_towards(solution: tuple[Arrow, ...], placed: tuple[Arrow, ...]) -> Hint[play.Move]:
    """For a level that the solver gives up on. `views.advice` puts a move into words."""
    if strays := [arrow for arrow in placed if arrow not in solution]:
        return Hint(rockets.Remove(strays[-1].cell), "", {"proved": False})
    missing = [arrow for arrow in solution if arrow not in placed]
    if not missing:
        return Hint(rockets.Start(), "These arrows win. Press Start.")
    return Hint(missing[0], "", {"arrows_needed": len(missing)})


def save(run: Run) -> Document:
    return {
        "version": SAVE_VERSION,
        "mode": run.mode,
        "seed": run.seed,
        "number": run.number,
        "puzzle": rockets.write(run.level, run.solution),
        "shortest": run.is_shortest,
        "unsolvable": run.is_unsolvable,
        "arrows": write_directed(run.arrows),
        "cleared": write_directed(run.cleared),
        "helped": run.is_helped,
        "pool": run.pool,
        "idea": run.idea,
        "best": run.best and {"arrows": run.best.arrows, "marks": run.best.marks._asdict()},
    }


def load(saved: Document) -> Run:
    puzzle, best = rockets.read(saved["puzzle"]), saved["best"]
    return Run(
        mode=saved["mode"],
        seed=saved["seed"],
        number=saved["number"],
        level=puzzle.level,
        solution=puzzle.solution,
        is_unsolvable=saved["unsolvable"],
        arrows=puzzle.level.read_arrows("arrows", saved["arrows"]),
        cleared=puzzle.level.read_arrows("cleared", saved["cleared"]),
        is_helped=saved["helped"],
        best=best and Win(best["arrows"], Marks(**best["marks"])),
        pool=saved["pool"],
        idea=saved["idea"],
        is_shortest=saved["shortest"],
    )


def _placed(run: Run, arrow: Arrow) -> Run:
    others = run.without(arrow.cell)
    if (reason := objection(run.level, others, arrow)) is not None:
        raise IllegalMoveError(f"that arrow cannot be placed: {reason}")
    return replace(run, arrows=(*others, arrow), cleared=())


def _cleared(run: Run) -> Run:
    return replace(run, arrows=(), cleared=run.arrows or run.cleared)


def _restored(run: Run) -> Run:
    if run.arrows or not run.cleared:
        raise IllegalMoveError("no arrows have just been taken back")
    return replace(run, arrows=run.cleared, cleared=())


def _revealed(run: Run) -> Run:
    if run.solution is None:
        raise IllegalMoveError("the solver knows no solution to this level")
    return replace(run, arrows=run.solution, cleared=(), is_helped=True)
