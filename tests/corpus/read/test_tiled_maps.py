"""Maps read back, as we wrote them and as Tiled saves them after an edit."""

import base64
import json
import os
import shutil
import struct
import subprocess
import zlib

import pytest

import gridproof
from gridproof import rockets
from gridproof.core.errors import LevelError
from gridproof.corpus.read.entries import read_entry
from tests.support import FIXTURES, generate, run
from tests.web.clients import client_for, refused

SIDE_DOOR = FIXTURES / "rockets" / "side-door.json"
FOREST = FIXTURES / "forest" / "level-1.json"


def puzzle(path):
    return read_entry(path, 0).puzzle()


@pytest.fixture
def edited(tmp_path):
    """The side door's puzzle after a change to its JSON map, whose layers are given by name."""
    run("export", SIDE_DOOR, "--to tiled-json --out", tmp_path)
    path = tmp_path / "side-door-000.tmj"

    def after(change):
        board = json.loads(path.read_text())
        change(board, {layer["name"]: layer for layer in board["layers"]})
        (tmp_path / "edited.json").write_text(json.dumps(board, indent=1, sort_keys=True))
        return puzzle(tmp_path / "edited.json")

    return after


@pytest.mark.parametrize("form", ["tiled", "tiled-json"])
@pytest.mark.parametrize(("game", "more"), [("rockets", "--gaps 0-2"), ("forest", "--level 1-60")])
def test_a_round_trip_keeps_the_level_and_its_solution(tmp_path, form, game, more):
    generate(corpus := tmp_path / "a.jsonl", 8, more, game)
    assert run("export", corpus, "--to", form, "--out", tmp_path).code == 0
    maps = sorted(tmp_path.glob("a-???.tm?"))
    assert list(map(puzzle, maps)) == list(gridproof.load(corpus))


@pytest.mark.parametrize("version", "12")
@pytest.mark.parametrize("source", [SIDE_DOOR, FOREST])
def test_the_maps_of_every_version_are_read(version, source):
    assert puzzle(FIXTURES / "tiled" / version / f"{source.stem}-000.tmx") == puzzle(source)


@pytest.mark.skipif(not shutil.which("tiled"), reason="needs Debian's package `tiled`")
@pytest.mark.parametrize(("form", "ending"), [("tiled", "json"), ("tiled-json", "tmx")])
def test_a_map_that_tiled_saved_again_is_the_same_level(tmp_path, form, ending):
    run("export", SIDE_DOOR, "--to", form, "--out", tmp_path)
    (ours,), theirs = tmp_path.glob("*.tm?"), tmp_path / f"theirs.{ending}"
    folders = dict.fromkeys(("XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    env = os.environ | folders | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(["tiled", "--export-map", ending, ours, theirs], env=env, check=True)
    assert puzzle(theirs) == puzzle(SIDE_DOOR)


@pytest.mark.parametrize(
    ("change", "mouse"),
    [
        ({"x": 55, "y": 90}, (1, 1, "east")),
        ({"gid": 6 | 1 << 31}, (0, 0, "west")),
        ({"gid": 6 | 1 << 29}, (0, 0, "south")),
        ({"rotation": 90, "y": 0}, (0, 0, "south")),
    ],
)
def test_a_mouse_may_be_dragged_flipped_and_turned(edited, change, mouse):
    def move(_, layers):
        first, *_ = layers["sprites"]["objects"]
        layers["sprites"]["objects"] = [first | {"gid": 6, "x": 0, "y": 48} | change]

    assert rockets.write(edited(move).level)["mice"] == [list(mouse)]


def test_a_solution_that_an_edit_has_spoilt_is_dropped(edited):
    def take_rockets(_, layers):
        layers["pieces"]["data"] = [0] * len(layers["pieces"]["data"])

    assert edited(take_rockets).solution is None


def packed(times):
    def pack(_, layers):
        gids = layers["walls"]["data"] * times
        data = base64.b64encode(zlib.compress(struct.pack(f"<{len(gids)}I", *gids))).decode()
        layers["walls"].update(data=data, encoding="base64", compression="zlib")

    return pack


def test_a_compressed_layer_is_read(edited):
    assert edited(packed(1)) == puzzle(SIDE_DOOR)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (packed(1000), "a layer cannot be unpacked"),
        (lambda board, _: board.update(infinite=True), "turn off Infinite"),
        (lambda board, _: board.update(properties=[]), "begin from an exported map"),
        (lambda board, _: board.pop("tilesets"), "not readable as a Tiled map"),
        (lambda _, layers: layers["sprites"]["objects"][0].update(x=-99), "lies off the map"),
        (lambda _, layers: layers["sprites"]["objects"][0].update(template="a.tx"), "Detach"),
    ],
)
def test_a_map_that_is_no_level_is_refused(edited, change, cause):
    with pytest.raises(LevelError, match=cause):
        edited(change)


def test_a_room_is_read_only_from_beside_a_map_on_disk(tmp_path):
    source = FIXTURES / "tiled" / "2" / "level-1-000.tmx"
    upload = {"name": str(source), "data": base64.b64encode(source.read_bytes()).decode()}
    answer = client_for(tmp_path).post("/api/forest/runs", json={"file": upload})
    assert "it is a second file" in refused(answer, 422)
    elsewhere = source.read_text().replace("level-1-000-room", f"{source.parent}/level-1-000-room")
    (tmp_path / "a.tmx").write_text(elsewhere)
    assert "no such file beside the map" in run("solve", tmp_path / "a.tmx").err
