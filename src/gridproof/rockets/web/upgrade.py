"""What earlier releases left unsaid in the runs and links of Rockets."""

from gridproof.contracts.playable import check_version
from gridproof.core.documents import Document
from gridproof.rockets.web.run import SAVE_VERSION


def upgrade_save(saved: Document) -> Document:
    """Version 1 knew no pool, and up to version 2 every solution was the solver's."""
    check_version(saved, SAVE_VERSION)
    known = {"idea": "", "shortest": True, "cleared": []} | saved
    return known | {"version": SAVE_VERSION, "pool": saved.get("pool") or 0}


def upgrade_options(mode: str, options: Document) -> Document:
    return {"pool": 0} | options if mode in ("endless", "daily") else options
