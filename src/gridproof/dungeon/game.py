"""Dungeon as the shared pipeline sees it."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from gridproof.core.documents import Document
from gridproof.core.errors import SettingsError, counted
from gridproof.core.game import (
    PLAIN_CSV,
    Column,
    Game,
    Pace,
    Puzzle,
    Report,
    Row,
    Versions,
    embedded_document,
)
from gridproof.core.options import Option, Options, Preset, flag
from gridproof.core.source import Source
from gridproof.dungeon import drawing, formats, hints, picture, rows, rules, solver, views
from gridproof.dungeon.builder import PATIENCE, BoardBuilder
from gridproof.dungeon.level import FIRST_STEPS, Level
from gridproof.dungeon.moves import Move, write_move
from gridproof.dungeon.settings import DIFFICULTIES, Settings
from gridproof.dungeon.state import State

RULES_VERSION = 1


class Dungeon:
    """Satisfies `core.game.Game`."""

    name = "dungeon"
    options: tuple[Option, ...] = (
        Option("scenario", "expedition (the default) or first-steps.", "NAME"),
        Option("heroes", "1 to 5, a range, or names like quinn,orrin. Default 1.", "N"),
        Option("tiles", "Tiles in an expedition's deck, 12 to 40. Default 12.", "N"),
        Option("difficulty", "easy, normal (the default), hard, or a list like easy,hard.", "NAME"),
        Option("builder", "The builder's version. Only 1 exists.", "N"),
    )
    presets: Mapping[str, Preset] = {
        "mixed": Preset(
            "Every party size and difficulty, with 12 to 20 tiles.",
            {"heroes": "1-5", "tiles": "12-20", "difficulty": ",".join(DIFFICULTIES)},
        ),
    }
    label_column = "label"
    labels: tuple[str, ...] = DIFFICULTIES
    csv_columns: tuple[str, ...] = PLAIN_CSV
    releases_gil = False  # every plan is replayed by the readable rules
    pack_options: Options = MappingProxyType(
        {"tiles": "12-16", "difficulty": ",".join(DIFFICULTIES)}
    )
    difficulty_columns: tuple[str, ...] = ("label", "pressure", "par")
    variety_columns: tuple[str, ...] = ("party_size", "deck_size", "par")

    read = staticmethod(formats.read)
    write = staticmethod(formats.write)
    digest = staticmethod(rows.digest)
    draw = staticmethod(drawing.draw)
    picture = staticmethod(picture.picture)
    start = staticmethod(rules.start)
    legal_moves = staticmethod(rules.legal_moves)
    apply = staticmethod(rules.apply)
    view = staticmethod(views.view)
    hint = staticmethod(hints.hint)
    build_block = staticmethod(rows.build_block)
    row_document = staticmethod(embedded_document)

    def convert(self, source: Source) -> list[Document] | None:
        return None

    def size(self, level: Level) -> str:
        return counted(len(level.deck), "tile")

    def solve(self, level: Level, timeout_ms: int) -> Report:
        plan = solver.Planner(timeout_ms).solve(level)
        moves = None if plan.solution is None else [write_move(move) for move in plan.solution]
        fields = {"status": plan.status, "solution": moves, "par": plan.par, "turns": plan.turns}
        text = f"solved in {plan.turns} turns, par {plan.par}"
        if not plan.solved:
            text = "gave up: the planner found no win, though there may be one"
        return Report(plan.solved, text, fields | {"work": plan.work})

    def replay(self, level: Level, solution: Sequence[Move], trace: bool = False) -> Report:
        result = rules.replay(level, solution)
        end = result.state
        fields = {
            "outcome": result.outcome,
            **views.write_board(end.dungeon),
            "tile_deck": list(end.dungeon.tile_deck),
            "turn": end.turn,
            "spent": end.spent,
            "oil": end.oil,
            "carried": end.carried,
            "heroes": {hero.name: list(hero.square) for hero in end.heroes},
            "illegal_move": result.fault,
        }
        if trace:
            fields["trace"] = [
                {"move": write_move(move), "events": [views.write_event(e) for e in events]}
                for move, events in zip(solution, result.events, strict=False)
            ]
        oil = "" if end.oil is None else f", with {end.oil} of {level.oil} oil left"
        fault = f"; {result.fault}" if result.fault else ""
        return Report(result.won, f"{result.outcome} in turn {end.turn}{oil}{fault}", fields)

    def advise(self, document: Document) -> Report:
        advice = hints.hint(rules.start(formats.read(document).level))
        return Report(True, advice.text, advice.fields | {"explanation": advice.text})

    def warm_up(self) -> None:
        solver.Planner().solve(BoardBuilder(Settings(scenario=FIRST_STEPS)).deal(0))

    def settings(self, *layers: Options) -> Settings:
        chosen: dict[str, Any] = {}
        for layer in layers:
            if unknown := layer.keys() - {option.name for option in self.options}:
                raise SettingsError(f"dungeon has no setting {flag(min(unknown))}")
            # First steps has one party and one deck, so earlier layers' choices give way to it.
            if "scenario" in layer and Settings(scenario=layer["scenario"]).scenario == FIRST_STEPS:
                chosen.clear()
            chosen |= layer
        return Settings(**chosen)

    def describe(self, settings: Settings) -> Document:
        return settings.options()

    def versions(self, settings: Settings) -> Versions:
        return Versions(settings.builder, RULES_VERSION, solver.VERSION)

    def pace(self, settings: Settings) -> Pace:
        if settings.scenario == FIRST_STEPS:
            # The last of its 1,680 layouts takes about that many seeds to turn up.
            return Pace(32, 8000)
        return Pace(4 if settings.tiles.high <= 20 else 1, PATIENCE)

    def columns(self, settings: Settings | None) -> tuple[Column, ...]:
        return rows.COLUMNS

    def check_csv(self, settings: Settings) -> None:
        """The `level` column holds any dungeon."""

    def reachable(self, settings: Settings, column: str) -> Sequence[Any] | None:
        values: dict[str, Sequence[Any]] = {
            "label": settings.difficulties,
            "party_size": range(settings.heroes.low, settings.heroes.high + 1),
            "deck_size": range(settings.tiles.low, settings.tiles.high + 1),
        }
        return values.get(column)

    def check_row(
        self, row: Row, puzzle: Puzzle[Level, Move], settings: Settings | None
    ) -> Iterable[str]:
        return rows.check_row(row, puzzle, settings)

    def is_minimal(self, puzzle: Puzzle[Level, Move], row: Row) -> bool | None:
        return None


GAME: Game[Settings, Level, State, Move] = Dungeon()
