"""ShokoRocket's XML levels. They use the arcade rules, and their arrows are also their stock."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from gridproof.core.documents import (
    MAX_NAME_LENGTH,
    MAX_NESTING,
    Document,
    nearest,
    warn_of_unknown,
)
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.files import UserFile
from gridproof.core.grid import Cell, Direction
from gridproof.core.puzzle import Puzzle
from gridproof.core.readings import Fit, Format
from gridproof.rockets.constants import MAX_SIDE, MIN_SIDE
from gridproof.rockets.formats.document import write
from gridproof.rockets.level import NORTH, WEST, Arrow, Level, Stock

if TYPE_CHECKING:
    from xml.sax.xmlreader import AttributesImpl

MAX_ELEMENTS = 10_000
_TAGS = ("name", "size", "mouse", "cat", "rocket", "hole", "arrow", "h", "v")
_DECLARATION = re.compile(r"\s*<\?xml[^>]*>", re.IGNORECASE)


def _fit(file: UserFile) -> Fit:
    is_xml = file.text.lstrip().startswith("<")
    return Fit.of(is_xml and "<level" in file.text.lower(), is_xml or file.suffix == ".level")


def _read(file: UserFile) -> list[Document]:
    puzzle = read_shoko(file.text)
    return [write(puzzle.level, puzzle.solution)]


SHOKO = Format("shokorocket", "a ShokoRocket level", _fit, _read)


def read_shoko(text: str) -> Puzzle[Level, Arrow]:
    """The level in a `.Level` file, with its author's arrows as the solution."""
    elements = _parse(text)
    if elements[0].tag != "level":
        raise LevelError(f"{elements[0].place}: a ShokoRocket file starts with <Level>")
    # The format has more elements than a level needs, so only likely misspellings are named.
    tags = dict.fromkeys(element.tag for element in elements[1:])
    warn_of_unknown([tag for tag in tags if nearest(tag[:40], _TAGS)], _TAGS)
    sizes = [element for element in elements if element.tag == "size"]
    if len(sizes) != 1:
        raise LevelError(f'expected one <Size x="..." y="..."/>, found {len(sizes)}')
    width, height = (sizes[0].number(axis, MIN_SIDE, MAX_SIDE) for axis in "xy")

    def cells(tag: str) -> Any:
        return [element.cell(width, height) for element in elements if element.tag == tag]

    def directed(tag: str) -> Any:
        ways = [element.direction() for element in elements if element.tag == tag]
        return list(zip(cells(tag), ways, strict=True))

    walls: Any = {*((cell, NORTH) for cell in cells("h")), *((cell, WEST) for cell in cells("v"))}
    border: Any = {(Cell(x, 0), NORTH) for x in range(width)}
    border |= {(Cell(0, y), WEST) for y in range(height)}
    arrows = tuple(map(Arrow._make, directed("arrow")))
    name = next(("".join(element.text) for element in elements if element.tag == "name"), "")
    level = Level(
        width,
        height,
        mice=directed("mouse"),
        cats=directed("cat"),
        rockets=cells("rocket"),
        holes=cells("hole"),
        walls=walls,
        gaps=border - walls,
        arrows=Stock.of(arrows),
        rules="arcade",
        name=name.strip()[:MAX_NAME_LENGTH],
    )
    return Puzzle(level, arrows)


class _Element:
    def __init__(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.tag = tag.lower()
        self.place = f"line {line}, <{tag[:40]}>"
        self.attributes = {key.lower(): value for key, value in attributes.items()}
        self.text: list[str] = []

    def attribute(self, key: str) -> str:
        if key not in self.attributes:
            raise LevelError(f"{self.place}: {key} is missing")
        return self.attributes[key].strip()

    def number(self, key: str, lowest: int, highest: int) -> int:
        text = self.attribute(key)
        if not re.fullmatch("[0-9]{1,9}", text) or not lowest <= int(text) <= highest:
            raise LevelError(
                f"{self.place}: {key} must be a whole number from {lowest} to {highest}, "
                f"not {quoted(text)}"
            )
        return int(text)

    def cell(self, width: int, height: int) -> Cell:
        # A wall just past the last row or column is the border, which row or column 0 also names.
        x = self.number("x", 0, width - (self.tag != "v"))
        y = self.number("y", 0, height - (self.tag != "h"))
        return Cell(x % width, y % height)

    def direction(self) -> Direction:
        word = self.attribute("d")
        with located(self.place):
            return Direction.parse(word)


def _parse(text: str) -> list[_Element]:
    """The root and then its children. SAX gives line numbers, and can stop at a limit."""
    from io import StringIO
    from xml.sax import ContentHandler, SAXParseException

    from defusedxml import DefusedXmlException
    from defusedxml.sax import make_parser

    elements: list[_Element] = []
    open_elements: list[_Element] = []
    parser: Any = make_parser()

    class Handler(ContentHandler):
        seen = 0

        def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
            self.seen += 1
            if self.seen > MAX_ELEMENTS or len(open_elements) >= MAX_NESTING:
                raise LevelError(
                    f"XML may hold at most {MAX_ELEMENTS:,} elements, nested {MAX_NESTING} deep"
                )
            open_elements.append(_Element(name, dict(attrs.items()), parser.getLineNumber()))
            if len(open_elements) <= 2:
                elements.append(open_elements[-1])

        def endElement(self, name: str) -> None:  # noqa: N802
            open_elements.pop()

        def characters(self, content: str) -> None:
            open_elements[-1].text.append(content)

    parser.setContentHandler(Handler())
    # The text is decoded already, so a declared encoding is void. Its lines still count.
    if declaration := _DECLARATION.match(text):
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    try:
        parser.parse(StringIO(text.encode(errors="replace").decode()))
    except SAXParseException as error:
        line = error.getLineNumber()
        raise LevelError(f"line {line}: not valid XML ({error.getMessage()})") from None
    except DefusedXmlException:
        raise LevelError("XML entities and references to other files are not allowed") from None
    if not elements:
        raise LevelError("the file is empty")
    return elements
