"""Every way to write a forest down: our JSON, a text grid, MBF and Simon Tatham's game IDs."""

from gridproof.core.documents import Document
from gridproof.core.source import Source
from gridproof.forest.formats.documents import write
from gridproof.forest.formats.mbf import is_mbf, read_mbf
from gridproof.forest.formats.tatham import holds_game_ids, read_game_ids
from gridproof.forest.formats.text import is_grid, read_grids


def convert(source: Source) -> list[Document] | None:
    """The levels or positions in a source that is not JSON. None if it is not Forest's."""
    if is_mbf(source):
        return [write(read_mbf(source.data, source.start))]
    if holds_game_ids(source.text):
        return [write(level) for level in read_game_ids(source.text)]
    return read_grids(source.text) if is_grid(source.text) else None
