"""Themes that draw a place to get through, with little or no symmetry."""

from __future__ import annotations

from itertools import product

from gridproof.core.grid import DIRECTIONS
from gridproof.rockets.designer.compose.pen import Pen, Point, centred, theme
from gridproof.rockets.designer.review.marks import FLIPS, HALF_TURN, MIRROR


@theme("Meadow", "Prairie", "Common", turns=4)
def field(pen: Pen) -> None:
    """Open ground. The only walls are those that the pieces bring."""
    pen.repeat(*pen.one_of((), (MIRROR,), (MIRROR,), FLIPS))


@theme("Trail", "Ricochet", "Errand", turns=2)
def trail(pen: Pen) -> None:
    """Corners, each set where it turns a runner towards the next."""
    x, y, way = pen.pick(0, 2), pen.pick(0, pen.h - 1), DIRECTIONS[1]
    used = {(x, y)}
    for _ in range(pen.pick(5 * pen.w, 10 * pen.w)):
        (dx, dy), far = way.delta, pen.pick(2, pen.w // 2 + 1)
        to = x + far * dx, y + far * dy
        if to in pen.tiles and to not in used:
            (x, y), onward = to, pen.one_of(way.right, way.left)
            for side in (way, onward.opposite):
                pen.wall(*_between(to, (x + side.delta[0], y + side.delta[1])))
            used |= set(product(range(x - 1, x + 2), range(y - 1, y + 2)))
            way = onward
        elif pen.pick(0, 3) == 0:
            way = way.right
    pen.pad(x, y)


@theme("Maze", "Warren", "Thicket", turns=4)
def maze(pen: Pen) -> None:
    """Crooked hedges that never close a loop."""
    used, top = set[Point](), pen.one_of(0, 0, 1, 2)
    if top:
        pen.wall((pen.pick(0, 1), top), (pen.w - pen.pick(1, 2), top))
        used |= {(x, y) for x in range(pen.w) for y in range(top + 1)}
    for _ in range(pen.pick(len(pen.tiles) // 2, len(pen.tiles))):
        at, way = (pen.pick(0, pen.w), pen.pick(top, pen.h)), pen.one_of(*DIRECTIONS)
        for _ in range(pen.pick(2, 7)):
            to = at[0] + way.delta[0], at[1] + way.delta[1]
            if to in used or not (0 < to[0] < pen.w and 0 < to[1] < pen.h):
                break
            pen.wall(at, to)
            used |= {at, to}
            at, way = to, pen.one_of(way, way, way.left, way.right)


@theme("Cellar", "Manor", "Attic", turns=2)
def chambers(pen: Pen) -> None:
    """Rooms of different sizes, one leading to the next."""
    left, top, right, bottom = 0, 0, pen.w, pen.h
    for _ in range(pen.pick(4, 7)):
        if right - left > max(2, bottom - top - pen.pick(0, 3)):
            x, door = left + pen.pick(1, (right - left) // 2), pen.pick(top, bottom - 1)
            pen.wall((x, top), (x, bottom))
            pen.door((x, door), (x, door + 1))
            left, right = pen.one_of((x, right), (left, left + right - x), (x, right))
        elif bottom - top > 2:
            y, door = top + pen.pick(1, (bottom - top) // 2), pen.pick(left, right - 1)
            pen.wall((left, y), (right, y))
            pen.door((door, y), (door + 1, y))
            top = y
    pen.pad(right - 1, bottom - 1)


@theme("Statue", "Cloud", "Gadget", turns=4)
def figure(pen: Pen) -> None:
    """The outline of a thing with a body and limbs, which has a way in."""
    x, y, is_even = pen.pick(1, pen.w // 3), pen.pick(1, pen.h // 3), pen.one_of(False, True)
    shape = _block(x, y, pen.pick(3, pen.w - x - 2), pen.pick(2, pen.h - y - 2))
    for _ in range(pen.pick(2, 5)):
        (x, y), long, thick = pen.one_of(*sorted(shape)), pen.pick(3, 6), pen.pick(1, 3)
        w, h = pen.one_of((long, thick), (thick, long))
        shape |= _block(x - pen.pick(0, w - 1), y - pen.pick(0, h - 1), w, h)
    if is_even:
        pen.repeat(MIRROR)
        shape = {(at, y) for x, y in shape if 2 * x < pen.w for at in (x, pen.w - 1 - x)}
    _enclose(pen, shape & _block(1, pen.pick(0, 1), pen.w - 2, pen.h - 2), pen.pick(1, 3))


@theme("Road", "Pipeline", "Burrow", turns=2)
def road(pen: Pen) -> None:
    """One corridor that winds across open ground."""
    x, y, shape = pen.pick(0, 1), pen.pick(1, pen.h - 2), set[Point]()
    while x < pen.w - 2:
        far, to = min(pen.pick(2, 5), pen.w - 2 - x), pen.pick(1, pen.h - 2)
        shape |= _block(x, y, far, 1) | _block(x + far, min(y, to), 1, abs(to - y) + 1)
        x, y = x + far, to
    _enclose(pen, shape, pen.pick(2, 5))
    pen.pad(x, y)


@theme("Yards", "Hamlet", "Market", turns=2)
def yards(pen: Pen) -> None:
    """A few pens of different sizes, each with a gate."""
    used = set[Point]()
    for _ in range(pen.pick(10, 24)):
        w, h = pen.pick(1, pen.w // 2), pen.pick(2, pen.h // 2 + 1)
        x, y = pen.pick(0, pen.w - w), pen.pick(0, pen.h - h)
        if used.isdisjoint(yard := _block(x, y, w, h)):
            used |= _block(x - 1, y - 1, w + 2, h + 2)
            _enclose(pen, yard, pen.pick(1, 2))


@theme("Arena", "Jaws", "Battlements", turns=3)
def teeth(pen: Pen) -> None:
    """Notches along some of the borders, or along a frame within them."""
    pen.repeat(*pen.one_of((), (), (HALF_TURN,), (MIRROR,), FLIPS))
    inset, pitch = pen.one_of(0, 0, 1), pen.pick(1, 3)
    across, down = centred(pen.w, pitch, 1 + inset), centred(pen.h, pitch, 1 + inset)
    pen.wall((across.start, inset), (pen.w - inset - pen.pick(0, 1), inset))
    for x in across:
        pen.wall((x, inset), (x, inset + 1))
    if pen.one_of(False, True):
        pen.wall((inset, inset), (inset, pen.h - inset - 1))
        for y in down:
            pen.wall((inset, y), (inset + 1, y))


@theme("Sea", "Causeway", "Marsh", turns=2)
def sea(pen: Pen) -> None:
    """Wide stretches of holes, with a way between them."""
    pen.repeat(*pen.one_of((), (MIRROR,), (HALF_TURN,)))
    for _ in range(pen.pick(2, 4)):
        w, h = pen.one_of((pen.pick(3, pen.w - 2), pen.pick(1, 2)), (1, pen.pick(3, pen.h)))
        x, y = (pen.one_of(0, room, pen.pick(0, room)) for room in (pen.w - w, pen.h - h))
        for tile in _block(x, y, w, h):
            pen.hole(*tile)
    row = pen.pick(1, pen.h - 2)
    for x in range(pen.w):
        pen.bridge(x, row)


def _block(x: int, y: int, w: int, h: int) -> set[Point]:
    return set(product(range(x, x + w), range(y, y + h)))


def _between(one: Point, other: Point) -> tuple[Point, Point]:
    """The ends of the wall that parts two tiles."""
    x, y = max(one, other)
    return (x, y), ((x, y + 1) if one[1] == other[1] else (x + 1, y))


def _enclose(pen: Pen, shape: set[Point], doors: int) -> None:
    pen.outline(shape)
    board = set(pen.tiles)
    sides = [
        _between(*pair)
        for x, y in pen.tiles
        for pair in (((x, y), (x + 1, y)), ((x, y), (x, y + 1)))
        if pair[1] in board and (pair[0] in shape) != (pair[1] in shape)
    ]
    for _ in range(doors if sides else 0):
        pen.door(*pen.one_of(*sides))
