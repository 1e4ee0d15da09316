"""A level as SVG: the board, and with a solution its arrows and the path of every sprite."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations

from gridproof.core.drawing.picture import Picture, element
from gridproof.core.errors import IllegalMoveError
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.rockets.level import EAST, NORTH, SOUTH, WEST, Arrow, Level
from gridproof.rockets.rules import MAX_LEGS, Leg, Replay, replay

_TILE, _MARGIN = 48, 10
_INK, _FRAME, _LIGHT, _DARK = "#252a48", "#f7f4ec", "#fdf6e3", "#f1e4c3"
_BLUE, _ORANGE, _RED, _GREEN, _PINK = "#2f6fde", "#f08a24", "#dc3d43", "#17966b", "#f6a9bd"
_OUTLINE = {"stroke": _INK, "stroke_width": 1.4, "stroke_linejoin": "round"}

# Each figure is drawn around the origin, facing north.
_MOUSE = "".join([
    element("path", d="M0 11q7 4 2 9", fill="none", stroke_linecap="round", **_OUTLINE),
    element("path", d="M0-16C7-11 9 0 9 5A9 8 0 0 1-9 5C-9 0-7-11 0-16Z", fill="#fff", **_OUTLINE),
    *(element("circle", cx=x, cy=-2, r=5, fill=_PINK, **_OUTLINE) for x in (-8, 8)),
    *(element("circle", cx=x, cy=-9, r=1.3, fill=_INK) for x in (-2.6, 2.6)),
    element("circle", cy=-16, r=2, fill=_RED),
])  # fmt: skip
_CAT = "".join([
    element("path", d="M-13-2-12-15-4-9H4L12-15 13-2A13 12 0 1 1-13-2Z", fill=_ORANGE, **_OUTLINE),
    *(element("ellipse", cx=x, cy=-1, rx=3, ry=3.3, fill="#fff7c2") for x in (-5.5, 5.5)),
    *(element("ellipse", cx=x, cy=-1, rx=1.1, ry=2.6, fill=_INK) for x in (-5.5, 5.5)),
    element("path", d="M-4 6q2 3 4-1q2 4 4 1", fill="none", stroke_linecap="round", **_OUTLINE),
])  # fmt: skip
_POINTER = element("path", d="M0-23 5-17H-5Z", fill=_INK)
_ROCKET = "".join([
    element("path", d="M-4 12 0 21 4 12Z", fill="#ffb627"),
    element("path", d="M-7 1-14 10V16L-6 11H6L14 16V10L7 1Z", fill=_RED, **_OUTLINE),
    element("path", d="M0-20C9-12 9 2 6 12H-6C-9 2-9-12 0-20Z", fill="#eef2fb", **_OUTLINE),
    element("path", d="M0-20Q4.500-16 6-10H-6Q-4.500-16 0-20Z", fill=_RED, **_OUTLINE),
    element("circle", cy=-2, r=3.6, fill="#6cc4f5", **_OUTLINE),
])  # fmt: skip
_HOLE = element("circle", r=18, fill="#8a7f68") + element("circle", cy=1, r=15.5, fill="#171a2e")
_ARROW = "".join([
    element("rect", x=-20, y=-20, width=40, height=40, rx=7, fill=_GREEN),
    element("path", d="M0-16 13-1H5V15H-5V-1H-13Z", fill="#fff"),
])  # fmt: skip
_LOSS = element("circle", r=21, fill="none", stroke=_RED, stroke_width=4)


def picture(level: Level, solution: Iterable[Arrow] | None = None, *, runs: bool = True) -> Picture:
    """Draw a level. With a solution, draw its arrows and, if it `runs`, the paths and any loss."""
    arrows = () if solution is None else level.read_arrows("solution", list(solution))
    try:
        run = None if solution is None or not runs else replay(level, arrows)
    except IllegalMoveError:
        run = None
    width, height = (side * _TILE + 2 * _MARGIN for side in (level.width, level.height))
    parts = [
        element("rect", width=width, height=height, rx=_MARGIN, fill=_FRAME),
        *_floor(level),
        *(_at(cell, _HOLE) for cell in level.holes),
        *(_paths(run) if run and run.steps <= MAX_LEGS else ()),
        *(_at(cell, _ARROW, direction) for cell, direction in arrows),
        *(_at(cell, _ROCKET) for cell in level.rockets),
        *_sprites(level, {arrow.cell for arrow in arrows}),
        _walls(level),
        _at(run.cause.cell, _LOSS) if run and run.cause else "",
    ]
    title = level.name or f"Rockets, {level.width}x{level.height}"
    return Picture(width, height, "".join(parts), title)


def tiles() -> dict[str, Picture]:
    """The art as squares, from which a map editor can lay any board."""
    half = _TILE // 2
    square = {"x": -half, "y": -half, "width": _TILE, "height": _TILE}
    figures = {
        "floor_light": element("rect", **square, fill=_LIGHT),
        "floor_dark": element("rect", **square, fill=_DARK),
        "hole": _HOLE,
        "rocket": _ROCKET,
        **{f"mouse_{way}": _turned(_MOUSE, way) for way in DIRECTIONS},
        **{f"cat_{way}": _CAT + _turned(_POINTER, way) for way in DIRECTIONS},
        **{f"arrow_{way}": _turned(_ARROW, way) for way in DIRECTIONS},
    }
    wall = element("rect", **square | {"height": 3}, fill=_INK)
    for sides in (some for amount in range(1, 5) for some in combinations(DIRECTIONS, amount)):
        figures[wall_name(sides)] = "".join(_turned(wall, side) for side in sides)
    centred = f"translate({half} {half})"
    return {
        name: Picture(_TILE, _TILE, element("g", figure, transform=centred), name)
        for name, figure in figures.items()
    }


def wall_name(sides: Iterable[Direction]) -> str:
    return "_".join(["wall", *map(str, sides)])


def _centre(cell: Cell) -> tuple[int, int]:
    return _MARGIN + _TILE * cell.x + _TILE // 2, _MARGIN + _TILE * cell.y + _TILE // 2


def _at(cell: Cell, figure: str, facing: Direction = NORTH) -> str:
    x, y = _centre(cell)
    turn = f"rotate({90 * facing})" if facing != NORTH else ""
    return element("g", figure, transform=f"translate({x} {y}){turn}")


def _floor(level: Level) -> Iterator[str]:
    width, height = _TILE * level.width, _TILE * level.height
    yield element("rect", x=_MARGIN, y=_MARGIN, width=width, height=height, fill=_LIGHT)
    corners = ((_MARGIN + _TILE * x, _MARGIN + _TILE * y) for x, y in level.cells if (x + y) % 2)
    squares = (f"M{x} {y}h{_TILE}v{_TILE}h-{_TILE}z" for x, y in corners)
    yield element("path", d="".join(squares), fill=_DARK)


def _sprites(level: Level, covered: set[Cell]) -> Iterator[str]:
    figures = [
        *((cell, _turned(_MOUSE, heading)) for cell, heading in level.mice),
        *((cell, _CAT + _turned(_POINTER, heading)) for cell, heading in level.cats),
    ]
    for cell, figure in figures:
        # A sprite steps into the corner, so that the arrow under it can be read.
        aside = "translate(-13 13)scale(.6)" if cell in covered else None
        yield _at(cell, element("g", figure, transform=aside))


def _turned(figure: str, facing: Direction) -> str:
    return element("g", figure, transform=f"rotate({90 * facing})")


def _walls(level: Level) -> str:
    segments = []
    for cell in level.cells:
        for side in DIRECTIONS:
            is_drawn_by_neighbour = side in (NORTH, WEST) and min(cell.step(side)) >= 0
            if level.has_wall(cell, side) and not is_drawn_by_neighbour:
                x = _MARGIN + _TILE * (cell.x + (side == EAST))
                y = _MARGIN + _TILE * (cell.y + (side == SOUTH))
                segments.append(f"M{x} {y}{'v' if side in (EAST, WEST) else 'h'}{_TILE}")
    style = {"stroke": _INK, "stroke_width": 5, "stroke_linecap": "round"}
    return element("path", d="".join(segments), fill="none", **style)


def _paths(run: Replay) -> Iterator[str]:
    style = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
    for paths, colour, dashes, offset in (
        (run.cat_paths, _ORANGE, "1 6", 4),
        (run.mouse_paths, _BLUE, None, 0),
    ):
        legs = (leg for path in paths for leg in path if leg.moving)
        strokes = dict.fromkeys(_stroke(run.level, leg, offset) for leg in legs)
        if strokes:
            line = {"stroke": colour, "stroke_width": 3.5, "stroke_dasharray": dashes}
            yield element("path", d="".join(strokes), opacity=0.7, **line, **style)


def _stroke(level: Level, leg: Leg, offset: int) -> str:
    """One leg of a path. Through a gap it is two halves, one at each end of the board."""
    ahead = level.next_cell(leg.cell, leg.heading)
    (x, y), (end_x, end_y) = (
        (place + offset for place in _centre(cell)) for cell in sorted((leg.cell, ahead))
    )
    if ahead == leg.cell.step(leg.heading):
        return f"M{x} {y}L{end_x} {end_y}"
    axis, half = "h" if leg.heading in (EAST, WEST) else "v", _TILE // 2 + _MARGIN // 2
    return f"M{x} {y}{axis}-{half}M{end_x} {end_y}{axis}{half}"
