"""Maps: a level as layers of square tiles, which `export --to tiled` writes for a map editor."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from gridproof.core.documents import Document
from gridproof.core.drawing.picture import Picture
from gridproof.core.grid import Cell


class Layer(NamedTuple):
    name: str
    tiles: Sequence[tuple[Cell, str]]
    """Where each tile lies, and its name."""
    holds_objects: bool = False
    """For things that move, of which several may share a cell."""
    is_visible: bool = True


class Map(NamedTuple):
    width: int
    height: int
    layers: Sequence[Layer]
    """The lowest first."""
    properties: Document
    annexes: Sequence[tuple[str, "Map"]] = ()
    """Further boards of the level. Each gets a file, and a property that names the file."""


class Maps(Protocol):
    @abstractmethod
    def tiles(self) -> Mapping[str, Picture]:
        """Every tile by name, all of one size. A tile's place is its id, so add only at the end."""

    @abstractmethod
    def map_of(self, level: Any, solution: Sequence[Any] | None) -> Map:
        """The caller adds the name, the solution and the corpus columns as properties."""
