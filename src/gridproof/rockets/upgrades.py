"""What the Rockets settings of a `gridproof-manifest/1` meant. These tables never change."""

from collections.abc import Mapping

from gridproof.contracts.upgrades import Upgrades
from gridproof.core.documents import Document

_UNSAID = {"rate": False}
"""The first release had no rating."""
_IMPLYING_TIGHT = ("stock", "unique", "max_solutions")


class RocketsUpgrades(Upgrades):
    def settings(self, stored: Document, versions: Mapping[str, int]) -> Document:
        """The solver's version stays in `versions`. No claim of a row depends on it."""
        settings = _UNSAID | {name: value for name, value in stored.items() if name != "solver"}
        if any(map(stored.get, _IMPLYING_TIGHT)):
            settings["tight"] = True
        return settings
