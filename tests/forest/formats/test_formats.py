import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridproof import GridproofError, LevelError, forest
from gridproof.core.files import UserFile
from gridproof.forest import formats
from gridproof.forest.game import GAME
from tests.forest.play import level, move, position
from tests.support import FIXTURES

HEAD = {"format": "gridproof/1", "game": "forest"}
TEXT = "..*.E\n.D...\n...#*\nS....\nroom:\n.*G\n...\nS..\n"
MBF = bytes([3, 2, 0, 2, 2, 0, 2, 1])


def convert(data, name="board.txt"):
    return formats.convert(UserFile(name, data.encode() if isinstance(data, str) else data))


def levels(data, name="board.txt"):
    return [forest.read(document).level for document in convert(data, name)]


def test_levels_and_positions_round_trip_through_text():
    assert str(forest.parse(TEXT)) == TEXT.strip()
    seen = position("??F? 12*E", 3)
    assert forest.parse_position(str(seen)) == seen


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.lower(),
        TEXT.upper(),
        "\n\n" + TEXT.replace("\n", "  \n\n"),
        "My first level\n" + TEXT,
        "# drawn on a train\n" + TEXT,
        TEXT.replace("...", "\N{HORIZONTAL ELLIPSIS}"),
        *(
            "\n".join(row if ":" in row else mark.join(row) for row in TEXT.split())
            for mark in " \t,;"
        ),
    ],
)
def test_a_grid_as_people_save_it_reads_the_same(data):
    assert levels(data) == [forest.parse(TEXT)]


def test_a_file_may_hold_several_named_grids():
    found = levels("name: One\nS.*\n\n\nname: Two\n..\nS.\n\n" + TEXT)
    assert [(board.name, board.height) for board in found] == [("One", 1), ("Two", 2), ("", 4)]


def test_a_row_of_obstacles_is_not_a_comment():
    assert levels("# # .\n. . .\nS . *") == [level("##. ... S.*")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("...\n.x.\nS..", r"'x' at \[1, 1\]"),
        ("..x\n...\nS..", r"'x' at \[2, 0\]"),
        ("\n...\n..\nS..", r"line 2: rows\[1\]: has 2 cells"),
        ("..xyE\n.....\nS....", r"'x' at \[2, 0\]"),
        ("traps: few\n???\n111", "the total is a number"),
        ("traps: 1\ntraps: 2\n?1?", "line 2: 'traps' is given twice"),
        ("traps: 3\nS.*", "says 3 traps, but the grid has 1"),
        ("S" + "." * 64, "limit of 64x64"),
        ("S.\n" * 100_001, "at most 100,000 lines"),
        ("S.\n\n" * 10_001, "at most 10,000 levels"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_grid_is_refused_with_its_place(text, message):
    with pytest.raises(LevelError, match=message):
        convert(text)


@pytest.mark.parametrize(
    "text",
    [
        "<Level>\n<Size x='5'/>\n</Level>",
        "+--+--+\n|S. ..|\n+--+--+",
        "seed,hash\n1,2",
        "",
        "a.json",
    ],
)
def test_what_is_not_a_forest_is_left_to_other_games(text):
    assert convert(text) is None


def test_all_known_game_ids_decode_and_need_no_guess(shared_data):
    lines = (shared_data / "forest" / "tatham-ids.jsonl").read_text().splitlines()
    known = [json.loads(line) for line in lines]
    found = levels("\r\n".join(entry["id"] for entry in known))
    assert len(found) == 50
    for board, entry in zip(found, known, strict=True):
        assert [row.replace("S", ".") for row in board.rows] == entry["rows"]
        assert forest.Solver().solve(board).status == "solved"


def test_a_game_id_may_be_masked_or_not():
    expected = level("S..*..* ...**.* ...*.*. **..***")
    assert levels("7x4:0,0,u1234567") == levels(" 7X4:0,0,M07FA650\n") == [expected]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("7x4:0,0,u123456", "7 hex digits, not 6"),
        ("7x4:7,0,u1234567", "off the 7x4 board"),
        ("7x4:3,0,u1234567", "holds a mine"),
        ("65x4:0,0,u00", "not 65x4"),
        ("9x9n10#12345", "random seed"),
        ("9x9:r10,u,abcdef", "random seed"),
        ("7x4:0,0,u1234567\n7x4:zero", "line 2: a game ID looks like"),
    ],
)
def test_a_faulty_game_id_says_what_is_wrong(text, message):
    with pytest.raises(LevelError, match=message):
        convert(text)


@pytest.mark.parametrize(
    "text",
    [
        "3x3:0;2;u400;\n;;",
        '"3x3:0","2","u400"',
        "My boards,,\n3x3:0,\t2, u400",
        "# a\n3x3:0,2,u400",
    ],
)
def test_a_game_id_survives_a_spreadsheet(text):
    assert levels(text) == [level(".*. ... S..")]


def test_mbf_starts_at_the_bottom_left_unless_told_otherwise():
    assert levels(MBF, "board.MBF") == levels(MBF, "upload") == [level("..* S.*")]
    assert forest.read_mbf(MBF, start=(1, 0)) == level(".S* ..*")


def test_the_known_mbf_boards_need_no_guess(shared_data):
    boards = [forest.read_mbf(path.read_bytes()) for path in shared_data.glob("forest/*.mbf")]
    assert sorted(len(board.traps) for board in boards) == [16, 99]
    assert {forest.Solver().solve(board).status for board in boards} == {"solved"}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (MBF[:3], "at least 4 bytes"),
        (MBF[:-1], "2 mines has 8 bytes, not 7"),
        (MBF[:-1] + b"\x02", r"byte 6: the mine at \[2, 2\] is off"),
        (MBF[:-1] + b"\x00", "listed twice"),
        (bytes([1, 1, 0, 1, 0, 0]), r"start at \[0, 0\] holds a mine"),
        (bytes([0, 9, 0, 0]), "not 0x9"),
    ],
)
def test_a_faulty_mbf_says_what_is_wrong(data, message):
    with pytest.raises(LevelError, match=message):
        convert(data, "board.mbf")


def test_a_level_saved_in_format_one_still_opens_and_wins():
    puzzle = forest.read(json.loads((FIXTURES / "forest" / "level-1.json").read_text()))
    assert puzzle.level.room is not None
    assert forest.replay(puzzle.level, puzzle.solution).won


def test_a_solution_may_be_plain_cells_or_named_moves():
    steps = [[1, 0], [2.0, 0, "FLAG"], [3, 0, "dig", 1, [[1, 0]]], "exit"]
    solution = forest.read(HEAD | {"rows": ["s.*.e "], "solution": steps}).solution
    assert solution == tuple(map(move, ["dig 1 0", "flag 2 0", "dig 3 0", "exit"]))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "rows: missing"),
        ({"view": ["?1"], "traps": 1}, "only `hint` reads"),
        ({"rows": ["SD"], "room": ["S"]}, "room: expected an object"),
        ({"rows": ["SD"], "room": {"rows": ["."]}}, "room: rows: there is no start"),
        ({"rows": ["S"], "name": 3}, "name"),
        ({"rows": ["S"], "solution": [[0, 0], [0, 64]]}, r"solution\[1\]: a cell is"),
        ({"rows": ["S"], "solution": [[True, 0]]}, "a cell is"),
        ({"rows": ["S"], "solution": [[0, 0, "jump"]]}, "not one of"),
        ({"rows": ["S"], "solution": [[0, 0, "dig", 4, []]]}, "a move is"),
        ({"rows": ["S"], "solution": [[0, 0]] * 20_001}, "at most 20,000"),
    ],
)
def test_a_faulty_document_names_the_field(fields, message):
    with pytest.raises(LevelError, match=message):
        forest.read(HEAD | fields)


def exercise(document):
    """Whatever a reader accepts must be safe to hand to everything else."""
    with suppress(GridproofError):
        assert GAME.source.advise(document).text
    with suppress(GridproofError):
        puzzle = GAME.rules.read(document)
        assert GAME.source.solve(puzzle.level, 100).text
        assert GAME.rules.draw(puzzle.level, puzzle.solution)
        assert GAME.rules.picture(puzzle.level, puzzle.solution).svg()
        list(GAME.rows.check_row({}, puzzle, None))
        GAME.rules.replay(puzzle.level, puzzle.solution or (), trace=True)


PIECES = [
    "S",
    "E",
    "..",
    "*",
    "#",
    "D",
    "?",
    "1",
    "\n",
    "\n\n",
    " ",
    "room:\n",
    "traps: 1\n",
    "name",
]
ID_PIECES = ["1x1:", "2x2:", "3x3:", "0,0,", "1,", "m", "u", "0", "4", "f", "\n", "#", "n3"]
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 4)
    | st.floats()
    | st.text("S.*D?1E", max_size=3)
    | st.sampled_from(["dig", "flag", "enter", "exit", "map"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.just("rows"), inner),
)


@settings(max_examples=600)
@given(
    st.one_of(
        *(st.lists(st.sampled_from(pieces)).map("".join) for pieces in (PIECES, ID_PIECES)),
        st.binary(),
        st.lists(st.integers(0, 3), min_size=4, max_size=8).map(bytes),
    ),
    st.sampled_from(["a.txt", "a.mbf"]),
)
@pytest.mark.filterwarnings("ignore:.*unknown key")
def test_no_file_crashes_a_reader(data, name):
    with suppress(LevelError):
        for document in convert(data, name) or ():
            exercise(document)


@settings(max_examples=400)
@given(
    st.dictionaries(st.sampled_from(["rows", "room", "name", "solution", "view", "traps"]), JSON)
)
@pytest.mark.filterwarnings("ignore:.*unknown key")
def test_no_document_crashes_a_reader(fields):
    exercise(HEAD | {"rows": ["..*.", "S..E"]} | fields)
