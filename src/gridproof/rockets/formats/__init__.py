"""Level files: our JSON, ShokoRocket's XML, and a drawing that people can type."""

from gridproof.core.documents import Document
from gridproof.core.source import Source
from gridproof.rockets.formats.document import read, write
from gridproof.rockets.formats.drawing import draw, is_drawing, read_drawing
from gridproof.rockets.formats.shoko import is_shoko, read_shoko

__all__ = ["convert", "draw", "read", "read_drawing", "read_shoko", "write"]


def convert(source: Source) -> list[Document] | None:
    """The level in a drawing or a ShokoRocket file. None if the source is neither."""
    if is_shoko(source):
        puzzle = read_shoko(source.text)
    elif is_drawing(source.text):
        puzzle = read_drawing(source.text)
    else:
        return None
    return [write(puzzle.level, puzzle.solution)]
