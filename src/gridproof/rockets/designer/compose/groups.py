"""What the search adds to a scene: pieces in formation, with any walls that are built for them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gridproof.core.grid import DIRECTIONS
from gridproof.core.options import Span
from gridproof.core.random import Random
from gridproof.rockets.designer.compose.site import Site
from gridproof.rockets.designer.review.marks import (
    CAT,
    FLIPS,
    GAP,
    HOLE,
    MOUSE,
    ROCKET,
    WALL,
    Flip,
    Mark,
    Marks,
    on_side,
    on_tile,
)
from gridproof.rockets.designer.story import WAY_OUT

Place = tuple[int, int, int]
"""A tile's column and row, and a heading."""
Formation = tuple[list[Place], list[Place]]
"""Where the pieces stand, and the sides of tiles that are walled for them."""
_STEPS = [way.delta for way in DIRECTIONS]
_HOUSED = {HOLE: 0, ROCKET: 1}
"""How many groups in four get their own walls, where that is not three."""


class Group(NamedTuple):
    kind: str
    drawn: tuple[Mark, ...]
    flips: tuple[Flip, ...]
    marks: Marks
    """What is drawn, with its images in those flips. A group of walls opens any that stand."""
    tiles: frozenset[tuple[int, int]]
    charm: float
    """Up to 1, how much its pieces look at home."""
    balance: float
    """The share of it that the scene's symmetry maps onto itself."""


def group_of(kind: str, drawn: Iterable[Mark], flips: tuple[Flip, ...], site: Site) -> Group:
    drawn = tuple(filter(site.holds, drawn))
    marks = {*drawn, *(flip.of(mark, site.size) for flip in flips for mark in drawn)}
    pieces = {mark[1:3]: mark for mark in sorted(marks) if mark.kind not in (WALL, GAP)}
    # Of two images that meet on one tile, one stays.
    kept = frozenset(mark for mark in marks if pieces.get(mark[1:3], mark) == mark)
    return Group(kind, drawn, flips, kept, frozenset(pieces), site.charm(kept), site.balance(kept))


def new_group(kind: str, count: Span, site: Site, random: Random) -> Group:
    """About `count` pieces. In a scene with a symmetry, most groups follow it."""
    wanted = min(random.between(*count), random.between(*count))
    flips = site.flips if random.below(3) else (random.choice(site.flips or FLIPS),)
    if len(flips) >= wanted:
        flips = flips[:1] * (wanted > 1)
    if random.below(8) < (1 if site.flips else 5):
        flips = ()
    x, y, heading = place = site.spot(kind, random)
    if kind == WALL:
        return group_of(kind, _stroke(place, random), site.flips, site)
    if kind == GAP:
        lines = range(wanted) if wanted > 1 else [(y, x)[heading % 2]]
        ends = [(end, 2 * line + 1) for line in lines for end in (0, 2 * site.size[heading % 2])]
        return group_of(kind, (Mark(GAP, *end[:: 1 - heading % 2 * 2]) for end in ends), (), site)
    each = -(-wanted // (1 + len(flips)))
    formations = _CROWDS if kind == MOUSE and wanted > max(site.size) else _FORMATIONS[kind]
    places, sides = random.choice(formations)(site, place, each, random)
    facing = kind in (MOUSE, CAT)
    drawn = [on_tile(kind, x, y, way * facing) for x, y, way in places]
    is_housed = random.below(4) < _HOUSED.get(kind, 3)
    if is_housed and site.is_clear(side[:2] for side in sides):
        drawn += [on_side(WALL, *side) for side in sides]
    return group_of(kind, drawn, flips, site)


def nudged(group: Group, site: Site, random: Random) -> Group:
    """Moved by a tile, or with its sprites turned."""
    turn, (dx, dy) = random.between(1, 3), random.choice(_STEPS)
    if group.kind in (MOUSE, CAT) and random.below(3) == 0:
        drawn = [
            mark if mark.kind == WALL else mark._replace(heading=(mark.heading + turn) % 4)
            for mark in group.drawn
        ]
    else:
        drawn = [Mark(kind, x + 2 * dx, y + 2 * dy, way) for kind, x, y, way in group.drawn]
    return group_of(group.kind, drawn, group.flips, site)


def _stroke(place: Place, random: Random) -> list[Mark]:
    """A corner, or a straight wall."""
    x, y, side = place
    if random.below(2):
        return [on_side(WALL, x, y, side), on_side(WALL, x, y, (side + 1) % 4)]
    dx, dy = _STEPS[(side + 1) % 4]
    return [on_side(WALL, x + n * dx, y + n * dy, side) for n in range(random.choice((1, 1, 2, 4)))]


def _queue(site: Site, place: Place, count: int, random: Random) -> Formation:
    """Nose to tail, round the bends that they will run. A straight queue may get a corridor."""
    (x, y, way), places, pitch = place, list[Place](), random.choice((1, 1, 1, 2))
    for _ in range(count * pitch):
        if (onward := WAY_OUT[site.walls_at(x, y)][way]) is None:
            break
        places.append((x, y, way := onward))
        x, y = (x + _STEPS[way][0]) % site.size[0], (y + _STEPS[way][1]) % site.size[1]
    is_straight = len({way for _, _, way in places}) == 1 and count > 1
    sides = [(x, y, (way + turn) % 4) for x, y, way in places for turn in (1, 3)]
    return places[::pitch], sides * is_straight


def _rank(site: Site, place: Place, count: int, random: Random) -> Formation:
    """Abreast, and in more rows if need be. A single row may get a stall for each."""
    x, y, way = place
    (dx, dy), span = _STEPS[way], site.size[way % 2]
    pitch = random.choice((1, 1, 2)) if 2 * count <= span + 1 else 1
    rows = -(-count // span)
    abreast = -(-count // rows)
    room = span - (abreast - 1) * pitch - 1
    first = random.choice((0, room, room // 2, room // 2, random.between(0, room)))
    first = first if count > 1 else (x, y)[way % 2]
    places = [
        (x + row * dx, at, way) if way % 2 else (at, y + row * dy, way)
        for row in range(rows)
        for at in range(first, first + abreast * pitch, pitch)
    ]
    return places, _stalls(places) * (rows == 1)


def _slant(site: Site, place: Place, count: int, random: Random) -> Formation:
    (x, y, way), (dx, dy) = place, (random.choice((-1, 1)), random.choice((-1, 1)))
    places = [(x + n * dx, y + n * dy, way) for n in range(count)]
    return places, [(x, y, (way + turn) % 4) for x, y, _ in places for turn in (2, 2 + dx)]


def _alike(site: Site, place: Place, count: int, random: Random) -> Formation:
    """One in each nook of the same shape."""
    x, y, way = place
    tiles = site.tiles_like(x, y)
    tiles.sort(key=lambda at: (at[0] != x and at[1] != y, abs(at[0] - x) + abs(at[1] - y)))
    return [(*tile, way) for tile in tiles[:count]], []


def _ring(site: Site, place: Place, count: int, random: Random) -> Formation:
    """Running round a yard, which has one gate."""
    w = random.between(2, max(2, min(site.size[0] - 2, count // 2)))
    h = max(2, min(site.size[1] - 2, (count + 1) // 2 + 2 - w + random.below(2)))
    x, y = min(place[0], site.size[0] - w), min(place[1], site.size[1] - h)
    places = []
    for way in (1, 2, 3, 0):
        for _ in range((h, w)[way % 2] - 1):
            places.append((x, y, way))
            x, y = x + _STEPS[way][0], y + _STEPS[way][1]
    sides = [(x, y, (way + 3) % 4) for x, y, way in places]
    sides += [(x + _STEPS[way][0], y + _STEPS[way][1], (way + 3) % 4) for x, y, way in places]
    sides = sorted(set(sides))
    sides.remove(random.choice(sides))
    return places[:: max(1, len(places) // count)][:count], sides


def _swirl(site: Site, place: Place, count: int, random: Random) -> Formation:
    """Filling the room or the corridors around one tile, and circling it."""
    (x, y, _), tiles = place, [place[:2]]
    for a, b in tiles:
        ways = (way for way in range(4) if not site.walls_at(a, b) >> way & 1)
        beside = ((a + _STEPS[way][0], b + _STEPS[way][1]) for way in ways)
        tiles += [at for at in beside if at not in tiles and site.holds(on_tile(MOUSE, *at))]
        if len(tiles) >= count:
            break
    places = []
    for a, b in tiles[:count]:
        way = (2 if a > x else 0) if abs(a - x) > abs(b - y) else (3 if b > y else 1)
        places.append((a, b, WAY_OUT[site.walls_at(a, b)][way] or 0))
    return places, []


def _stalls(places: list[Place]) -> list[Place]:
    return [(x, y, (way + turn) % 4) for x, y, way in places for turn in (1, 2, 3)]


_CROWDS = (_queue, _queue, _ring, _ring, _swirl, _alike)
_FORMATIONS: dict[str, tuple[Callable[[Site, Place, int, Random], Formation], ...]] = {
    MOUSE: (_queue, _queue, _rank, _rank, _rank, _alike, _alike, _ring),
    CAT: (_queue, _queue, _rank, _rank, _rank, _alike, _alike, _slant, _ring),
    ROCKET: (_rank, _rank, _alike),
    HOLE: (_rank, _rank, _rank, _alike, _slant),
}
