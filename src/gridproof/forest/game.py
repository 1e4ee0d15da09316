"""Forest as the shared pipeline sees it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from gridproof.core import game
from gridproof.core.documents import Document
from gridproof.core.game import Block, Column, Pace, Puzzle, Report, Row, Versions
from gridproof.core.options import Option, Options, Preset
from gridproof.core.picture import Picture
from gridproof.core.source import Source
from gridproof.forest import formats, hints, identity, position, proof, reports, rows, rules
from gridproof.forest.formats import documents
from gridproof.forest.level import Level
from gridproof.forest.moves import Event, Move
from gridproof.forest.picture import draw, picture
from gridproof.forest.rules import State
from gridproof.forest.settings import OPTIONS, PRESETS, Settings, from_options, to_options
from gridproof.forest.solver import Solver, tier_of


class Forest:
    name = "forest"
    options: tuple[Option, ...] = OPTIONS
    presets: Mapping[str, Preset] = PRESETS
    label_column = "label"
    labels: tuple[str, ...] = rows.LABELS
    csv_columns: tuple[str, ...] = game.PLAIN_CSV
    releases_gil = True
    pack_options: Options = MappingProxyType({})
    difficulty_columns: tuple[str, ...] = ("tier", "tier3_steps", "tier2_steps", "length")
    variety_columns: tuple[str, ...] = ("level_number", "tier", "tier2_steps", "opening")

    def read(self, document: Document) -> Puzzle[Level, Move]:
        return documents.read(document)

    def write(self, level: Level, solution: Sequence[Move] | None = None) -> Document:
        return documents.write(level, solution)

    def convert(self, source: Source) -> list[Document] | None:
        return formats.convert(source)

    def digest(self, level: Level) -> int:
        return identity.digest(level)

    def size(self, level: Level) -> str:
        return f"{level.width}x{level.height}"

    def draw(self, level: Level, solution: Sequence[Move] | None) -> str:
        return draw(level, solution)

    def picture(self, level: Level, solution: Sequence[Move] | None) -> Picture:
        return picture(level, solution)

    def solve(self, level: Level, timeout_ms: int) -> Report:
        return reports.solved(level, Solver(timeout_ms).solve(level))

    def replay(self, level: Level, solution: Sequence[Move], trace: bool = False) -> Report:
        return reports.replayed(solution, rules.replay(level, solution), trace)

    def advise(self, document: Document) -> Report:
        if "view" in document:
            return reports.advice(documents.read_position(document))
        return reports.advice(position.position_of(rules.start(self.read(document).level).forest))

    def warm_up(self) -> None:
        Solver().solve(Level(["S"]))

    def start(self, level: Level) -> State:
        return rules.start(level)

    def legal_moves(self, state: State) -> Sequence[Move]:
        return rules.legal_moves(state)

    def apply(self, state: State, move: Move) -> tuple[State, Sequence[Event]]:
        return rules.apply(state, move)

    def view(self, state: State) -> Document:
        return position.view(state)

    def hint(self, state: State) -> game.Hint[Move]:
        advice = hints.hint(state)
        return game.Hint(advice.move, advice.explanation, hints.write_hint(advice))

    def settings(self, *layers: Options) -> Settings:
        return from_options(*layers)

    def describe(self, settings: Settings) -> Document:
        return to_options(settings)

    def versions(self, settings: Settings) -> Versions:
        return Versions(builder=settings.builder, rules=1, solver=1)

    def pace(self, settings: Settings) -> Pace:
        return rows.pace(settings)

    def columns(self, settings: Settings | None) -> tuple[Column, ...]:
        return rows.COLUMNS

    def check_csv(self, settings: Settings) -> None:
        """A CSV row holds its whole level, so any settings will do."""

    def reachable(self, settings: Settings, column: str) -> Sequence[Any] | None:
        return rows.reachable(settings, column)

    def build_block(self, settings: Settings, first_seed: int, count: int) -> Block:
        return rows.build_block(settings, first_seed, count)

    def row_document(self, row: Row) -> Document:
        return game.embedded_document(row)

    def check_row(
        self, row: Row, puzzle: Puzzle[Level, Move], settings: Settings | None
    ) -> Iterable[str]:
        return rows.check_row(row, puzzle, settings)

    def is_minimal(self, puzzle: Puzzle[Level, Move], row: Row) -> bool | None:
        tier = tier_of(puzzle.solution or ())
        return tier == 1 or not proof.is_solved_by(puzzle.level, tier - 1)


GAME: game.Game[Settings, Level, State, Move] = Forest()
