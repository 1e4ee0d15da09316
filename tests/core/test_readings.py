import base64

import pytest

import gridproof
from gridproof import LevelError, SettingsError
from gridproof.contracts.playable import Upload
from gridproof.core.files import UserFile
from gridproof.core.readings import DoubtError, Fit, Format, read_as
from gridproof.games import game_named
from gridproof.play.uploads import uploaded_level
from tests.support import FIXTURES, run

FILE = UserFile("file", b"text")
FIELD = "*..\n...\n\n..*\n...\n"


def reader(name, fit, result=None):
    def read(file):
        if result is None:
            raise LevelError(f"{name} fails")
        return [result]

    return Format(name, name.upper(), lambda file: fit, read)


def test_only_the_surest_formats_are_tried():
    maybe = reader("maybe", Fit.POSSIBLY, 1)
    assert read_as([reader("no", Fit.NO, 0)], FILE) is None
    assert read_as([maybe, reader("sure", Fit.SURELY, 2)], FILE) == [2]
    with pytest.raises(LevelError, match="sure fails"):
        read_as([maybe, reader("sure", Fit.SURELY)], FILE)


def test_readings_that_fail_or_agree_raise_no_doubt():
    formats = [
        reader(name, Fit.POSSIBLY, result) for name, result in zip("abc", (None, 1, 1), strict=True)
    ]
    assert read_as(formats, FILE) == [1]


def test_readings_that_differ_are_named_and_format_chooses():
    formats = [reader("a", Fit.POSSIBLY, 1), reader("b", Fit.POSSIBLY, 2)]
    with pytest.raises(DoubtError, match=r"as A \(--format a\) or as B \(--format b\)"):
        read_as(formats, FILE)
    assert read_as(formats, UserFile("file", b"text", {"format": "B"})) == [2]


@pytest.mark.parametrize(
    "command",
    [
        "show",
        "solve",
        "replay",
        "hint",
        "critique",
        "evaluate --policy random --split all",
        "export --to tiled --out maps",
    ],
)
def test_every_command_names_a_doubt_and_can_settle_it(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "field.txt").write_text(FIELD)
    doubted = run(command, path, "--start 0,1")
    assert (doubted.code, "--format grids" in doubted.err) == (2, True)
    settled = run(command, path, "--start 0,1 --format grid")
    assert settled.code != 2, settled.err


def test_load_and_uploads_take_the_same_options(tmp_path):
    (path := tmp_path / "field.txt").write_text(FIELD)
    [puzzle] = gridproof.load(path, start=(0, 1), format="grid")
    options = {"start": "0,1", "format": "grid"}
    upload = Upload(data=base64.b64encode(FIELD.encode()).decode(), options=options)
    rows = uploaded_level(upload, game_named("forest"))["rows"]
    assert list(puzzle.level.rows) == rows == ["*..", "S..", "..*", "..."]
    with pytest.raises(SettingsError, match="no setting 'begin'"):
        gridproof.load(path, begin=(0, 1))


def test_a_link_stands_in_for_a_file():
    shown = run("show https://example.org/mines.html#3x2:u80 --start 2,1 --json")
    assert shown.objects[0]["rows"] == ["*..", "..S"]


@pytest.mark.parametrize("width", [10, 32, 60])
def test_a_binary_board_may_begin_like_text(tmp_path, width):
    (tmp_path / "board").write_bytes(bytes([width, 2, 0, 1, 3, 0]))
    assert next(gridproof.load(tmp_path / "board")).level.width == width


def test_a_name_that_looks_like_a_header_is_a_name(tmp_path):
    drawing = (FIXTURES / "rockets" / "side-door.txt").read_text().split("\n", 1)[1]
    for board in (drawing, "S.*"):
        (tmp_path / "level.csv").write_text(f"name: Nut, seed, tree\n{board}")
        assert next(gridproof.load(tmp_path / "level.csv")).level.name == "Nut, seed, tree"
