"""Rockets as the rest of Gridproof sees it: the `Game` protocol of `core/game.py`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gridproof.core.documents import Document
from gridproof.core.errors import IllegalMoveError, counted
from gridproof.core.game import Block, Column, Game, Puzzle, Report, Row, Versions
from gridproof.core.options import Option, Options, Preset
from gridproof.core.picture import Picture
from gridproof.rockets import formats, options, play, rows, symmetry, views
from gridproof.rockets.difficulty import LABELS
from gridproof.rockets.formats.document import write_directed, write_event, write_trace
from gridproof.rockets.level import Arrow, Level
from gridproof.rockets.picture import picture
from gridproof.rockets.play import Move, State
from gridproof.rockets.rules import RULES_VERSION, replay
from gridproof.rockets.settings import Settings
from gridproof.rockets.solver import SOLVER_VERSION, BFSSolver


class Rockets:
    name = "rockets"
    label_column = "difficulty_label"
    labels: tuple[str, ...] = LABELS
    csv_columns: tuple[str, ...] = rows.CSV_COLUMNS
    releases_gil = True
    pack_options: Options = options.PACK_OPTIONS
    presets: Mapping[str, Preset] = options.PRESETS
    difficulty_columns: tuple[str, ...] = ("length", "difficulty_score", "work")
    variety_columns: tuple[str, ...] = ("board_w", "board_h", "num_mice", "num_cats", "num_holes")

    convert = staticmethod(formats.convert)
    digest = staticmethod(symmetry.digest)
    start = staticmethod(play.start)
    view = staticmethod(views.view)
    hint = staticmethod(views.hint)
    legal_moves = staticmethod(play.legal_moves)
    apply = staticmethod(play.apply)
    settings = staticmethod(options.read_settings)
    describe = staticmethod(options.describe)
    check_csv = staticmethod(options.check_csv)
    pace = staticmethod(rows.pace)
    reachable = staticmethod(rows.reachable)
    row_document = staticmethod(rows.row_document)
    options: tuple[Option, ...] = options.OPTIONS

    def read(self, document: Document) -> Puzzle[Level, Move]:
        puzzle = formats.read(document)
        return Puzzle(puzzle.level, puzzle.solution)

    def write(self, level: Level, solution: Sequence[Move] | None = None) -> Document:
        return formats.write(level, None if solution is None else _arrows(solution))

    def size(self, level: Level) -> str:
        return f"{level.width}x{level.height}"

    def draw(self, level: Level, solution: Sequence[Move] | None) -> str:
        return formats.draw(level, None if solution is None else _arrows(solution))

    def picture(self, level: Level, solution: Sequence[Move] | None) -> Picture:
        return picture(level, None if solution is None else _arrows(solution))

    def solve(self, level: Level, timeout_ms: int) -> Report:
        result = BFSSolver(level.budget, timeout_ms).solve(level)
        arrows = result.solution
        if arrows is not None:
            text = f"solved with {counted(len(arrows), 'arrow')}"
            text += ": " + ", ".join(map(str, arrows)) if arrows else ""
        elif result.status == "unsolvable":
            text = f"unsolvable: nothing within the budget of {counted(level.budget, 'arrow')} wins"
        else:
            text = f"gave up after {timeout_ms:,} ms of work; a larger --timeout-ms may decide it"
        fields = {
            "status": result.status,
            "solution": None if arrows is None else write_directed(arrows),
            "solution_actions": result.solution_actions,
            "length": result.length,
            "work": result.work,
        }
        return Report(result.solved, text, fields)

    def replay(self, level: Level, solution: Sequence[Move], trace: bool = False) -> Report:
        run = replay(level, _arrows(solution))
        fields: Document = {"outcome": run.outcome, "tick": run.tick}
        if run.cause is not None:
            fields["cause"] = write_event(run.cause)
        if trace:
            fields["trace"] = write_trace(run)
        return Report(run.won, f"{run.outcome} at tick {run.tick}. {run.reason}", fields)

    def advise(self, document: Document) -> Report:
        hint = self.hint(State(formats.read(document).level))
        arrow = write_directed([hint.move])[0] if isinstance(hint.move, Arrow) else None
        fields = {"arrow": arrow, **hint.fields, "explanation": hint.text}
        return Report(hint.move is not None, hint.text, fields)

    def warm_up(self) -> None:
        mice: Any = [(0, 0, "east")]
        BFSSolver().solve(Level(2, 2, mice))

    def versions(self, settings: Settings) -> Versions:
        return Versions(settings.builder, RULES_VERSION, SOLVER_VERSION)

    def columns(self, settings: Settings | None) -> tuple[Column, ...]:
        is_counted = settings is None or settings.all_solutions
        return rows.COLUMNS + rows.COUNT_COLUMNS if is_counted else rows.COLUMNS

    def build_block(self, settings: Settings, first_seed: int, count: int) -> Block:
        from gridproof.rockets.columns import build_block

        return build_block(settings, first_seed, count)

    def check_row(
        self, row: Row, puzzle: Puzzle[Level, Move], settings: Settings | None
    ) -> Iterable[str]:
        return rows.check_row(row, puzzle.level, _arrows(puzzle.solution or ()), settings)

    def is_minimal(self, puzzle: Puzzle[Level, Move], row: Row) -> bool | None:
        return rows.is_minimal(puzzle.level, _arrows(puzzle.solution or ()))


def _arrows(solution: Sequence[Move]) -> list[Arrow]:
    """A solution is its arrows. Start is implied, and may be left at the end."""
    moves = solution[:-1] if solution and solution[-1] == play.Start() else solution
    arrows = [move for move in moves if isinstance(move, Arrow)]
    if len(arrows) < len(moves):
        raise IllegalMoveError("a solution holds only the arrows to place")
    return arrows


GAME: Game[Settings, Level, State, Move] = Rockets()
