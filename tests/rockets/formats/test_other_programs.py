"""The levels of ccr-ai and chuchusolver."""

import json

import pytest

import gridproof
from gridproof import LevelError, rockets
from gridproof.rockets.designer.compose.sketch import Sketch
from tests.support import FIXTURES

CCR_AI = FIXTURES / "rockets" / "ccr-ai.json"
CHUCHU = FIXTURES / "rockets" / "chuchusolver.txt"


def loaded(tmp_path, text):
    (tmp_path / "level").write_text(text)
    return [puzzle.level for puzzle in gridproof.load(tmp_path / "level")]


def test_a_ccr_ai_level_keeps_its_pieces_and_its_name(tmp_path):
    pieces = {"mice": [(0, 0, "south")], "cats": [(2, 0, "west")], "walls": [(0, 0, "east")]}
    expected = rockets.Level(
        3, 2, rockets=[(2, 1)], holes=[(1, 0)], arrows=2, name="To Infinity", **pieces
    )
    text = CCR_AI.read_text()
    assert (
        loaded(tmp_path, text) == loaded(tmp_path, text.replace(" Infinity,", " 9,")) == [expected]
    )
    assert loaded(tmp_path, f"[{text}, {text}]") == [expected] * 2


def test_a_chuchusolver_level_wraps_where_its_border_is_open(tmp_path):
    expected = rockets.Level(
        12,
        9,
        mice=[(1, 0, "south")],
        cats=[(11, 4, "north")],
        rockets=[(6, 2)],
        holes=[(0, 8)],
        walls=[(2, 1, "east"), (3, 1, "south")],
        gaps=[(0, 3, "west"), (5, 8, "south")],
        arrows={"east": 2, "north": 1},
        rules="arcade",
    )
    text = CHUCHU.read_text()
    assert loaded(tmp_path, text) == [expected]
    assert loaded(tmp_path, f"First\n{text}\nSecond\n{text}") == [expected] * 2
    spaced = text.replace(".", " ").replace(" " * 25, "." + " " * 24)
    trimmed = "".join(f"  {line}".rstrip() + "\n" for line in spaced.splitlines())
    assert loaded(tmp_path, spaced) == loaded(tmp_path, trimmed) == [expected]


def test_a_chuchusolver_level_may_mix_spaces_and_dots(shared_data):
    (puzzle,) = gridproof.load(shared_data / "reports" / "stage.txt")
    assert rockets.Solver().solve(puzzle.level).length == 1


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        (CCR_AI, '"cat"', '"dog"', "Rockets has no 'dog'"),
        (CCR_AI, "[0, 1, 0]", "[0, 7, 0]", "a tile is 0, 1"),
        (CCR_AI, "[1, 0]", "[2, 1]", "two tiles that touch"),
        (CCR_AI, '"height": 2', '"height": 3', "expected 3 rows"),
        (CHUCHU, "R", "Q", "line 3: expected"),
        (CHUCHU, "L____.______ H...........\n", "", "has 9 rows; found 8"),
    ],
)
def test_a_faulty_level_names_the_cause(tmp_path, path, old, new, message):
    with pytest.raises(LevelError, match=message):
        loaded(tmp_path, path.read_text().replace(old, new))


@pytest.mark.parametrize("path", [CCR_AI, CHUCHU])
def test_a_sketch_may_be_in_any_format(path):
    assert Sketch.of(path).level == next(gridproof.load(path)).level


def test_no_row_of_a_ccr_ai_corpus_is_built_even_one_without_arrows(tmp_path):
    header = (FIXTURES / "corpus" / "1" / "rockets.csv").read_text().splitlines()[0]
    rows = [f"1,5,5,2,1,1,0,0,3,{json.dumps(arrows)},Easy" for arrows in ("[]", "[[0,1,UP]]")]
    (tmp_path / "theirs.csv").write_text("\n".join([header, *rows]))
    with pytest.raises(LevelError, match="ccr-ai wrote this file"):
        next(gridproof.load(tmp_path / "theirs.csv"))
