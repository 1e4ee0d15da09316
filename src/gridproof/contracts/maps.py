"""Maps: a level as layers of square tiles, which a map editor opens and saves again."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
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

    def tiles(self) -> Iterator[tuple[Cell, str]]:
        """Those of every layer, since a maker may paint on any."""
        return (tile for layer in self.layers for tile in layer.tiles)


class Maps(Protocol):
    annexes: tuple[str, ...] = ()
    """The names that a level's further boards may have."""

    @abstractmethod
    def tiles(self) -> Mapping[str, Picture]:
        """Every tile by name, all of one size. A tile's place is its id, so add only at the end."""

    @abstractmethod
    def map_of(self, level: Any, solution: Sequence[Any] | None) -> Map:
        """The caller adds the name, the solution and the corpus columns as properties."""

    @abstractmethod
    def document_of(self, board: Map) -> Document:
        """The level that an edited map shows, without its name and solution."""
