"""The designer as shared code sees it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gridproof.contracts.columns import Block, Column, Row
from gridproof.contracts.designer import Designer
from gridproof.contracts.rows import Pace
from gridproof.contracts.source import Versions
from gridproof.contracts.upgrades import Upgrades
from gridproof.core.constants import GAVE_UP, KEPT
from gridproof.core.documents import Document, dump_json
from gridproof.rockets.build.claims import reprove
from gridproof.rockets.build.row_checks import plain_facts
from gridproof.rockets.designer import checks, packs
from gridproof.rockets.designer.compose.slots import Designed, design_slot
from gridproof.rockets.designer.compose.themes import THEMES
from gridproof.rockets.designer.ideas import IDEAS
from gridproof.rockets.designer.settings import DESIGNER_VERSION, OPTIONS, DesignSettings
from gridproof.rockets.formats.document import dumps, write_directed
from gridproof.rockets.parts import BASE, RocketsSource
from gridproof.rockets.rules import RULES_VERSION
from gridproof.rockets.settings import SOLVER_VERSION
from gridproof.rockets.solve.difficulty import DifficultyScorer
from gridproof.rockets.solve.rating import RATING_VERSION
from gridproof.rockets.symmetry import digest

_COLUMNS = tuple(one for one in BASE.rows.columns(None) if one.name not in ("bfs_solution", "work"))


class DesignSource(RocketsSource):
    options = OPTIONS
    presets = {}  # noqa: RUF012
    settings = staticmethod(DesignSettings.of)  # type: ignore[assignment]
    describe = staticmethod(DesignSettings.options)  # type: ignore[assignment]

    def versions(self, settings: Any) -> Versions:
        return Versions(settings.designer, RULES_VERSION, SOLVER_VERSION)


class DesignRows(Designer):
    label_column = BASE.rows.label_column
    csv_columns = (
        *("seed", "hash", "split", label_column, "theme", "rating", "idea", "designer"),
        *("level", "solution"),
    )
    difficulty_columns = ("rating",)
    check_row = staticmethod(checks.check_row)
    unchecked = staticmethod(checks.unchecked)
    obstacle = staticmethod(packs.obstacle)

    def catalogue(self) -> dict[str, dict[str, str]]:
        return {
            "Ideas": {name: idea.sentence for name, idea in IDEAS.items()},
            "Themes": {name: theme.draw.__doc__ or "" for name, theme in THEMES.items()},
        }

    def judge(self, settings: DesignSettings, count: int) -> packs.Judge:
        return packs.Judge(settings, count)

    def reprove(self, row: Row, puzzle: Any, settings: DesignSettings | None) -> Any:
        return reprove(row, puzzle, None)

    def columns(self, settings: DesignSettings | None) -> tuple[Column, ...]:
        return _COLUMNS

    def pace(self, settings: DesignSettings) -> Pace:
        return Pace(block_size=1, patience=packs.PATIENCE)

    def build_block(self, settings: DesignSettings, first_seed: int, count: int) -> Block:
        slots = [design_slot(settings, slot) for slot in range(first_seed, first_seed + count)]
        rows = [row_of(one) for one in slots if one]
        return Block(
            [KEPT if one else GAVE_UP for one in slots],
            [digest(one.level) for one in slots if one],
            {column.name: [row.get(column.name) for row in rows] for column in _COLUMNS},
        )


def row_of(designed: Designed) -> Row:
    level, solution, scorer = designed.level, designed.solution, DifficultyScorer()
    return plain_facts(level, solution) | {
        "difficulty_score": scorer.score(level, solution),
        "difficulty_label": scorer.label(level, solution),
        "length": len(solution),
        "level": dumps(level),
        "solution": dump_json(write_directed(solution)),
        "solutions": dump_json([write_directed(one) for one in designed.solutions]),
        "solution_count": len(designed.solutions),
        "solutions_complete": True,
        "rating": designed.rating,
        "rating_version": RATING_VERSION,
        "theme": designed.theme,
        "idea": designed.idea,
        "designer": DESIGNER_VERSION,
    }


class DesignUpgrades(Upgrades):
    def settings(self, stored: Document, versions: Mapping[str, int]) -> Document:
        """Designer 1 took no limit on mice, holes or gaps, and no idea."""
        unlimited = {"mice": "1-1024", "holes": "0-1024", "gaps": "0-1024"}
        return unlimited | {"idea": "", "unique": False, "like": None} | stored


DESIGNER = replace(BASE, source=DesignSource(), rows=DesignRows(), upgrades=DesignUpgrades())
