"""The parts of Forest that every command needs. `game.py` adds the optional ones."""

from __future__ import annotations

from collections.abc import Sequence

from gridproof.contracts.game import Game
from gridproof.contracts.rules import Rules, Shown
from gridproof.contracts.source import Source, Versions
from gridproof.core.documents import Document
from gridproof.core.puzzle import Report
from gridproof.forest import formats, position, rules
from gridproof.forest.build import identity
from gridproof.forest.build.rows import ForestRows
from gridproof.forest.formats import documents
from gridproof.forest.formats.picture import draw, picture, picture_of_start, picture_of_state
from gridproof.forest.level import Level
from gridproof.forest.moves import Move
from gridproof.forest.rules import State
from gridproof.forest.settings import OPTIONS, PRESETS, Settings, from_options
from gridproof.forest.solve import reports
from gridproof.forest.solve.solver import Solver
from gridproof.forest.upgrades import ForestUpgrades


class ForestRules(Rules[Level, State, Move]):
    read_options = formats.OPTIONS
    formats = formats.FORMATS
    read = staticmethod(documents.read)
    write = staticmethod(documents.write)
    start = staticmethod(rules.start)
    legal_moves = staticmethod(rules.legal_moves)
    apply = staticmethod(rules.apply)
    view = staticmethod(position.view)
    draw = staticmethod(draw)
    picture = staticmethod(picture)
    scene = staticmethod(picture_of_state)

    def unspoiled(self, level: Level) -> Shown:
        state = rules.start(level)
        text = str(position.position_of(state.forest))
        return Shown(text, picture_of_start(level), position.view(state))

    def replay(self, level: Level, solution: Sequence[Move], trace: bool = False) -> Report:
        return reports.replayed(rules.replay(level, solution), trace)


class ForestSource(Source[Settings]):
    options = OPTIONS
    presets = PRESETS
    settings = staticmethod(from_options)
    describe = staticmethod(Settings.describe)
    digest = staticmethod(identity.digest)

    def solve(self, level: Level, timeout_ms: int) -> Report:
        return reports.solved(level, Solver(timeout_ms).solve(level))

    def advise(self, document: Document) -> Report:
        if "view" in document:
            return reports.advice(documents.read_position(document))
        state = rules.start(documents.read(document).level)
        return reports.advice(position.position_of(state.forest))

    def warm_up(self) -> None:
        Solver().solve(Level(["S"]))

    def versions(self, settings: Settings) -> Versions:
        return Versions(builder=settings.builder)


BASE = Game(
    "forest",
    "Cross a trap-filled forest by minesweeper logic, with no guess.",
    ForestRules(),
    ForestSource(),
    ForestRows(),
    upgrades=ForestUpgrades(),
)
