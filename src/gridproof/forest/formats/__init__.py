"""Every way to write a forest down: our JSON, text grids, and other programs' files."""

from gridproof.core.documents import Document
from gridproof.core.files import UserFile
from gridproof.core.options import Option
from gridproof.core.readings import read_as
from gridproof.forest.formats.mbf import MBF
from gridproof.forest.formats.metasweeper import METASWEEPER
from gridproof.forest.formats.spoilers import SPOILERS
from gridproof.forest.formats.tatham import GAME_IDS, SAVED_GAME
from gridproof.forest.formats.text import GRID, GRIDS

FORMATS = (MBF, SAVED_GAME, GAME_IDS, METASWEEPER, SPOILERS, GRID, GRIDS)
OPTIONS = (
    Option("start", "Where a Forest board starts, if its file does not say.", "X,Y"),
    Option("marks", "What a Forest grid's marks mean, as in 'x=hidden,space=zero'.", "MARK=WORD"),
)


def convert(file: UserFile) -> list[Document] | None:
    """The levels or positions in a file that is not JSON. None if it is not Forest's."""
    return read_as(FORMATS, file)
