"""How each tile looks, as data that any renderer can draw.

Decoration is flat on the floor and stops nobody. Its paths are SVG, in squares from the top left
of the tile before it is turned. Walls and doorways are not here: they are drawn from the edges.
"""

from typing import NamedTuple


class Mark(NamedTuple):
    """One path. With a `width` it is a line with round ends, and without it is filled."""

    path: str
    colour: str
    width: float = 0


class Look(NamedTuple):
    name: str
    floor: str
    marks: tuple[Mark, ...]


def _discs(radius: float, *centres: tuple[float, float]) -> str:
    arc = f"a{radius:g} {radius:g} 0 1 0"
    return "".join(
        f"M{x - radius:g} {y:g}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0z" for x, y in centres
    )


def _boxes(width: float, height: float, *corners: tuple[float, float]) -> str:
    return "".join(f"M{x:g} {y:g}h{width:g}v{height:g}h{-width:g}z" for x, y in corners)


_CORNERS = ((0.55, 0.55), (3.45, 0.55), (0.55, 3.45), (3.45, 3.45))
_CAPS = ((0.6, 3.4), (1.15, 3.5), (0.5, 2.8), (3.45, 0.55), (3.4, 3.4))
_SHELVES = ((0.3, 3.35), (1.5, 3.35), (2.7, 3.35))

LOOKS = {
    "start": Look(
        "Stairs",
        "#8a7d62",
        (
            Mark(_boxes(1.8, 1.8, (1.1, 1.1)), "#a89a78"),
            Mark(_boxes(1.8, 0.9, (1.1, 1.1)), "#c4b58d"),
            Mark(_boxes(1.8, 0.45, (1.1, 1.1)), "#e2d3a6"),
            Mark("M1.1 1.55h1.8M1.1 2h1.8M1.1 2.45h1.8M1.1 1.1v1.8h1.8v-1.8", "#5d523d", 0.06),
        ),
    ),
    "tile-2exit-a": Look(
        "Long Gallery",
        "#66565c",
        (
            Mark(_boxes(1.3, 3.4, (1.35, 0.3)), "#853f48"),
            Mark("M1.5 .45v3.1M2.5 .45v3.1M2 1.6l.25 .4l-.25 .4l-.25-.4z", "#c39a5b", 0.05),
        ),
    ),
    "tile-2exit-b": Look(
        "Mushroom Bend",
        "#4c6650",
        (
            Mark("M.25 2.1q.9-.1 1 .7q.8 .1 .8 .95h-1.8z", "#5c8055"),
            Mark(_discs(0.2, *_CAPS), "#c98f6b"),
            Mark(_discs(0.06, *_CAPS), "#f2e2c4"),
        ),
    ),
    "tile-2exit-c": Look(
        "Web Corner",
        "#585470",
        (
            Mark(
                "M.25 3.75l.3-2.1M.25 3.75l1.2-1.8M.25 3.75l1.8-1.2M.25 3.75l2.1-.3",
                "#aaa6c4",
                0.04,
            ),
            Mark("M.4 2.8q.2 .2 .4 .1q0 .3 .3 .3q-.1 .2 .1 .4", "#aaa6c4", 0.04),
            Mark("M.5 2q.3 .4 .75 .25q0 .5 .5 .5q-.15 .45 .25 .75", "#aaa6c4", 0.04),
        ),
    ),
    "tile-3exit-a": Look(
        "Cistern",
        "#47656f",
        (
            Mark("M.8 3.75a1.2 1.2 0 0 1 2.4 0z", "#4a93a8"),
            Mark("M.8 3.75a1.2 1.2 0 0 1 2.4 0", "#93aeb2", 0.1),
            Mark("M1.4 3.35q.15-.15 .3 0t.3 0t.3 0t.3 0", "#b5e3ea", 0.05),
        ),
    ),
    "tile-3exit-b": Look(
        "Archive",
        "#725c44",
        (
            Mark(_boxes(1, 0.4, *_SHELVES), "#4a3624"),
            Mark("M.5 3.45v.2M.9 3.45v.2M1.9 3.45v.2M2.9 3.45v.2M3.5 3.45v.2", "#c9784f", 0.12),
            Mark("M.7 3.45v.2M1.1 3.45v.2M1.7 3.45v.2M2.3 3.45v.2M3.1 3.45v.2", "#8fae8b", 0.12),
            Mark("M.4 .5l.4-.12l.15 .5l-.4 .12zM3.2 2.6l.4 .15l-.15 .4l-.4-.15z", "#d9cba6"),
        ),
    ),
    "tile-3exit-c": Look(
        "Cold Forge",
        "#684c44",
        (
            Mark("M.4 3.6l.6-.5l.5 .2l.5-.7l.6 .5l.4-.2l.6 .7M2 2.6l-.2-.5l.3-.4", "#3d2a27", 0.14),
            Mark("M.4 3.6l.6-.5l.5 .2l.5-.7l.6 .5l.4-.2l.6 .7", "#d9773b", 0.05),
            Mark(_discs(0.07, (0.6, 0.6), (3.3, 0.5), (3.5, 0.75)), "#d9773b"),
        ),
    ),
    "tile-4exit-a": Look(
        "Compass Hall",
        "#5c6470",
        (
            Mark("M2 .8l.3 .9l.9 .3l-.9 .3l-.3 .9l-.3-.9l-.9-.3l.9-.3z", "#8792a1"),
            Mark("M2 .8l.3 .9l-.3 .3l-.3-.3z", "#b9c2cd"),
            Mark(_discs(0.22, *_CORNERS), "#8792a1"),
        ),
    ),
    "tile-4exit-b": Look(
        "Rune Circle",
        "#45527a",
        (
            Mark(_discs(1.15, (2, 2)) + _discs(0.85, (2, 2)), "#8098d6", 0.05),
            Mark("M2 1.15l.74 1.28h-1.48z", "#8098d6", 0.05),
            Mark(_discs(0.09, *_CORNERS), "#c3d2fa"),
        ),
    ),
}
