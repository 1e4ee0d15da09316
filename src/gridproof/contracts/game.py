"""A game is its parts. Shared code asks for the part that it needs."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Literal

from gridproof.contracts.rows import Rows
from gridproof.contracts.rules import Rules
from gridproof.contracts.source import Source
from gridproof.core.errors import GridproofError

Part = Literal[
    "encoding",
    "encoding_v1",
    "samples",
    "native",
    "playable",
    "designer",
    "critic",
    "maps",
    "tracks",
    "words",
]
_USES = {
    "encoding": "used for learning",
    "encoding_v1": "used as version 1 of an environment",
    "playable": "played in the browser",
    "designer": "designed",
    "critic": "reviewed",
    "maps": "exported to Tiled",
    "tracks": "benchmarked",
    "words": "made into tasks",
}


@dataclass(frozen=True, eq=False)
class Game:
    """Making one must load neither Numba, NumPy, PyArrow nor Pydantic.

    So an optional part that needs them is given as `module:name`, and loads when first asked for.
    """

    name: str
    about: str
    rules: Rules[Any, Any, Any]
    source: Source[Any]
    rows: Rows
    encoding: object = None
    samples: object = "gridproof.contracts.samples:Samples"
    native: object = None
    playable: object = None
    designer: object = None
    critic: object = None
    maps: object = None
    tracks: object = None
    words: object = None
    encoding_v1: object = None

    def has(self, part: Part) -> bool:
        return getattr(self, part) is not None

    def part(self, part: Part) -> Any:
        if (given := getattr(self, part)) is None:
            raise GridproofError(
                f"{self.name} cannot be {_USES.get(part, 'sped up')}: it has no {part} part"
            )
        return resolve_name(given) if isinstance(given, str) else given

    def maker(self, keys: Container[str]) -> Game:
        """This game or its designer: the one that made a row, or settings, with these keys."""
        return self.part("designer") if "designer" in keys else self
