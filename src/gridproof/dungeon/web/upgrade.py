"""What earlier releases left unsaid in the runs and links of Dungeon."""

from gridproof.contracts.playable import check_version
from gridproof.core.documents import Document

SAVE_VERSION = 4


def upgrade_save(saved: Document) -> Document:
    """Before version 4, a run said only that it was fair, or that it was a replay."""
    check_version(saved, SAVE_VERSION)
    return {"fair": 0, "replay": False} | saved | {"version": SAVE_VERSION}


def upgrade_options(mode: str, options: Document) -> Document:
    return {"fair": 0} | options if mode in ("expedition", "daily") else options
