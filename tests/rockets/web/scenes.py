"""Small Rockets levels for the server's and the pages' tests."""

from gridproof import rockets


def level_of(drawing):
    return rockets.write(rockets.read_drawing(drawing).level)


# One arrow, south at [1, 0], wins. With none the mouse falls.
CORNER_DRAWING = """
name: Corner
arrows: 2
+---+---+---+---+
|M>   .   .   O |
+   +   +   +   +
| .   .   .   . |
+   +   +   +   +
| .   R   .   . |
+---+---+---+---+
"""
CORNER = level_of(CORNER_DRAWING)
WINNING_ARROW = {"kind": "place", "x": 1, "y": 0, "direction": "south"}
START = {"kind": "start"}

HEAD_ON = level_of("""
arrows: 1
+---+---+---+---+
|M>   .   .  C< |
+   +   +   +   +
| .   R   .   . |
+   +   +   +   +
| .   .   .   . |
+---+---+---+---+
""")

CIRCLING = level_of("""
arrows: 1
+---+---+---+---+
| .   .   .  M< |
+   +   +   +   +
|M>   R   .  M< |
+   +   +   +   +
| .   .   .  M< |
+---+---+---+---+
|C>   .   .   . |
+---+---+---+---+
""")

# The author goes round by the third column, but one arrow, south at [1, 0], is enough.
DETOUR = rockets.draw(rockets.read(CORNER).level, [(2, 0, "south"), (2, 2, "west")])

_CROWDED = rockets.Settings(
    width=14, height=14, mice=30, cats=8, holes=10, rockets=1, walls=50, arrows=20
)
TOO_HARD = rockets.write(rockets.BoardBuilder(_CROWDED).build(0))
