"""Our maps, as two readers that we did not write see them."""

import io
import json
import os
import shutil
import subprocess

import numpy as np
import pytest
import pytiled_parser
from PIL import Image

import gridproof
from gridproof import forest, rockets
from gridproof.core.drawing.png import png
from gridproof.core.grid import DIRECTIONS
from gridproof.games import game_named
from tests.support import FIXTURES, generate, run

SIDE_DOOR = FIXTURES / "rockets" / "side-door.json"
FOREST = FIXTURES / "forest" / "level-1.json"


def export(source, folder, more=""):
    return run("export", source, "--to tiled --out", folder, more)


def opened(path):
    """A map's properties, and by layer a list of (x, y, the tile's name)."""
    found = pytiled_parser.parse_map(path)
    names = {number + 1: tile.class_ for number, tile in found.tilesets[1].tiles.items()}
    side, layers = found.tile_size.width, {}
    for layer in found.layers:
        if isinstance(layer, pytiled_parser.ObjectLayer):
            placed = [(*one.coordinates, one.gid) for one in layer.tiled_objects]
            placed = [(int(x / side), int(y / side) - 1, gid) for x, y, gid in placed]
        else:
            placed = [(x, y, gid) for y, row in enumerate(layer.data) for x, gid in enumerate(row)]
        layers[layer.name] = [(x, y, names[gid]) for x, y, gid in placed if gid]
    return found.map_size, found.properties, layers


def named(tiles, kind):
    parts = ((x, y, *name.split("_")) for x, y, name in tiles)
    return [[x, y, *rest] for x, y, first, *rest in parts if first == kind]


def test_a_rockets_level_can_be_rebuilt_from_its_map(tmp_path):
    corpus = generate(tmp_path / "a.json", 5, f"--gaps 2 --min-arrows 1 --start-seed {2**31}")
    assert export(corpus, tmp_path / "maps").code == 0
    for number, row in enumerate(json.loads(corpus.read_text())):
        size, properties, layers = opened(tmp_path / "maps" / f"a-{number:03}.tmx")
        level = rockets.read(row).level
        assert (*size, properties["arrows"]) == (level.width, level.height, level.budget)
        assert named(layers["sprites"], "mouse") == row["mice"]
        assert named(layers["sprites"], "cat") == row["cats"]
        assert named(layers["pieces"], "rocket") == row["rockets"]
        assert named(layers["pieces"], "hole") == row["holes"]
        assert named(layers["solution"], "arrow") == row["solution"]
        assert json.loads(properties["solution"]) == row["solution"]
        assert properties["seed"] == str(row["seed"])
        assert properties["difficulty_label"] == row["difficulty_label"]
        closed = {(x, y, side) for x, y, *sides in named(layers["walls"], "wall") for side in sides}
        assert closed == {
            (*cell, str(side))
            for cell in level.cells
            for side in DIRECTIONS
            if level.has_wall(cell, side)
        }


def test_a_forest_and_its_room_can_be_rebuilt_from_their_maps(tmp_path):
    assert export(FOREST, tmp_path).code == 0
    document, (puzzle,) = json.loads(FOREST.read_text()), gridproof.load(FOREST)
    first = opened(tmp_path / "level-1-000.tmx")
    assert json.loads(first[1]["solution"]) == document["solution"]
    maps = first, opened(tmp_path / first[1]["room"])
    for board, (size, properties, layers) in zip(puzzle.level.boards(), maps, strict=True):
        rows = [["."] * size.width for _ in range(size.height)]
        for x, y, name in layers["pieces"]:
            rows[y][x] = forest.Tile[name.upper()]
        assert tuple(map("".join, rows)) == board.rows
        assert properties["traps"] == len(board.traps)
        numbers = {(x, y): int(name[-1]) for x, y, name in layers["numbers"]}
        assert numbers == {cell: n for cell, n in board.numbers.items() if cell in board.ground}
        opening = set(map(tuple, named(layers["ground"], "open")))
        assert opening == forest.start(board).forest.opened


def test_version_2_of_the_maps_and_tilesets_never_changes(tmp_path):
    assert (export(SIDE_DOOR, tmp_path).code, export(FOREST, tmp_path).code) == (0, 0)
    stored = sorted((FIXTURES / "tiled" / "2").iterdir())
    assert len(stored) == 5
    for path in stored:
        assert (tmp_path / path.name).read_text() == path.read_text()


def test_the_tileset_shows_its_numbers(tmp_path):
    export(FOREST, tmp_path)
    row, column = divmod(list(game_named("forest").maps().tiles()).index("number_1"), 8)
    tile = Image.open(tmp_path / "forest.png").crop(
        [32 * n for n in (column, row, column + 1, row + 1)]
    )
    assert tile.getbbox()


def test_a_name_stays_text(tmp_path):
    name, source = '"/><map> & é', tmp_path / "a & b.json"
    source.write_text(json.dumps(json.loads(SIDE_DOOR.read_text()) | {"name": name}))
    assert export(source, tmp_path).code == 0
    assert opened(tmp_path / "a___b-000.tmx")[1]["name"] == name


def test_only_other_content_needs_force_and_an_error_writes_nothing(tmp_path):
    source, maps = tmp_path / "a.json", tmp_path / "maps"
    dungeon = json.loads((FIXTURES / "dungeon" / "expedition-v1.json").read_text())
    source.write_text(json.dumps([json.loads(SIDE_DOOR.read_text()), dungeon]))
    assert "level 2: dungeon cannot be exported to Tiled" in export(source, maps).err
    assert list(maps.iterdir()) == []
    source.write_text(json.dumps([json.loads(SIDE_DOOR.read_text())] * 2))
    assert [export(source, maps, "--limit 1").code for _ in range(2)] == [0, 0]
    (maps / "rockets.tsx").write_text("precious")
    assert "rockets.tsx exists; give --force" in export(SIDE_DOOR, maps).err
    assert not (maps / "side-door-000.tmx").exists()
    assert export(SIDE_DOOR, maps, "--force").code == 0
    assert "needs --out" in run("export", source, "--to tiled").err
    assert "--split is for --to minari" in export(source, maps, "--split all").err
    assert "is a file" in export(source, source).err


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Debian's package `tiled`")
@pytest.mark.parametrize(
    ("name", "source", "margin"), [("rockets", SIDE_DOOR, 10), ("forest", FOREST, 6)]
)
def test_tiled_draws_a_map_as_we_draw_its_level(tmp_path, name, source, margin):
    assert export(source, tmp_path).code == 0
    command = ["tmxrasterizer", tmp_path / f"{source.stem}-000.tmx", tmp_path / "drawn.png"]
    folders = dict.fromkeys(("XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(tmp_path))
    subprocess.run(command, env=os.environ | folders | {"QT_QPA_PLATFORM": "offscreen"}, check=True)
    theirs = np.asarray(Image.open(tmp_path / "drawn.png").convert("RGB"), int)
    (puzzle,) = gridproof.load(source)
    picture = png(game_named(name).rules.picture(puzzle.level, None))
    ours = np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"), int)[margin:, margin:]
    differs = abs(ours[: theirs.shape[0], : theirs.shape[1]] - theirs).max(axis=2) > 128
    assert theirs.shape[1] * puzzle.level.height == theirs.shape[0] * puzzle.level.width
    assert differs.mean() < 0.005


def test_an_export_takes_the_place_of_an_earlier_one_whole(tmp_path):
    source, maps = tmp_path / "a.json", tmp_path / "maps"
    source.write_text(json.dumps([json.loads(SIDE_DOOR.read_text())] * 3))
    assert export(source, maps).code == 0
    (maps / "a-900.tmx").write_text("<map/>")
    source.write_text(SIDE_DOOR.read_text())
    assert "a-001.tmx exists; give --force" in export(source, maps).err
    assert export(source, maps, "--force").code == 0
    assert sorted(path.name for path in maps.glob("*.tmx")) == ["a-000.tmx", "a-900.tmx"]


@pytest.mark.parametrize("name", ["rockets", "forest"])
def test_pytmx_loads_a_corpus_row(tmp_path, name):
    import pytmx

    assert export(generate(tmp_path / "a.jsonl", 1, game=name), tmp_path).code == 0
    assert pytmx.TiledMap(str(tmp_path / "a-000.tmx")).properties["game"] == name
