"""The parts of Dungeon that every command needs. `game.py` adds the optional ones."""

from collections.abc import Sequence

from gridproof.contracts.game import Game
from gridproof.contracts.rules import Rules, Shown
from gridproof.contracts.source import Source, Versions
from gridproof.core.documents import Document, header
from gridproof.core.errors import counted
from gridproof.core.puzzle import Report
from gridproof.dungeon import rules, views
from gridproof.dungeon.build import rows
from gridproof.dungeon.build.builder import BoardBuilder
from gridproof.dungeon.formats import documents as formats
from gridproof.dungeon.formats import drawing, picture
from gridproof.dungeon.level import FIRST_STEPS, Level
from gridproof.dungeon.moves import Move, write_move
from gridproof.dungeon.settings import (
    DIFFICULTIES,
    OPTIONS,
    PRESETS,
    Settings,
    from_options,
)
from gridproof.dungeon.solve import hints, solver
from gridproof.dungeon.state import State
from gridproof.dungeon.upgrades import DungeonUpgrades


class DungeonRules(Rules[Level, State, Move]):
    read = staticmethod(formats.read)
    write = staticmethod(formats.write)
    start = staticmethod(rules.start)
    legal_moves = staticmethod(rules.legal_moves)
    apply = staticmethod(rules.apply)
    view = staticmethod(views.view)
    draw = staticmethod(drawing.draw)
    scene = staticmethod(picture.picture_of_state)
    picture = staticmethod(picture.picture)

    def unspoiled(self, level: Level) -> Shown:
        state = rules.start(level)
        document = header("dungeon") | views.view(state)
        return Shown(drawing.draw_start(level), picture.picture_of_state(state), document)

    def size(self, level: Level) -> str:
        return counted(len(level.deck), "tile")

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
        }
        if trace:
            fields["trace"] = [
                {"move": write_move(move), "events": [views.write_event(e) for e in events]}
                for move, events in zip(result.moves, result.events_by_move, strict=True)
            ]
        oil = "" if end.oil is None else f", with {end.oil} of {level.oil} oil left"
        return Report(result.won, f"{result.outcome} in turn {end.turn}{oil}", fields)


class DungeonSource(Source[Settings]):
    options = OPTIONS
    presets = PRESETS
    settings = staticmethod(from_options)
    describe = staticmethod(Settings.describe)
    labels = DIFFICULTIES
    digest = staticmethod(rows.digest)

    def solve(self, level: Level, timeout_ms: int) -> Report:
        plan = solver.Solver(timeout_ms).solve(level)
        moves = None if plan.solution is None else [write_move(move) for move in plan.solution]
        fields = {"status": plan.status, "solution": moves, "par": plan.par, "turns": plan.turns}
        text = f"solved in {plan.turns} turns, par {plan.par}"
        if not plan.solved:
            text = "gave up: neither the hints nor the planner won, though there may be a win"
        elif not plan.fair:
            text += ", by the planner, which sees the deck; the hints lose this level"
        return Report(plan.solved, text, fields | {"work": plan.work, "fair": plan.fair})

    def advise(self, document: Document) -> Report:
        advice = hints.hint(rules.start(formats.read(document).level))
        return Report(True, advice.text, advice.fields | {"explanation": advice.text})

    def warm_up(self) -> None:
        solver.Planner().solve(BoardBuilder(Settings(scenario=FIRST_STEPS)).deal(0))

    def versions(self, settings: Settings) -> Versions:
        return Versions(builder=settings.builder, solver=solver.VERSION)


BASE = Game(
    "dungeon",
    "Explore a dungeon that grows tile by tile.",
    DungeonRules(),
    DungeonSource(),
    rows.DungeonRows(),
    upgrades=DungeonUpgrades(),
)
