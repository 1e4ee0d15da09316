"""What Forest's first corpora meant. Nothing here ever changes."""

from collections.abc import Mapping

from gridproof.contracts.upgrades import Upgrades
from gridproof.core.documents import Document
from gridproof.core.random import fold
from gridproof.forest.build.identity import pattern_digest
from gridproof.forest.level import Level

_UNSAID = {"level": None, "size": None, "traps": None, "assorted": False}
"""A range that was not in use was left out, and the first release had no assorted boards."""


class ForestUpgrades(Upgrades):
    def settings(self, stored: Document, versions: Mapping[str, int]) -> Document:
        return _UNSAID | stored

    def first_digest(self, level: Level) -> int:
        """It covered every cell that is not empty, and the room."""
        result = 0
        for board in level.boards():
            marks = [(x, y, ord(board.rows[y][x])) for x, y in board.find("SE*!#$MGD")]
            result = fold(result, pattern_digest(board.width, board.height, marks))
        return result
