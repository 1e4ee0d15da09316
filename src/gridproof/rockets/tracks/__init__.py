"""Rockets in the benchmark suite. `scripts/make_suite.py` made the files beside this one."""

from __future__ import annotations

from pathlib import Path

from gridproof.contracts.columns import Row
from gridproof.contracts.tracks import Track
from gridproof.core.documents import parse_json
from gridproof.core.options import Options
from gridproof.rockets.build.dealing import build_level
from gridproof.rockets.build.row_checks import plain_facts, write_tuples
from gridproof.rockets.formats.document import dumps
from gridproof.rockets.settings import NUMBER_COLUMNS, Numbers

_HERE, _BASE = Path(__file__).parent, "rockets-base"


def _from_seed(row: Row, settings: Options) -> Row:
    numbers = Numbers(*(row[name] for name in NUMBER_COLUMNS))
    level = build_level(row["seed"], numbers, settings["rules"])
    arrows = level.read_arrows("solution", parse_json(row["solution"]))
    return {
        "level": dumps(level),
        "bfs_solution": write_tuples(arrows),
        "solution_actions": plain_facts(level, arrows)["solution_actions"],
    }


TRACKS = (
    Track(_BASE, "Like the training preset", _HERE, None, _from_seed),
    Track("rockets-large", "Boards of 15x11 to 20x16", _HERE, _BASE, _from_seed),
    Track("rockets-long", "Six to nine arrows", _HERE, _BASE, _from_seed),
    Track("rockets-cats", "Three to five cats", _HERE, _BASE, _from_seed),
    Track("rockets-gaps", "One to four gaps", _HERE, _BASE, _from_seed),
    Track("rockets-arcade", "Arcade rules", _HERE, _BASE, _from_seed),
    Track("rockets-designed", "Designed levels of 12x9", _HERE),
)
