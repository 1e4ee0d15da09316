import json
import pickle
import textwrap
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridproof import LevelError, rockets
from gridproof.core.files import UserFile
from gridproof.core.readings import read_as
from gridproof.rockets import BFSSolver, Level, formats
from gridproof.rockets.formats.picture import picture
from gridproof.rockets.game import GAME
from tests.rockets.oracles import awkward_arrows, awkward_level

FIXTURES = Path(__file__).parents[2] / "fixtures" / "rockets"
DOCUMENT = json.loads((FIXTURES / "side-door.json").read_text())
DRAWING = (FIXTURES / "side-door.txt").read_text()
XML = (FIXTURES / "side-door.Level").read_text()
PUZZLE = rockets.read(DOCUMENT)


def converted(text, encoding="utf-8"):
    documents = read_as(formats.FORMATS, UserFile("level", text.encode(encoding, errors="replace")))
    return documents and rockets.read(*documents)


def test_the_first_version_of_every_format_opens_as_the_same_level():
    assert converted(DRAWING) == converted(XML) == PUZZLE
    assert rockets.replay(PUZZLE.level, PUZZLE.solution).tick == 50
    assert rockets.draw(PUZZLE.level, PUZZLE.solution) + "\n" == DRAWING


@pytest.mark.parametrize("text", [DRAWING, XML], ids=["drawing", "xml"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "  \r\n"),
        lambda text: "\n\n" + text.replace("\n", "\n\n"),
        lambda text: textwrap.indent(text, "\t").rstrip(),
        lambda text: text.upper().replace("SIDE DOOR", "Side door"),
        lambda text: text.lower().replace("side door", "Side door"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text, encoding, save):
    assert converted(save(text), encoding) == PUZZLE


def test_awkward_levels_round_trip_through_json_text_and_pickle():
    for seed in range(300):
        level = awkward_level(seed, side=6, arrows=4)
        arrows = awkward_arrows(seed, level, seed % 4)
        for copy in (
            rockets.read(json.loads(json.dumps(rockets.write(level, arrows)))),
            converted(rockets.draw(level, arrows)),
        ):
            assert (copy.level, set(copy.solution)) == (level, set(arrows))
        assert rockets.read_drawing(str(level)).solution is None
        assert pickle.loads(pickle.dumps(level)) == level


def test_walls_and_gaps_may_be_named_from_either_side_and_in_any_words():
    walls = [*DOCUMENT["walls"][:-1], [2, 1, "LEFT"], [1, 1, "e"], [0, 0, "up"], [0, 1, "west"]]
    assert rockets.read(DOCUMENT | {"walls": walls, "gaps": [[3, 1, "Right"]]}) == PUZZLE


def test_only_the_board_is_required_and_a_rows_keys_are_ignored():
    keys = ("format", "game", "width", "height", "mice", "rockets")
    row = {column.name: 1 for column in GAME.rows.columns(None) if column.name != "solution"}
    del row["arrow_budget"]
    puzzle = rockets.read({key: DOCUMENT[key] for key in keys} | row)
    assert (puzzle.level.rules, puzzle.level.budget, puzzle.solution) == ("standard", 64, None)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"width": 33}, "width: must lie between 2 and 32"),
        ({"height": "three"}, "height: expected a whole number"),
        ({"height": None}, "height: missing"),
        ({"mice": []}, "at least one mouse"),
        ({"mice": [[0, 0, "east"], [4, 0, "east"]]}, r"mice\[1\]: \[4, 0\] is off the 4x3 board"),
        ({"mice": [[0, 0, "east"]] * 1025}, "mice: at most 1,024"),
        ({"cats": [[0, 0]]}, r"cats\[0\]: expected \[x, y, direction\]"),
        ({"cats": [[True, 0, "east"]]}, "whole number"),
        ({"walls": [[0, 0, "sideways"]]}, r"walls\[0\]: 'sideways' is not a direction"),
        ({"gaps": [[1, 1, "east"]]}, "not on the border"),
        ({"holes": [[2, 1]]}, "both a rocket and a hole"),
        ({"arrows": {"north": 40, "south": 40}}, "the limit is 64"),
        ({"arrows": {"north": 1, "up": 1}}, "north is given twice"),
        ({"rules": "chess"}, "rules: expected standard or arcade"),
        ({"solution": [[-1, 0, "south"]]}, r"solution\[0\]"),
        ({"name": 7}, "name: expected text"),
    ],
)
def test_a_broken_document_names_its_field(change, message):
    with pytest.raises(LevelError, match=message):
        rockets.read(DOCUMENT | change)


@pytest.mark.parametrize(
    ("key", "typed"),
    [("cats", "cat"), ("holes", "Holes"), ("walls", "wals"), ("arrows", "budget"), ("gaps", "gap")],
)
def test_a_misspelt_key_is_refused_since_it_would_change_the_board(key, typed):
    with pytest.raises(LevelError, match=f'did you mean "{key}"'):
        rockets.read({typed if name == key else name: value for name, value in DOCUMENT.items()})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DRAWING.replace("M>", "M "), "line 5, column 2: M needs a heading"),
        (DRAWING.replace(" O ", " ? "), r"line 5, column 10: '\?' is not a piece"),
        (DRAWING.replace("  .   . | R", "| .   . | R"), "line 7, .*open at both ends"),
        (DRAWING.replace("+   +   +   +   +", "+   +    +  +   +"), "line 6: its \\+ signs"),
        (DRAWING.replace("+   +   +   +   +\n", ""), "line 6: expected a line like"),
        (DRAWING.replace("1 south", "lots"), "line 3: arrows: expected"),
        (DRAWING.replace("rules:", "rule:"), "line 2: outside the board"),
        (DRAWING + "\n" * 1000, "at most 1,000 lines"),
        (XML.replace('d="East"', 'd="Sideways"', 1), "line 8, <Mouse>: 'Sideways' is not"),
        (XML.replace('Hole x="2"', 'Hole x="9"'), "line 11, <Hole>: x must be .* 0 to 3"),
        (XML.replace("</Level>", ""), "not valid XML"),
        (XML.replace("<Size", "<Sise"), "expected one <Size"),
        ('<!DOCTYPE Level [<!ENTITY a "b">]><Level>&a;</Level>', "entities"),
        ("<Level>" + "<a>" * 100, "nested 32 deep"),
        ("<Level>" + "<a/>" * 20_000, "at most 10,000 elements"),
    ],
    ids=lambda value: value[-25:],
)
@pytest.mark.filterwarnings("ignore:.*unknown key")
def test_a_broken_file_names_its_line(text, message):
    with pytest.raises(LevelError, match=message):
        converted(text)


def test_other_games_files_are_left_to_them():
    assert converted("..*.E\nS....") is None


def test_a_name_stays_text_in_a_terminal_and_a_picture():
    level = replace(PUZZLE.level, name="<b>\x1b[2J\n+--+")
    assert str(level).splitlines()[0] == "name: <b> [2J +--+"
    assert ElementTree.fromstring(level._repr_svg_())[0].text.startswith("<b>")


def test_a_picture_shows_the_solution_and_rings_a_loss():
    bare, won, lost, illegal = (
        picture(PUZZLE.level, arrows).svg()
        for arrows in (None, PUZZLE.solution, (), [(2, 1, "north")])
    )
    assert ['r="21"' in svg for svg in (bare, won, lost, illegal)] == [False, False, True, False]
    assert ["opacity" in svg for svg in (bare, won, lost, illegal)] == [False, True, True, False]


def survives(read, given_input):
    """Input is refused with a LevelError, or else it is safe to solve, play and draw."""
    try:
        puzzle = read(given_input)
    except LevelError:
        return
    if puzzle is not None:
        result = BFSSolver(timeout_ms=2).solve(puzzle.level)
        assert not result.solved or rockets.replay(puzzle.level, result.solution).won
        assert isinstance(converted(str(puzzle.level)).level, Level)
        ElementTree.fromstring(picture(puzzle.level, puzzle.solution).svg())


ATOMS = st.one_of(
    st.integers(-1, 4),
    st.sampled_from(["north", "E", "down", "arcade", None, True, 10**30]),
    st.floats(),
    st.text(max_size=4),
)
VALUES = st.recursive(
    ATOMS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=8,
)


@settings(max_examples=400)
@given(st.sampled_from([*DOCUMENT, "other"]), VALUES)
@pytest.mark.filterwarnings("ignore:.*unknown key")
def test_no_document_crashes(key, value):
    survives(rockets.read, DOCUMENT | {key: value})


EDITS = st.tuples(
    st.integers(0, 500),
    st.integers(0, 6),
    st.text('+-| \n\tMCRO<>^v0129"/&;:#', max_size=4) | st.text(max_size=2),
)


@settings(max_examples=800)
@given(st.sampled_from([DRAWING, XML]), st.lists(EDITS, max_size=3))
@pytest.mark.filterwarnings("ignore:.*unknown key")
def test_no_edit_to_a_file_crashes(text, edits):
    for place, cut, typed in edits:
        place %= len(text)
        text = text[:place] + typed + text[place + cut :]
    survives(converted, text)
