"""A sketch: walls and pieces that a maker wants kept, though they may not make a level yet."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from gridproof.core.documents import Document, header
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.files import UserFile, read_file
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.core.readings import JSON, read_as
from gridproof.rockets import formats
from gridproof.rockets.designer.compose.pen import Scene
from gridproof.rockets.designer.review.marks import FLIPS, GAP, MOUSE, WALL, Marks, Size, marks_of
from gridproof.rockets.formats.document import read, write
from gridproof.rockets.formats.drawing import DRAWING, drawn_fields, is_drawing
from gridproof.rockets.level import Level


@dataclass(frozen=True)
class Sketch:
    level: Level
    """A level needs a mouse, so where the sketch has none, this has one that does not count."""
    has_mice: bool = True

    @staticmethod
    def of(given: object) -> Sketch:
        """From a level, a document, the text of a drawing, or a file that holds one of them."""
        if isinstance(given, Sketch | Level):
            return given if isinstance(given, Sketch) else Sketch(given)
        if isinstance(given, Mapping):
            document: Document = header("rockets") | {"rockets": []} | dict(given)
            has_mice = document.get("mice") not in (None, [], ())
            stand_in = {} if has_mice else {"mice": [[0, 0, "east"]]}
            return Sketch(read(document | stand_in | {"solution": None}).level, has_mice)
        if isinstance(given, str) and is_drawing(given):
            return Sketch.of(drawn_fields(given)[0])
        if not isinstance(given, str | PathLike):
            raise LevelError(f"a sketch is a level, a drawing or a file, not {quoted(given)}")
        with located(str(given)):
            return Sketch.of(_content(read_file(Path(given))))

    def document(self) -> Document:
        return write(self.level) | ({} if self.has_mice else {"mice": []})

    @property
    def size(self) -> Size:
        return self.level.width, self.level.height

    @property
    def marks(self) -> Marks:
        return frozenset(m for m in marks_of(self.level) if self.has_mice or m.kind != MOUSE)

    def scene(self, theme: Scene | None = None) -> Scene:
        """The sketch alone, or with all of a theme's drawing that finds room beside it."""
        marks = self.marks
        if theme is not None:
            taken = {mark[1:3] for mark in marks}
            marks |= {mark for mark in theme.marks if mark[1:3] not in taken}
            return theme._replace(marks=marks)
        walls = {mark for mark in marks if mark.kind in (WALL, GAP)}
        flips = tuple(flip for flip in FLIPS if {flip.of(w, self.size) for w in walls} == walls)
        return Scene(self.size, marks, flips, ())

    def obstacles(self, rules: str) -> Iterator[str]:
        """Why nothing that is added could make it winnable."""
        level = self.level
        for cell, _ in level.mice * self.has_mice:
            if cell in level.holes:
                yield f"the mouse at {cell} starts in a hole"
            elif cell in (cat.cell for cat in level.cats):
                yield f"the mouse at {cell} starts on a cat"
            elif not self._has_room_for_a_rocket(cell):
                yield f"the mouse at {cell} is shut in, with no rocket and no free tile for one"
        for cell, _ in level.cats:
            if cell in level.holes or cell in level.rockets:
                lost = "loses at once" if rules == "arcade" and cell in level.rockets else "is idle"
                yield f"the cat at {cell} starts in a hole or a rocket, so it {lost}"

    def _has_room_for_a_rocket(self, start: Cell) -> bool:
        level, reached = self.level, [start]
        for cell in reached:
            ways = (way for way in DIRECTIONS if not level.has_wall(cell, way))
            beside = {level.next_cell(cell, way) for way in ways}
            reached += sorted(beside.difference(reached, level.holes))
        starts = {sprite.cell for sprite in level.mice + level.cats}
        return any(cell in level.rockets or cell not in starts for cell in reached)


def _content(file: UserFile) -> Any:
    # A drawing is left unchecked, since it need not be a level yet.
    drawing = DRAWING._replace(read=lambda drawn: [drawn_fields(drawn.text)[0]])
    found = read_as([JSON, *(drawing if one is DRAWING else one for one in formats.FORMATS)], file)
    if found is None:
        raise LevelError("a sketch is a drawing, or a Rockets level in a format that `show` reads")
    if len(found) != 1 or not isinstance(found[0], dict):
        raise LevelError("a sketch is one level")
    return found[0]
