"""Themes that fill the board with one regular pattern."""

from __future__ import annotations

from gridproof.rockets.designer.compose.pen import Pen, centred, theme
from gridproof.rockets.designer.review.marks import FLIPS, HALF_TURN, MIRROR


@theme("Lanes", "Sprint", "Highway")
def lanes(pen: Pen) -> None:
    """Long parallel walls, with staggered doors."""
    pen.repeat(pen.one_of(HALF_TURN, MIRROR))
    margin, doors = pen.pick(0, 2), (pen.pick(0, pen.w // 2), pen.pick(0, pen.w // 2))
    rows = centred(pen.h, pen.pick(1, 2), pen.pick(1, 2))
    for y in rows:
        pen.wall((margin, y), (pen.w - margin, y))
    for number, y in enumerate(rows):
        pen.door((doors[number % 2], y), (doors[number % 2] + 1, y))


@theme("Spiral", "Snail", "Whirlpool")
def spiral(pen: Pen) -> None:
    """One coil, or two that wind round each other."""
    is_double, pitch, inset = pen.one_of(False, True), pen.pick(1, 2), pen.pick(1, 2)
    pen.repeat(*[HALF_TURN] * is_double)
    left, top, right, bottom = inset, inset, pen.w - inset, pen.h - inset
    start = left + pen.pick(-inset, 2)
    while right > left and bottom > top:
        pen.wall((start, top), (right, top), (right, bottom - pitch * is_double))
        if not is_double:
            pen.wall((right, bottom), (left, bottom), (left, min(top + pitch, bottom)))
        start = left
        left, top, right, bottom = left + pitch, top + pitch, right - pitch, bottom - pitch
    pen.pad(pen.w // 2, pen.h // 2)
    pen.open_column(pen.pick(-pen.w, pen.w - 1))


@theme("Rings", "Orbit", "Onion")
def rings(pen: Pen) -> None:
    """Rounded rings within rings, each with its own doors."""
    pen.repeat(pen.one_of(HALF_TURN, MIRROR))
    rim = {(x, y): sorted((min(x, pen.w - 1 - x), min(y, pen.h - 1 - y))) for x, y in pen.tiles}
    for number, inset in enumerate(range(1, (min(pen.w, pen.h) + 1) // 2, pen.pick(1, 2))):
        pen.outline({tile for tile, (near, far) in rim.items() if inset <= near and inset < far})
        x, y = pen.pick(inset + 1, pen.w - inset - 3), pen.pick(inset + 1, pen.h - inset - 2)
        pen.door(*(((x, inset), (x + 2, inset)), ((inset, y), (inset, y + 1)))[number % 2])
    pen.pad(pen.w // 2, pen.h // 2)


@theme("Orchard", "Pinball", "Colonnade")
def posts(pen: Pen) -> None:
    """A lattice of pillars, crosses or corners."""
    shape, across, down = pen.one_of("pillar", "cross", "corner"), pen.pick(2, 3), pen.pick(2, 3)
    pen.repeat(*FLIPS)
    size, room = shape == "pillar", shape == "cross"
    for x in centred(pen.w - size, across + room, pen.pick(1, 2)):
        for y in centred(pen.h - size, down + room, pen.pick(1, 2)):
            if 2 * x + size > pen.w or 2 * y + size > pen.h:
                continue
            pen.box(x, y, 1, 1) if size else pen.wall((x + 1, y), (x, y), (x, y + 1))
            pen.wall((x - room, y), (x, y), (x, y - room))


@theme("Rooms", "Hotel", "Gallery")
def rooms(pen: Pen) -> None:
    """A floor plan, with a door or two to each room."""
    pen.repeat(*FLIPS)
    x, y = pen.pick(2, pen.w // 2 - 1), pen.pick(2, pen.h // 2 - 1)
    hall = pen.one_of(0, 0, 1)
    pen.wall((x, 0), (x, pen.h // 2 + 1 if hall else y), (x, y), (0, y))
    pen.box(x + 1 - hall, y + 1 - hall, pen.w - 2 * (x + 1 - hall), pen.h - 2 * (y + 1 - hall))
    pen.repeat(*pen.one_of(FLIPS, FLIPS, (HALF_TURN,)))
    for _ in range(2):
        across, down = pen.pick(0, pen.w // 2), pen.pick(0, pen.h // 2)
        pen.door((across, y), (across + 1, y), (across + 1, y + 1 - hall), (across, y + 1 - hall))
        pen.door((x, down), (x, down + 1))
    pen.pad(x // 2, y // 2)


@theme("Comb", "Zipper", "Fishbone")
def comb(pen: Pen) -> None:
    """Teeth from two borders, or from a spine."""
    pen.repeat(pen.one_of(HALF_TURN, MIRROR))
    long, short, spine = pen.pick(2, pen.h // 2), pen.pick(1, 3), pen.one_of(0, pen.h // 2)
    teeth = centred(pen.w, pen.pick(1, 2), pen.pick(1, 2))
    pen.wall((teeth.start, spine), (pen.w - teeth.start, spine))
    for number, x in enumerate(teeth):
        pen.wall((x, spine), (x, spine + min((long, short)[number % 2], pen.h // 2 - bool(spine))))
        pen.wall((x, spine), (x, spine - short) if spine else (x, 0))
        pen.wall((x, pen.h), (x, pen.h - (0 if spine else short)))


@theme("Pinwheel", "Windmill", "Turbine")
def pinwheel(pen: Pen) -> None:
    """Four sails round a hub."""
    pen.repeat(HALF_TURN)
    hub, inset, depth = pen.pick(0, 1), pen.pick(0, 1), pen.pick(2, 3)
    left, top = (pen.w - 1) // 2 - hub, (pen.h - 1) // 2 - hub
    right, far = pen.w - left, pen.w - inset
    for rib in range(pen.pick(1, 2)):
        tip, end = left + depth + hub - rib, top + depth - rib
        pen.wall((left + rib, top), (left + rib, inset + rib), (tip, inset + rib))
        pen.wall((right, top + rib), (far - rib, top + rib), (far - rib, end))
    pen.wall((left, top), (left + pen.pick(0, 1), top))
    pen.pad(pen.w // 2, pen.h // 2)


@theme("Crossroads", "Junction", "Plaza")
def cross(pen: Pen) -> None:
    """Two roads that meet in the middle."""
    pen.repeat(*FLIPS)
    x, y = (pen.w - 1) // 2 - pen.pick(0, 1), (pen.h - 1) // 2 - pen.pick(0, 1)
    margin = pen.pick(0, 1)
    pen.wall((margin, y), (x, y), (x, margin))
    if margin and pen.one_of(False, True):
        pen.wall((margin, y), (margin, pen.h - y))
    else:
        pen.wall((x - 1, y - 1), (x - 1, margin + 1), (margin + 1, margin + 1))
    door = pen.pick(0, x)
    pen.door((door, y), (door + 1, y))
    pen.pad(x - 1, y - 1)


@theme("Stairs", "Cascade", "Terraces")
def stairs(pen: Pen) -> None:
    """Flights of steps that run side by side."""
    pen.repeat(HALF_TURN)
    tread, rise, margin = pen.pick(1, 2), pen.pick(1, 2), pen.pick(0, 1)
    apart = tread * pen.pick(3, 5)
    for start in range(pen.pick(0, apart - 1) - 3 * apart, pen.w, apart):
        for step, y in enumerate(range(margin, pen.h // 2 + 1, rise)):
            if margin <= (x := start + step * tread) <= pen.w - tread - margin:
                pen.wall((x, y), (x + tread, y), (x + tread, y + rise))


@theme("Craters", "Sieve", "Moonscape")
def craters(pen: Pen) -> None:
    """A field of holes, with hardly a wall."""
    pen.repeat(*FLIPS)
    across, down, stagger = pen.pick(2, 4), pen.pick(1, 3), pen.pick(0, 1)
    for row, y in enumerate(range((pen.h - 1) // 2 - pen.pick(0, 1), pen.pick(-1, 0), -down)):
        first = (pen.w - across) // 2 - (stagger or down == 1) * (row % 2) * (across // 2)
        for x in range(first, -1, -across):
            pen.hole(x, y)


@theme("Tunnels", "Subway", "Wormhole")
def tunnels(pen: Pen) -> None:
    """Corridors that leave by one border and come back by the other."""
    pen.repeat(*pen.one_of(FLIPS, (HALF_TURN,)))
    for y in (pen.pick(0, pen.h // 2 - 2), pen.pick(pen.h // 2 - 1, pen.h // 2)):
        length, bend = pen.pick(2, pen.w // 2 - 1), pen.pick(0, 2)
        pen.tunnel(y)
        pen.wall((0, y), (length, y), (length, y - bend))
        pen.wall((0, y + 1), (length, y + 1))
    middle = pen.pick(1, pen.h // 2)
    pen.wall((pen.w // 2, middle), (pen.w // 2, pen.h - middle))


@theme("Diamond", "Kite", "Jewel")
def diamond(pen: Pen) -> None:
    """A stepped lozenge, open along a row or a column."""
    pen.repeat(*FLIPS)
    reach = min(pen.w, pen.h) // 2 + pen.pick(-1, 1)
    for radius in (reach, reach - pen.pick(2, 6)):
        pen.outline({tile for tile in pen.tiles if sum(pen.from_middle(*tile)) <= radius})
    pen.open_row(pen.pick(0, pen.h // 2))
    pen.open_column(pen.pick(0, pen.w))
    pen.pad(pen.w // 2, pen.h // 2)


@theme("Moat", "Island", "Keep")
def moat(pen: Pen) -> None:
    """A ring of holes with a few bridges."""
    pen.repeat(*FLIPS)
    left, top = pen.pick(1, pen.w // 2 - 2), pen.pick(1, pen.h // 2 - 2)
    for x in range(left, pen.w - left):
        pen.hole(x, top)
    for y in range(top, pen.h - top):
        pen.hole(left, y)
    if pen.one_of(False, True):
        pen.bridge(left, top)
        pen.wall((left + 1, top), (left, top), (left, top + 1))
    pen.repeat(*pen.one_of(FLIPS, (HALF_TURN,), (MIRROR,)))
    pen.bridge(pen.pick(left, pen.w // 2), top)
    pen.bridge(left, pen.pick(top, pen.h // 2))
    pen.pad(pen.w // 2, pen.h // 2)


@theme("Teacups", "Harbour", "Stables")
def cups(pen: Pen) -> None:
    """Rows of pockets, open at one end."""
    pen.repeat(MIRROR)
    width, depth, space = pen.pick(1, 2), pen.pick(1, 2), pen.pick(1, 2)
    first, top = pen.one_of((pen.w - width) // 2, (pen.w - space) // 2 - width), pen.pick(1, 2)
    for y in (top, pen.h - top - depth):
        rim, base = pen.one_of((y, y + depth), (y + depth, y))
        for x in range(first, 0, -width - space):
            pen.wall((x, rim), (x, base), (x + width, base), (x + width, rim))
            pen.pad(x, min(base, y + depth - 1))


@theme("Brickwork", "Ladders", "Loom")
def bricks(pen: Pen) -> None:
    """Courses of short walls, each shifted against the last."""
    pen.repeat(MIRROR)
    length, space = pen.pick(1, 3), pen.pick(1, 2)
    first = pen.pick(0, length + space - 1) - length
    for course, y in enumerate(centred(pen.h, pen.pick(1, 2), pen.pick(1, 2))):
        for x in range(first + course % 2 * ((length + space) // 2), pen.w // 2, length + space):
            pen.wall((x, y), (min(x + length, (pen.w + 1) // 2), y))


@theme("Hourglass", "Funnel", "Bow Tie")
def hourglass(pen: Pen) -> None:
    """Two funnels that meet at a narrow waist."""
    pen.repeat(*FLIPS)
    tread, x = pen.pick(1, 2), (pen.w - 1) // 2 - pen.pick(0, 1)
    for y in range((pen.h + 1) // 2, pen.pick(0, 1), -1):
        pen.wall((x, y), (x, y - 1), (x - tread, y - 1))
        x -= tread
    pen.open_row(pen.pick(0, pen.h))
    pen.pad(0, pen.h // 2)


@theme("Crest", "Mask", "Totem")
def crest(pen: Pen) -> None:
    """A figure with a left and a right side alike."""
    pen.repeat(MIRROR)
    spans = [0]
    while len(spans) < pen.h - 1:
        spans += [pen.pick(1, (pen.w - 1) // 2)] * pen.pick(1, 2)
    pen.outline(
        {(x, y) for x, y in pen.tiles if y < pen.h - 1 and pen.from_middle(x, y)[0] < spans[y]}
    )
    pen.open_row(pen.pick(1, pen.h - 2))
    pen.pad(pen.w // 2, 1)
    pen.pad(pen.w // 2, pen.h - 2)


@theme("Rivers", "Fords", "Canyon")
def rivers(pen: Pen) -> None:
    """Bands of holes across the board, each with a ford."""
    pen.repeat(pen.one_of(HALF_TURN, MIRROR))
    banks = range(pen.pick(1, 3), (pen.w + 1) // 2 - 1 + pen.w % 2, pen.pick(2, 4))
    rails = pen.pick(0, 1)
    for x in banks:
        for y in range(pen.h):
            pen.hole(x, y)
        for y in (pen.pick(0, pen.h - 1), pen.pick(0, pen.h - 1), pen.pick(0, 2 * pen.h)):
            pen.bridge(x, y)
            pen.wall((x, y), (x + rails, y))
            pen.wall((x, y + 1), (x + rails, y + 1))
