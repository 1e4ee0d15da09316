"""Every way to write a forest down: our JSON, a text grid, MBF and Simon Tatham's game IDs."""

from gridproof.core.documents import Document
from gridproof.core.files import UserFile
from gridproof.core.options import read_cell
from gridproof.forest.formats.documents import write
from gridproof.forest.formats.mbf import is_mbf, read_mbf
from gridproof.forest.formats.tatham import holds_game_ids, read_game_ids
from gridproof.forest.formats.text import is_grid, read_grids


def convert(file: UserFile) -> list[Document] | None:
    """The levels or positions in a file that is not JSON. None if it is not Forest's."""
    if is_mbf(file):
        return [write(read_mbf(file.data, read_cell("start", file.options.get("start"))))]
    if holds_game_ids(file.text):
        return [write(level) for level in read_game_ids(file.text)]
    return read_grids(file.text) if is_grid(file.text) else None
