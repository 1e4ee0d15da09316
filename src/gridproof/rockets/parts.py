"""The parts of Rockets that every command needs. `game.py` adds the optional ones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gridproof.contracts.game import Game
from gridproof.contracts.rules import Rules
from gridproof.contracts.source import Source, Versions
from gridproof.core.documents import Document
from gridproof.core.drawing.picture import Picture
from gridproof.core.errors import counted
from gridproof.core.puzzle import Report
from gridproof.rockets import formats, play, symmetry, views
from gridproof.rockets.build.rows import RocketsRows
from gridproof.rockets.formats.document import read, write, write_directed, write_event, write_trace
from gridproof.rockets.formats.drawing import draw
from gridproof.rockets.formats.picture import picture
from gridproof.rockets.level import Arrow, Level
from gridproof.rockets.play import State
from gridproof.rockets.rules import RULES_VERSION, replay
from gridproof.rockets.settings import OPTIONS, PRESETS, SOLVER_VERSION, Settings, from_options
from gridproof.rockets.solve.difficulty import LABELS
from gridproof.rockets.solve.solver import BFSSolver
from gridproof.rockets.upgrades import RocketsUpgrades


class RocketsRules(Rules[Level, State, Any]):
    read = staticmethod(read)
    start = staticmethod(play.start)
    legal_moves = staticmethod(play.legal_moves)
    apply = staticmethod(play.apply)
    view = staticmethod(views.view)
    write = staticmethod(write)
    draw = staticmethod(draw)
    picture = staticmethod(picture)
    formats = formats.FORMATS

    def scene(self, state: State) -> Picture:
        return picture(state.level, state.arrows, runs=state.result is not None)

    def replay(self, level: Level, solution: Sequence[Arrow], trace: bool = False) -> Report:
        run = replay(level, solution)
        fields: Document = {"outcome": run.outcome, "ending": run.ending, "tick": run.tick}
        if run.cause is not None:
            fields["cause"] = write_event(run.cause)
        if trace:
            fields["trace"] = write_trace(run)
        return Report(run.won, f"{run.ending} at tick {run.tick}. {run.reason}", fields)


class RocketsSource(Source[Settings]):
    labels = LABELS
    presets = PRESETS
    settings = staticmethod(from_options)
    describe = staticmethod(Settings.describe)
    digest = staticmethod(symmetry.digest)
    options = OPTIONS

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

    def advise(self, document: Document) -> Report:
        hint = views.hint(State(read(document).level))
        arrow = write_directed([hint.move])[0] if isinstance(hint.move, Arrow) else None
        fields = {"arrow": arrow, **hint.fields, "explanation": hint.text}
        return Report(hint.move is not None, hint.text, fields)

    def warm_up(self) -> None:
        mice: Any = [(0, 0, "east")]
        BFSSolver().solve(Level(2, 2, mice))

    def versions(self, settings: Settings) -> Versions:
        return Versions(settings.builder, RULES_VERSION, SOLVER_VERSION)


BASE = Game(
    "rockets",
    "Route mice into rockets with the fewest arrows.",
    RocketsRules(),
    RocketsSource(),
    RocketsRows(),
    upgrades=RocketsUpgrades(),
)
