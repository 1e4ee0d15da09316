from dataclasses import replace
from xml.etree import ElementTree

import pytest

from gridproof import dungeon
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.dungeon import Edge, PlacedTile
from gridproof.dungeon.formats.picture import draw_tile, picture
from gridproof.dungeon.table.tiles import BASIC_DECK, ROTATIONS, Edges, exits
from tests.dungeon.boards import board, expedition, scene


def test_each_tile_looks_different():
    looks = dungeon.catalogue()["tiles"]
    assert looks.keys() == {"start", *BASIC_DECK}
    for trait in ("name", "floor", "marks"):
        assert len({str(look[trait]) for look in looks.values()}) == len(looks)


@pytest.mark.parametrize("tile_type", BASIC_DECK)
def test_every_tile_in_every_rotation_is_drawn_as_its_edges_say(tile_type):
    for rotation in ROTATIONS:
        doorways = exits(tile_type, rotation)
        edges = Edges(*(Edge.OPEN if side in doorways else Edge.WALL for side in DIRECTIONS))
        markup = draw_tile(PlacedTile("tile-1", tile_type, Cell(0, 0), rotation, edges))
        decoration, *sides = ElementTree.fromstring(f"<g>{markup}</g>").findall("g")
        assert decoration.get("transform") == f"rotate({rotation} 2 2)"
        walled = {group.get("transform") for group in sides if "h4" in group[0].get("d")}
        assert walled == {f"rotate({90 * side} 2 2)" for side in set(DIRECTIONS) - doorways}


def test_each_unexplored_edge_gets_a_question_mark():
    assert scene(board("S─"), {"quinn": (1, 1)})._repr_svg_().count(">?<") == 4


def test_the_terminal_drawing_shows_walls_doorways_and_rubble():
    state = scene(board("S│"), {"quinn": (0, 0)}, relics=(Cell(6, 1),))
    assert dungeon.draw_state(state).splitlines() == [
        "# # ? ? # # # ? ? # #",
        "# Q . . . # . . . . #",
        "? . < < . % . . * . #",
        "? . < < . % . . . . #",
        "# . . . . # . . . . #",
        "# # ? ? # # # ? ? # #",
    ]


def test_a_name_stays_text():
    level = replace(expedition(), name="<script>\x1b[2J")
    solution = dungeon.Planner().solve(level).solution
    for moves in (None, solution):
        assert ElementTree.fromstring(picture(level, moves).svg())[0].text.startswith("<script>")
        assert "\x1b" not in dungeon.draw(level, moves)
    assert dungeon.draw(level, solution).count("takes a relic") == 3
