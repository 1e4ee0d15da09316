"""SVG pictures. Walls and doorways are drawn from a tile's edges, so they agree with the rules."""

from collections.abc import Sequence

from gridproof.core.drawing.picture import Picture, element, plain
from gridproof.core.errors import counted
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.dungeon.constants import RELIC_SPOT, SIDE
from gridproof.dungeon.events import RelicTaken, Walked
from gridproof.dungeon.formats.looks import LOOKS, Mark
from gridproof.dungeon.level import Level
from gridproof.dungeon.moves import Move
from gridproof.dungeon.rules import replay, start
from gridproof.dungeon.state import State, Warden
from gridproof.dungeon.table.heroes import HEROES, Hero
from gridproof.dungeon.table.tiles import Edge, Edges, PlacedTile, exits

_SQUARE = 22
"""Pixels."""
_MARGIN = 1.5
_CARDS_IN_A_ROW = 8
_CARD = 2.2
_NIGHT, _WALL, _RUBBLE, _GOLD, _MIST = "#17151f", "#cfc7b6", "#c98a5e", "#ffd166", "#d8c9ff"
_COLOURS = dict(zip(HEROES, ("#ffe08a", "#7fdcff", "#ff9d8a", "#a5f0a0", "#f6a8ec"), strict=True))

# The north edge of a tile. The others are the same, turned about the tile's middle.
_EDGE_MARKS = {
    Edge.WALL: (Mark("M0 0h4v.2h-4z", _WALL),),
    Edge.OPEN: (Mark("M0 0h1v.2h-1zM3 0h1v.2h-1z", _WALL),),
    Edge.UNEXPLORED: (
        Mark("M0 0h1v.2h-1zM3 0h1v.2h-1z", _WALL),
        Mark("M1.2 .06h.25M1.87 .06h.25M2.55 .06h.25", _GOLD, 0.1),
    ),
}
_RUBBLE_MARK = Mark(
    "M1 .3l.2-.3h.3l.2 .35zM1.7 .2l.2-.2h.4l-.1 .4zM2.3 .35l.2-.35h.3l.2 .3z", _RUBBLE
)
_GRID = Mark("M1 0v4M2 0v4M3 0v4M0 1h4M0 2h4M0 3h4", "#00000026", 0.03)


def picture(level: Level, solution: Sequence[Move] | None = None) -> Picture:
    """The dungeon that a solution builds, with each hero's route; or else the start and deck."""
    if solution is None:
        return _with_deck(level)
    result = replay(level, solution)
    events = result.events
    routes = [_route(event) for event in events if isinstance(event, Walked) and event.path]
    relics = [_relic(event.square) for event in events if isinstance(event, RelicTaken)]
    return _framed(result.state, "".join(routes + relics))


def picture_of_state(state: State) -> Picture:
    """The table as a player sees it."""
    return _framed(state, "")


def title(level: Level) -> str:
    """The level in a line."""
    party = ", ".join(name.capitalize() for name in level.heroes)
    oil = "" if level.oil is None else f", {level.oil} oil"
    return f"{level.name or level.scenario}: {party}; {counted(len(level.deck), 'tile')}{oil}"


def draw_tile(tile: PlacedTile) -> str:
    """One tile's markup, in squares from its own top left."""
    look = LOOKS[tile.tile_type]
    floor = element("rect", width=SIDE, height=SIDE, fill=look.floor)
    decoration = _turned(look.marks, tile.rotation)
    edges = (
        _turned(_EDGE_MARKS[tile.edges[side]] + (_RUBBLE_MARK,) * (side in tile.rubble), 90 * side)
        for side in DIRECTIONS
    )
    return "".join((floor, _mark(_GRID), decoration, *edges))


def _framed(state: State, overlay: str) -> Picture:
    tiles = state.dungeon.tiles
    xs, ys = zip(*(tile.position for tile in tiles), strict=True)
    width = (max(xs) - min(xs) + 1) * SIDE + 2 * _MARGIN
    height = (max(ys) - min(ys) + 1) * SIDE + 2 * _MARGIN
    table = _moved(_table(state, overlay), _MARGIN - min(xs) * SIDE, _MARGIN - min(ys) * SIDE)
    return _picture(width, height, table, state.level)


def _with_deck(level: Level) -> Picture:
    pitch, top = _CARD + 0.3, SIDE + 2 * _MARGIN
    width = _CARDS_IN_A_ROW * pitch + 0.7
    parts = [_moved(_table(start(level), ""), (width - SIDE) / 2, _MARGIN)]
    for place, tile_type in enumerate(level.deck):
        row, column = divmod(place, _CARDS_IN_A_ROW)
        card = _card(tile_type) + (_relic(Cell(*RELIC_SPOT)) if place in level.relics else "")
        parts.append(_moved(card, 0.5 + column * pitch, top + row * pitch, _CARD / SIDE))
    rows = -(-len(level.deck) // _CARDS_IN_A_ROW)
    return _picture(width, top + rows * pitch + 0.2, "".join(parts), level)


def _picture(width: float, height: float, body: str, level: Level) -> Picture:
    night = element("rect", width=width, height=height, fill=_NIGHT)
    body = _moved(night + body, 0, 0, _SQUARE)
    return Picture(width * _SQUARE, height * _SQUARE, body, title(level))


def _table(state: State, overlay: str) -> str:
    tiles = state.dungeon.tiles
    return "".join(
        (
            *(_moved(draw_tile(tile), *tile.square((0, 0))) for tile in tiles),
            *(_question(tile, side) for tile in tiles for side in tile.sides(Edge.UNEXPLORED)),
            overlay,
            *map(_relic, state.relics),
            *map(_warden, state.wardens),
            *map(_hero, state.heroes),
        )
    )


def _card(tile_type: str) -> str:
    edges = Edges(*(Edge.UNEXPLORED if s in exits(tile_type) else Edge.WALL for s in DIRECTIONS))
    return draw_tile(PlacedTile("", tile_type, Cell(0, 0), 0, edges))


def _question(tile: PlacedTile, side: Direction) -> str:
    (x, y), (dx, dy) = tile.square((2, 2)), side.delta
    return _letter("?", x + 2.7 * dx, y + 2.7 * dy, _GOLD, 0.9)


def _route(walk: Walked) -> str:
    points = "L".join(f"{x + 0.5:g} {y + 0.5:g}" for x, y in (walk.start, *walk.path))
    colour, (x, y) = _COLOURS[walk.hero], walk.path[-1]
    stop = element("circle", cx=x + 0.5, cy=y + 0.5, r=0.16, fill=colour)
    return _mark(Mark(f"M{points}", colour, 0.09)) + stop


def _relic(square: Cell) -> str:
    gem = element(
        "path", d="M.5 0l.45 .5l-.45 .5l-.45-.5z", fill=_GOLD, stroke=_NIGHT, stroke_width=0.08
    )
    return _moved(gem, *square)


def _warden(warden: Warden) -> str:
    (x, y), (to_x, to_y) = warden.position, warden.next_step
    step = Mark(f"M2 2l{(to_x - x) * 3} {(to_y - y) * 3}", _MIST + "80", 0.2)
    cloak = Mark("M1.5 2.6v-.7a.5 .5 0 0 1 1 0v.7l-.25-.2l-.25 .2l-.25-.2z", _MIST)
    eyes = Mark("M1.83 1.85v.1M2.17 1.85v.1", _NIGHT, 0.14)
    return _moved("".join(map(_mark, (step, cloak, eyes))), x * SIDE, y * SIDE)


def _hero(hero: Hero) -> str:
    x, y = hero.square.x + 0.5, hero.square.y + 0.5
    colour = _COLOURS[hero.name]
    disc = element("circle", cx=x, cy=y, r=0.44, fill=colour, stroke=_NIGHT, stroke_width=0.08)
    return disc + _letter(hero.title[0], x, y, _NIGHT, 0.55)


def _letter(letter: str, x: float, y: float, colour: str, size: float) -> str:
    # Drawn large and scaled down, because browsers may enforce a smallest font size.
    text = element(
        "text", plain(letter), y=7, font_size=20, font_weight=700, text_anchor="middle", fill=colour
    )
    return _moved(text, x, y, size / 20)


def _mark(mark: Mark) -> str:
    if not mark.width:
        return element("path", d=mark.path, fill=mark.colour)
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return element(
        "path", d=mark.path, fill="none", stroke=mark.colour, stroke_width=mark.width, **ends
    )


def _turned(marks: Sequence[Mark], degrees: int) -> str:
    return element("g", *map(_mark, marks), transform=f"rotate({degrees} 2 2)")


def _moved(markup: str, x: float, y: float, scale: float = 1) -> str:
    return element("g", markup, transform=f"translate({x:g} {y:g}) scale({scale:g})")
