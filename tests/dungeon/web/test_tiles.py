"""Dungeon's tiles, as a browser draws them."""

from itertools import product

from gridproof import dungeon
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.dungeon.table.tiles import ROTATIONS, SHAPES, exits
from tests.dungeon.web.screen import Table

# Draws each tile large, and asks the browser what lies at points of the screen.
PROBE_TILES = """async ([tiles, spots]) => {
  const shell = document.querySelector('link[href$="shell.css"]').href;
  const { drawTile } = await import(new URL("../dungeon/tiles.js", shell));
  const { s } = await import(new URL("dom.js", shell));
  const style = { position: "fixed", top: 0, left: 0, "z-index": 99 };
  const svg = s("svg", { width: 640, height: 640, viewBox: "-320 -320 640 640", style });
  document.body.append(svg);
  const kinds = ["rubble", "wall", "porch", "floor"];
  const kindAt = ([x, y]) => {
    const stack = document.elementsFromPoint(x + 320, y + 320);
    return kinds.find((kind) => stack.some((element) => element.closest(`.${kind}`))) ?? "nothing";
  };
  return tiles.map((tile) => {
    svg.replaceChildren(drawTile(tile));
    const marks = svg.querySelector(".marks");
    const corner = new DOMPoint(0, 0).matrixTransform(marks.getScreenCTM());
    return {
      kinds: spots.map(kindAt),
      corner: [Math.round(corner.x) - 320, Math.round(corner.y) - 320],
      marks: [...marks.children].map((mark) => mark.getAttribute("d")),
    };
  });
}"""
# Along a side: its two ends and its doorway's two squares, just inside the tile; then beyond it.
ALONG = [(-150, 192), (-50, 192), (50, 192), (150, 192), (0, 250)]
LOOKS_LIKE = {
    "wall": ["wall", "wall", "wall", "wall", "nothing"],
    "open": ["wall", "floor", "floor", "wall", "nothing"],
    "unexplored": ["wall", "floor", "floor", "wall", "porch"],
    "rubble": ["wall", "rubble", "rubble", "wall", "nothing"],
}
# Where the top left corner of the unturned tile goes.
CORNERS = {0: [-200, -200], 90: [200, -200], 180: [200, 200], 270: [-200, 200]}


def test_every_tile_in_every_rotation_is_drawn_as_its_data_says(page):
    steps = [Cell(0, 0).step(side) for side in DIRECTIONS]
    spots = [(x * out - y * on, y * out + x * on) for x, y in steps for on, out in ALONG]
    tiles, expected = [], []
    for tile_type, rotation, door in product(SHAPES, ROTATIONS, ("open", "unexplored", "rubble")):
        sides = {str(s): door if s in exits(tile_type, rotation) else "wall" for s in DIRECTIONS}
        edges = {side: state.replace("rubble", "wall") for side, state in sides.items()}
        rubble = [side for side, state in sides.items() if state == "rubble"]
        tiles.append(
            {"tile_type": tile_type, "rotation": rotation, "edges": edges, "rubble": rubble}
        )
        marks = [mark["path"] for mark in dungeon.catalogue()["tiles"][tile_type]["marks"]]
        kinds = [kind for state in sides.values() for kind in LOOKS_LIKE[state]]
        expected.append({"kinds": kinds, "corner": CORNERS[rotation], "marks": marks})
    Table(page, "/dungeon?mode=first-steps&seed=1")
    page.locator(".play").evaluate("screen => screen.remove()")
    drawn = page.evaluate(PROBE_TILES, [tiles, spots])
    for tile, picture, data in zip(tiles, drawn, expected, strict=True):
        assert picture == data, tile
