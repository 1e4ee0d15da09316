"""Boards as people and other programs spell them."""

import random
import tracemalloc

import pytest

from gridproof import LevelError, SettingsError, forest
from gridproof.core.files import UserFile
from gridproof.core.readings import DoubtError
from gridproof.forest import formats
from tests.forest.play import level
from tests.support import run

VIEW = ["?1001?", "?1012?", "?101??", "?102??"]
MINES = "*.... ..... ...*. S..*."
ANSWER = "*1000\n11111\n002*2\n002*2\n"
GAME_ID = "5x4:0,3,u80042"


def convert(text, **options):
    return formats.convert(UserFile("board.txt", text.encode(), options))


def seen(text, **options):
    [document] = convert(text, **options)
    return document["view"], document["traps"]


def levels(text, **options):
    return [forest.read(document).level for document in convert(text, **options)]


def spelt(rows, marks, between=""):
    return "\n".join(between.join(marks.get(mark, mark) for mark in row) for row in rows)


def lattice(rule, bar, labels):
    rows = spelt(VIEW, {"?": "#", "0": " "}, f" {bar} ").split("\n")
    framed = (f"{y} {bar} {row} {bar}\n  {rule}\n" for y, row in zip(labels, rows, strict=True))
    return f"    A   B   C   D   E   F\n  {rule}\n{''.join(framed)}"


KEYCAPS = {digit: f"{digit}\ufe0f\u20e3" for digit in "012345678"}
CODES = {"0": ":zero:", "1": ":one:", "2": ":two:", "*": ":bomb:"}


@pytest.mark.parametrize("hidden", ["?", "x", "X", "H", "u", "#", "-", "_", ".", "o", "■", " "])
@pytest.mark.parametrize("zero", ["0", " ", ".", "-"])
@pytest.mark.parametrize("between", ["", " ", ",", "\t", "|"])
def test_any_marks_for_hidden_cells_and_zeros_give_the_same_position(hidden, zero, between):
    marks = {"?": hidden, "0": zero}
    if hidden == zero:
        marks["?"] = "?"
    rows = VIEW if hidden != " " else ["1?1000", "111011", "00001?"]
    assert seen(spelt(rows, marks, between)) == (rows, None)


@pytest.mark.parametrize(
    "heading", ["traps: 4", "4", "6x4x4", "4 6 4", "6 x 4 / 4", "Bombs: 4", "4 mines", "mines: 4,,"]
)
def test_a_total_may_head_a_position_in_many_ways(heading):
    assert seen(f"{heading}\n{spelt(VIEW, {'?': 'H'})}") == (VIEW, 4)


@pytest.mark.parametrize(
    "text",
    [
        spelt(VIEW, KEYCAPS | {"?": "⬜"}),
        spelt(VIEW, KEYCAPS | {"?": "🟦"}, " "),
        spelt(VIEW, CODES | {"?": ":white_large_square:"}),
        ",0,1,2,3,4,5\n" + "".join(f"{y},{','.join(row)}\n" for y, row in enumerate(VIEW)),
        "  A B C D E F\n" + "".join(f"{y} {' '.join(row)}\n" for y, row in enumerate(VIEW, 1)),
        "0,1,2,3,4,5\n" + spelt(VIEW, {}, ","),
        spelt(VIEW, {"1": "\x1b[1;34m1\x1b[0m"}, " "),
        "Help me:\n```\n" + spelt(VIEW, {}) + "\n```",
        "+------+\n" + "".join(f"|{row.replace('0', ' ')}|\n" for row in VIEW) + "+------+",
        lattice("+---+---+---+---+---+---+", "|", "1234"),
        lattice("├───┼───┼───┼───┼───┼───┤", "│", "ABCD"),
        "|   |0|1|2|3|4|5|\n|---|---|---|\n"
        + "".join(f"| {y} |{'|'.join(row)}|\n" for y, row in enumerate(VIEW)),
        "    1 2 3 4 5 6\n" + "".join(f"{y} | {' '.join(row)}\n" for y, row in enumerate(VIEW, 1)),
    ],
)
def test_a_position_from_a_chat_or_in_a_frame_reads_the_same(text):
    assert seen(text) == (VIEW, None)


def test_spaces_that_an_editor_trimmed_are_zeros_again():
    assert seen("?1\n11\n\n  11\n  1?", format="grid")[0] == [
        "?100",
        "1100",
        "0000",
        "0011",
        "001?",
    ]


@pytest.mark.parametrize("line", ["{}  ", "    {}", " {} "])
def test_margins_around_a_grid_with_spaces_for_zeros_are_no_cells(line):
    text = "\n".join(line.format(row.replace("0", " ")) for row in VIEW)
    assert seen(text) == (VIEW, None)


def test_spaces_that_only_group_or_indent_cells_are_no_zeros():
    assert seen("traps: 2\n??? ???\n111 111")[0] == ["??????", "111111"]
    assert seen("  traps: 1\n  1?\n  1?")[0] == ["1?", "1?"]


@pytest.mark.parametrize(
    ("text", "flags", "marks", "view"),
    [
        ("x1-\n11-", "'-=zero,x=hidden'.*'-=hidden,x=trap'", "x=hidden", ["?10", "110"]),
        (" 1?\n 1?", "'space=gap'.*'space=zero'", "space=zero", ["01?", "01?"]),
        (" 1?\n 1?", "'space=gap'.*'space=zero'", "space=gap", ["1?", "1?"]),
    ],
)
def test_two_readings_are_both_named_and_marks_settles_it(text, flags, marks, view):
    with pytest.raises(DoubtError, match=flags):
        convert(text)
    assert seen(text, marks=marks)[0] == view


def test_a_blank_line_among_bare_rows_is_settled_by_format():
    text = "*..\n...\n\n..*\n..."
    with pytest.raises(DoubtError, match=r"--format grid\).*--format grids\)"):
        convert(text, start="0,1")
    assert levels(text, start="0,1", format="grid") == [level("*.. S.. ..* ...")]
    assert levels(text, start="0,1", format="grids") == [level("*.. S.."), level("..* S..")]


def test_an_unknown_mark_is_named_and_may_be_explained():
    with pytest.raises(LevelError, match=r"'~' at \[0, 0\].*--marks '~=hidden'"):
        convert("~1.\n~1.\n11.")
    assert seen("~1.\n11.", marks={"~": "hidden"})[0] == ["?10", "110"]
    with pytest.raises(SettingsError, match="a mark may mean hidden"):
        convert("x1\n11", marks="x=covered")


BARE = MINES.replace("S", ".").split()


@pytest.mark.parametrize(
    "text",
    [
        spelt(BARE, {}),
        *(spelt(BARE, {"*": mine, ".": empty}) for mine, empty in ["x-", "Xo", "#.", "M_", "*0"]),
        spelt(BARE, {".": " "}),
        spelt(BARE, {".": ""}, ","),
        spelt(BARE, {"*": "1", ".": "0"}, ","),
        spelt(BARE, {"*": "💣", ".": "⬜"}),
        "4 5\n" + spelt(BARE, {}) + "\n0 0\n",
        "5x4\n" + spelt(BARE, {}),
        ANSWER,
        "traps: 3\n" + ANSWER,
        "Field #1:\n" + ANSWER,
        *(ANSWER.replace("0", zero) for zero in ". -"),
        *(ANSWER.replace("*", mine) for mine in "xM9B#"),
        spelt(ANSWER.split(), {"*": "-1"}, " "),
        spelt(ANSWER.split(), {mark: f"||{code}||" for mark, code in CODES.items()}),
        "A board:\n```text\n" + spelt(ANSWER.split(), {m: f"||{m}||" for m in CODES}) + "\n```\n``",
        spelt(ANSWER.split(), {mark: f">!{mark}!<" for mark in "012*"}, " "),
        spelt(ANSWER.split(), {"*": "|| 🐍 ||", "1": "||`1`||", "2": "||2||"}),
        f"rows: 4\ncolumns: 5\nmines: 3\n[real]\n{ANSWER}\n[view]\n" + "UUUUU\n" * 4,
        "5x4:u80042",
    ],
)
def test_whatever_holds_its_mines_is_a_level_given_a_start(text):
    assert levels(text, start="0,3") == [level(MINES)]


def test_the_reported_frame_and_message_read_like_clean_files(shared_data):
    framed, clean, message = (
        shared_data / "reports" / f"{name}.txt" for name in ("framed", "clean", "message")
    )
    [found], [expected] = (run("hint --json", path).objects for path in (framed, clean))
    assert found | {"file": ""} == expected | {"file": ""}
    [board] = levels(message.read_text(), start="2,1")
    assert (board.width, board.height, len(board.traps)) == (6, 5, 6)


def test_a_minefield_without_a_start_suggests_one():
    with pytest.raises(LevelError, match="such as --start 0,3"):
        convert(spelt(BARE, {}))


def test_size_lines_part_the_fields_of_a_file():
    found = levels("2 3\n*..\n...\n3 4\n....\n....\n...*\n0 0", start="1,1")
    assert found == [level("*.. .S."), level(".... .S.. ...*")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 5\n" + spelt(BARE[:3], {}), "line 1 gives the size '4 5'"),
        ("6x4x4\n" + spelt(VIEW[:3], {}), "line 1 gives the size '6x4x4'"),
        (ANSWER.replace("*1", "*2"), r"the 2 at \[1, 0\] touches 1 trap"),
        ("???\n11\n???", r"rows\[1\]: has 2 cells"),
        (f"rows: 5\n[real]\n{ANSWER}", "has 4 rows, but the file says 5"),
        ("https://example.org/js/net.html#5x4:0123", "only his Mines"),
        ("https://example.org/js/mines.html#9x9n10%23123", "random seed"),
        ("SAVEFILE:41:Simon Tatham's\nGAME    :5:Mines\nPARAMS  :5:5x4n3", "cut short"),
    ],
)
def test_a_faulty_board_is_refused_and_not_mended(text, message):
    with pytest.raises(LevelError, match=message):
        convert(text, start="0,3")


def test_without_a_start_a_board_in_play_is_what_its_player_sees():
    chat = "Good luck!\n10\n||:bomb:||:one::zero:\n||:one:||:one::zero:\nMines: 1"
    assert seen(chat) == (["?10", "?10"], 1)
    assert seen("mines: 1\n[real]\n*10\n110\n[view]\nF10\nU10") == (["F10", "?10"], 1)


@pytest.mark.parametrize(
    "text",
    [
        f"https://example.org/puzzles/js/mines.html#{GAME_ID}",
        "Try <https://example.org/mines.html#5x4%3A0%2C3%2Cu80042>, it is fun.\nBye",
        f"[InternetShortcut]\nURL=https://example.org/mines.html#{GAME_ID}",
        f"mines:{GAME_ID}",
        "5x4n3aX0Y3:u80042",
        "SAVEFILE:41:Simon Tatham's\nGAME    :5:Mines\nPARAMS  :5:5x4n3\nDESC    :10:0,3,u80042",
        "SAVEFILE:41:Simon Tatham's\nPARAMS  :3:5x4\nDESC    :6:u80042\nMOVE    :4:O0,3",
    ],
)
def test_links_saves_and_other_ids_of_mines_give_their_board(text):
    assert levels(text) == [level(MINES)]


def test_a_row_that_begins_like_an_id_is_a_row():
    assert seen("1x2#\n1121", marks="x=flag,#=hidden")[0] == ["1F2?", "1121"]


def test_one_very_long_line_does_not_widen_all_the_others():
    text = "?" + " " * 20_000 + "1\n" + "?1\n" * 1_000
    tracemalloc.start()
    with pytest.raises(LevelError, match="past the limit"):
        convert(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000


def test_a_square_id_names_one_side():
    assert levels("3:0,2,u400") == levels("3X0Y2:u400") == [level(".*. ... S..")]


def test_a_start_in_the_file_stands_and_the_user_is_told():
    for text in (GAME_ID, MINES.replace(" ", "\n")):
        with pytest.warns(UserWarning, match=r"its own start, \[0, 3\]"):
            assert levels(text, start="4,0") == [level(MINES)]


def test_an_mbf_start_moves_off_a_mine_to_a_zero():
    assert forest.read_mbf(bytes([4, 1, 0, 1, 0, 0])) == level("*.S.")


def test_with_no_total_only_the_numbers_decide():
    position = forest.parse_position("?1??")
    assert forest.parse_position(str(position)) == position == forest.Position(["?1??"], None)
    analysis = forest.analyse(position)
    assert (analysis.safe, analysis.traps, analysis.probability) == ((), (), None)
    assert "without the total" in forest.hint(position).text
    assert forest.analyse(forest.Position(["?1??"], 1)).safe == ((3, 0),)
    with pytest.raises(LevelError, match="contradict each other"):
        forest.analyse(forest.Position(["??", "12"], None))


def test_positions_from_real_play_are_read_rightly_or_doubted_but_never_misread():
    chance, right = random.Random(1), 0
    for _ in range(300):
        width, height = chance.randint(4, 9), chance.randint(4, 9)
        rows = ["".join(chance.choices(".*", [6, 1], k=width)) for _ in range(height)]
        rows[:2] = ["S." + rows[0][2:], ".." + rows[1][2:]]
        rows[-1] = rows[-1][:-1] + "*"
        view = forest.view(forest.start(forest.Level(rows)))["view"]
        view = [row[::-1] for row in view] if chance.random() < 0.5 else view
        hidden, zero = chance.sample([*"?xH#"], 1) + chance.sample([*"0 .-_"], 1)
        try:
            found = seen(spelt(view, {"?": hidden, "0": zero}, chance.choice(["", " ", ","])))
        except DoubtError:
            continue
        assert found[0] == view
        right += 1
    assert right > 280
