"""The level of a seed, held to the filters of its settings."""

from __future__ import annotations

from dataclasses import replace

from gridproof.core.arguments import checked
from gridproof.core.constants import FILTERED, GAVE_UP, UNSOLVABLE
from gridproof.core.errors import BuildError
from gridproof.core.random import check_seed
from gridproof.rockets.build.dealing import build_level, draw_numbers
from gridproof.rockets.level import Level, Stock
from gridproof.rockets.settings import Numbers, Settings

_FAILURES = {
    UNSOLVABLE: "has no solution",
    GAVE_UP: "was not settled within timeout_ms and depth_cap",
    FILTERED: "does not pass the filters of these settings",
}


class BoardBuilder:
    """Makes the board of a seed."""

    @checked
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()

    def build(self, seed: int) -> Level:
        """If the settings name a filter, the level that `generate` writes, or a BuildError.

        Otherwise nothing is solved, and this is `deal`.
        """
        level = self.deal(seed)
        if not self.settings.names_a_filter:
            return level
        import numpy as np

        from gridproof.rockets.build.candidates import Candidates

        kept = Candidates(self.settings, np.array([check_seed(seed)], np.int64))
        if failure := _FAILURES.get(int(kept.outcomes[0])):
            raise BuildError(f"the board of seed {seed} {failure}; try the next seed")
        if self.settings.stock:
            return replace(level, arrows=Stock(*kept.tasks["stock"][0].tolist()))
        return replace(level, arrows=Numbers(*kept.numbers[0].tolist()).arrows)

    def deal(self, seed: int) -> Level:
        """The board before any filter. Whether it has a solution is the solver's to say."""
        return build_level(seed, self.numbers(seed), self.settings.rules)

    @checked
    def numbers(self, seed: int) -> Numbers:
        return draw_numbers(self.settings, seed)
