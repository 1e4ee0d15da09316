"""Upgrades: what earlier releases of a game left unsaid, for the steps in `gridproof.upgrade`.

Each answer is a fact about a past release, so it never draws on today's defaults.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from gridproof.core.documents import Document


class Upgrades:
    """A game with no past inherits all of this."""

    def settings(self, stored: Document, versions: Mapping[str, int]) -> Document:
        """The settings of a `gridproof-manifest/1`, with every key that `describe` writes today."""
        return stored

    def first_digest(self, level: Any) -> int | None:
        """The digest behind the hash of a row with no `id`, if the game's has changed since."""
        return None
