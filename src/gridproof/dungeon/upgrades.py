"""What the Dungeon settings of a `gridproof-manifest/1` meant. This table never changes."""

from collections.abc import Mapping

from gridproof.contracts.upgrades import Upgrades
from gridproof.core.documents import Document

_UNSAID = {"assorted": False, "fair": 0}
"""In the first release, parties came in one order and the planner proved every level."""


class DungeonUpgrades(Upgrades):
    def settings(self, stored: Document, versions: Mapping[str, int]) -> Document:
        return _UNSAID | stored
