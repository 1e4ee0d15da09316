"""The rows of a corpus. Those with no `id` were written before a game's hash could change."""

from typing import Any

from gridproof.contracts.columns import Row
from gridproof.contracts.game import Game
from gridproof.core.hashing import hash_text, split_of

STORED = {"hash": "stored_hash", "split": "stored_split"}
"""Where a row keeps the keys that it was written with, since answers and manifests name those."""


def is_old(row: Row) -> bool:
    return "hash" in row and "id" not in row


def upgrade_row(game: Game, level: Any, row: Row) -> Row:
    """An old row with today's hash and split. A split that its user chose stays."""
    first = game.upgrades.first_digest(level)
    if first is None or row["hash"] != hash_text(first):
        return row
    digest, stored = game.source.digest(level), row.get("split", split_of(first))
    split = split_of(digest) if stored == split_of(first) else stored
    kept = {STORED["hash"]: row["hash"], STORED["split"]: stored}
    return {**row, **kept, "hash": hash_text(digest), "split": split}
