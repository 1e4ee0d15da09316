"""Level files: our JSON, ShokoRocket's XML, and a drawing that people can type."""

from gridproof.core.documents import Document
from gridproof.core.files import UserFile
from gridproof.rockets.formats.document import read, write
from gridproof.rockets.formats.drawing import draw, is_drawing, read_drawing
from gridproof.rockets.formats.shoko import is_shoko, read_shoko

__all__ = ["convert", "draw", "read", "read_drawing", "read_shoko", "write"]


def convert(file: UserFile) -> list[Document] | None:
    """The level in a drawing or a ShokoRocket file. None if the file is neither."""
    if is_shoko(file):
        puzzle = read_shoko(file.text)
    elif is_drawing(file.text):
        puzzle = read_drawing(file.text)
    else:
        return None
    return [write(puzzle.level, puzzle.solution)]
