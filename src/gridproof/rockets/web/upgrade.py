"""What earlier releases left unsaid in the runs and links of Rockets."""

import json

from gridproof.contracts.playable import IMPORTED, check_version
from gridproof.core.documents import Document
from gridproof.core.errors import SettingsError
from gridproof.core.hashing import hash_text, id_of
from gridproof.rockets.formats.document import read, write
from gridproof.rockets.web.campaigning import SHIPPED
from gridproof.rockets.web.run import SAVE_VERSION

OLD_MODES = {"campaign": "random", "voyage": "patterns"}
"""Old numbers count the lines of these campaigns' levels.jsonl, so those files never change."""


def upgrade_save(saved: Document) -> Document:
    """Version 1 knew no pool, and up to version 2 every solution was the solver's."""
    check_version(saved, SAVE_VERSION)
    known = {"idea": "", "shortest": True, "cleared": []} | saved
    if saved["mode"] in OLD_MODES:
        known["mode"] = IMPORTED
    return known | {"version": SAVE_VERSION, "pool": saved.get("pool") or 0}


def upgrade_options(mode: str, options: Document) -> Document:
    return {"pool": 0} | options if mode in ("endless", "daily") else options


def upgrade_mode(mode: str, number: int) -> Document:
    lines = (SHIPPED / OLD_MODES[mode] / "levels.jsonl").read_text(encoding="utf-8").splitlines()
    if number > len(lines):
        raise SettingsError(f"the campaign has puzzles 1 to {len(lines)}, but no {number}")
    level_id = hash_text(id_of(write(read(json.loads(lines[number - 1])).level)))
    return {"campaign": OLD_MODES[mode], "number": number, "level": level_id}
