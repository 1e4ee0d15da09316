"""A level drawn for the terminal and as SVG, with its deduction chain if there is one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from gridproof.core.drawing.picture import Picture, element
from gridproof.core.errors import IllegalMoveError, counted
from gridproof.core.grid import Cell
from gridproof.forest import rules
from gridproof.forest.level import Level, Tile
from gridproof.forest.moves import Move

_SIDE = 32
_MARGIN = 6
_CAPTION = 20
_MOSS, _INK = "#2f5238", "#22301f"
_OPENING, _UNSEEN = "#f6f0dc", "#c4dcae"
_TIER_FILLS = {1: _UNSEEN, 2: "#f7d774", 3: "#f2a08a"}
_NUMBER_FILLS = ("#1f5fb0", "#1f6b2c", "#b3261e", "#4a2a8a", "#7a3d10", "#0d6e73", _INK, "#555")

# Each drawing is a list of (path, fill), on a square of side 32.
_JAWS = "M16 4l3 6 6-3-3 6 6 3-6 3 3 6-6-3-3 6-3-6-6 3 3-6-6-3 6-3-3-6 6 3z"
_EYE = "M16 13a3 3 0 1 0 .01 0z"
_ARCH = "M8 27V14a8 8 0 0 1 16 0v13z"
_ART = {
    Tile.TRAP: [(_JAWS, "#3b3b44"), (_EYE, "#e8e2d0")],
    Tile.ELITE: [(_JAWS, "#a3162b"), (_EYE, "#ffd34d")],
    Tile.OBSTACLE: [("M4 26l2-11 7-8 9 2 6 9-1 8z", "#8a8f94"), ("M13 7l9 2-5 7-11-1z", "#b4b9bd")],
    Tile.START: [("M9 27V5h2v22z", "#6b4423"), ("M11 6h11l5 5-5 5H11z", "#2e8b57")],
    Tile.EXIT: [(_ARCH, "#2e8b57"), ("M12 27V15a4 4 0 0 1 8 0v12z", "#fff6c2")],
    Tile.DOOR: [(_ARCH, "#8a5a2b"), ("M20 18a1.5 1.5 0 1 0 .01 0z", "#ffd34d")],
    Tile.TREASURE: [("M16 7a9 9 0 1 0 .01 0z", "#f2b91e"), ("M15 11h2v10h-2z", "#fff1b8")],
    Tile.CHEST: [("M5 25V14q0-6 6-6h10q6 0 6 6v11z", "#a8642a"), ("M5 15h22v3H5z", "#ffd34d")],
    Tile.GEM: [("M10 8h12l5 6-11 13L5 14z", "#35b6d9"), ("M12 14h8l-4 13z", "#b5eefc")],
}

Tiers = Mapping[Cell, int]


def draw(level: Level, solution: Sequence[Move] | None = None) -> str:
    """The board with its numbers. Beside it, the tier of the step that decides each cell."""
    parts = []
    for board, tiers in zip(level.boards(), _tiers(level, solution), strict=False):
        lines = [
            " ".join(_mark(board, Cell(x, y)) for x in range(board.width))
            + ("    " + _tier_row(board, tiers, y) if tiers else "")
            for y in range(board.height)
        ]
        parts.append("\n".join(lines))
    legend = ["Right: the tier of the step that decides each cell."] if _is_chain(solution) else []
    return "\n".join([_summary(level), "\nroom:\n".join(parts), *legend])


def picture(level: Level, solution: Sequence[Move] | None = None) -> Picture:
    """Pale cells are open at the start. Yellow ones take a tier 2 step, and red ones tier 3."""
    left, parts = _MARGIN, []
    for board, tiers in zip(level.boards(), _tiers(level, solution), strict=False):
        parts.append(_at(left, _MARGIN, *_cells(board, tiers)))
        left += board.width * _SIDE + 2 * _MARGIN
    width = left - _MARGIN
    height = max(board.height for board in level.boards()) * _SIDE + 2 * _MARGIN
    if _is_chain(solution):
        parts.extend(_legend(height))
        width, height = max(width, 160), height + _CAPTION
    ground = element("rect", width=width, height=height, rx=8, fill=_MOSS)
    return Picture(width, height, ground + "".join(parts), level.name or _summary(level))


def picture_of_start(level: Level) -> Picture:
    """What the player sees before the first move: the opening, the obstacles and the exit."""
    return picture_of_state(rules.start(level))


def picture_of_state(state: rules.State) -> Picture:
    """What the player sees of the forest. A trap that was sprung lies on red."""
    level, board = state.level, state.forest
    cells = _cells(level, dict.fromkeys(board.sprung, 3), board)
    width, height = (side * _SIDE + 2 * _MARGIN for side in (level.width, level.height))
    ground = element("rect", width=width, height=height + _CAPTION, rx=8, fill=_MOSS)
    total = counted(len(level.traps), "trap")
    words = element("text", total, x=_MARGIN + 1, y=height + 11, font_size=11, fill=_OPENING)
    body = ground + _at(_MARGIN, _MARGIN, *cells) + words
    return Picture(width, height + _CAPTION, body, level.name or _summary(level))


def tiles() -> dict[str, Picture]:
    """The art as squares, from which a map editor can lay any board."""
    moss = element("rect", width=_SIDE, height=_SIDE, fill=_MOSS)
    figures = {
        "open": moss + _square(_OPENING),
        "hidden": moss + _square(_UNSEEN),
        **{tile.name.lower(): _figure(tile) for tile in _ART},
        **{f"number_{number}": _number(number, in_corner=False) for number in range(1, 9)},
        **{f"corner_{number}": _number(number, in_corner=True) for number in range(1, 9)},
    }
    return {name: Picture(_SIDE, _SIDE, figure, name) for name, figure in figures.items()}


def _summary(level: Level) -> str:
    kind = "classic" if level.exit is None else "forest"
    return f"{level.width}x{level.height} {kind}, {counted(len(level.traps), 'trap')}"


def _is_chain(solution: Sequence[Move] | None) -> bool:
    return any(move.tier for move in solution or ())


def _tiers(level: Level, solution: Sequence[Move] | None) -> tuple[Tiers, Tiers]:
    """The tiers in the forest and in the room, as far as the solution can be played."""
    tiers: tuple[dict[Cell, int], dict[Cell, int]] = ({}, {})
    state = rules.start(level)
    for move in solution or ():
        if move.cell is not None and move.tier:
            tiers[state.in_room][move.cell] = move.tier
        try:
            state, _ = rules.apply(state, move)
        except IllegalMoveError:
            break
    return tiers


def _mark(level: Level, cell: Cell) -> str:
    tile = level.tile(cell)
    return str(level.numbers[cell] or tile) if tile is Tile.EMPTY else tile


def _tier_row(level: Level, tiers: Tiers, y: int) -> str:
    return " ".join(str(tiers.get(Cell(x, y), ".")) for x in range(level.width))


def _cells(level: Level, tiers: Tiers, seen: rules.Board | None = None) -> Iterator[str]:
    """With `seen`, only what the player has uncovered."""
    opening = (seen or rules.start(level).forest).opened
    for cell in level.neighbours:
        fill = _OPENING if cell in opening else _TIER_FILLS[tiers.get(cell, 1)]
        is_seen = cell in opening or level.tile(cell) in (Tile.OBSTACLE, Tile.EXIT)
        content = _content(level, cell) if is_seen or seen is None or cell in seen.sprung else ""
        yield _at(cell.x * _SIDE, cell.y * _SIDE, _square(fill), content)


def _square(fill: str) -> str:
    return element("rect", x=1, y=1, width=_SIDE - 2, height=_SIDE - 2, rx=4, fill=fill)


def _content(level: Level, cell: Cell) -> str:
    figure = _figure(level.tile(cell))
    if cell in level.ground and (number := level.numbers[cell]):
        return figure + _number(number, in_corner=bool(figure))
    return figure


def _figure(tile: Tile) -> str:
    return "".join(
        element("path", d=outline, fill=fill, stroke=_INK, stroke_width=0.6)
        for outline, fill in _ART.get(tile, [])
    )


def _number(number: int, in_corner: bool) -> str:
    x, y, size = (27, 30, 10) if in_corner else (16, 22, 17)
    style = {"text_anchor": "middle", "font_weight": 700, "fill": _NUMBER_FILLS[number - 1]}
    return element("text", str(number), x=x, y=y, font_size=size, **style)


def _legend(top: int) -> Iterator[str]:
    for tier, fill in _TIER_FILLS.items():
        swatch = element("rect", width=10, height=10, rx=2, fill=fill)
        words = element("text", f"tier {tier}", x=13, y=9, font_size=11, fill=_OPENING)
        yield _at(_MARGIN + 1 + (tier - 1) * 50, top + 2, swatch, words)


def _at(x: int, y: int, *children: str) -> str:
    return element("g", *children, transform=f"translate({x} {y})")
