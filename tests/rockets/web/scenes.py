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
