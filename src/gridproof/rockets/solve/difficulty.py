"""The difficulty score and its labels."""

from __future__ import annotations

import math
import re
from bisect import bisect_left
from collections.abc import Sized
from dataclasses import dataclass
from typing import Any

from gridproof.core.arguments import checked
from gridproof.core.errors import SettingsError, quoted
from gridproof.rockets.level import Level

LABELS = ("Easy", "Medium", "Hard", "Brutal")
THRESHOLDS = (10, 20, 35)
"""The highest score of each label but the last."""
MAX_WEIGHT = 1000
_NAMES = {"length": "length", "arrows": "length", "cats": "cats", "holes": "holes"}


@dataclass(frozen=True)
class DifficultyScorer:
    """Weighs a solution's length, the cats and the holes into a score, and names its band."""

    length: float = 1.0
    cats: float = 4.0
    holes: float = 2.0

    def __post_init__(self) -> None:
        for name, weight in vars(self).items():
            try:
                number = float(weight)
            except (TypeError, ValueError, OverflowError):
                number = math.nan
            if not 0 <= number <= MAX_WEIGHT:
                raise SettingsError(
                    f"--weights takes numbers from 0 to {MAX_WEIGHT}, not {quoted(weight)}"
                )
            self.__dict__[name] = number

    @staticmethod
    def parse(value: object) -> DifficultyScorer:
        """Weights from `1,4,2`, `(1, 4, 2)` or `cats=8`, in the order length, cats, holes."""
        if isinstance(value, DifficultyScorer):
            return value
        text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        parts: list[Any] = re.split(r"[,;\s]+", re.sub(r"\s*=\s*", "=", text[:200].strip().lower()))
        named = {_NAMES.get(key): number for key, _, number in (p.partition("=") for p in parts)}
        if None not in named and len(named) == len(parts):
            return DifficultyScorer(**{str(name): number for name, number in named.items()})
        if len(parts) != 3:
            raise SettingsError(
                "--weights takes three numbers, for length, cats and holes, like 1,4,2; "
                f"not {quoted(value)}"
            )
        return DifficultyScorer(*parts)

    @checked
    def score(self, level: Level, solution: Sized) -> float:
        return float(self.weigh(len(solution), len(level.cats), len(level.holes)))

    @checked
    def label(self, level: Level, solution: Sized) -> str:
        return label_of(self.score(level, solution))

    def weigh(self, length: Any, cats: Any, holes: Any) -> Any:
        """The score for these counts, which may be NumPy arrays."""
        return self.length * length + self.cats * cats + self.holes * holes

    def __str__(self) -> str:
        return ",".join(repr(weight).removesuffix(".0") for weight in vars(self).values())


def label_of(score: float) -> str:
    return LABELS[bisect_left(THRESHOLDS, score)]
