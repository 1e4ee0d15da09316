import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridproof import dungeon
from gridproof.core.errors import LevelError
from gridproof.dungeon.game import GAME
from tests.dungeon.boards import expedition, first_steps
from tests.support import FIXTURES, run

EXPEDITION = dungeon.write(expedition(2))
FIRST_STEPS = dungeon.write(first_steps())
DECK = EXPEDITION["deck"]


@pytest.mark.parametrize("name", ["expedition-v1.json", "first-steps-v1.json"])
def test_stored_levels_still_open_and_win(name):
    text = (FIXTURES / "dungeon" / name).read_text()
    puzzle = dungeon.loads(text)
    assert dungeon.replay(puzzle.level, puzzle.solution).won
    assert json.loads(dungeon.dumps(puzzle.level, puzzle.solution)) == json.loads(text)


def test_a_stored_corpus_still_verifies():
    assert run("verify", FIXTURES / "dungeon" / "corpus-v1.csv").code == 0


def test_letter_case_spaces_number_forms_and_order_of_relics_do_not_matter():
    untidy = EXPEDITION | {
        "scenario": " Expedition",
        "heroes": ["Quinn ", "SABLE"],
        "deck": [tile.upper() for tile in DECK],
        "relics": EXPEDITION["relics"][::-1],
        "oil": 99.0,
        "seed": 5,
        "solution": [["WALK", "1", 1.0], [" Clear", "N"]],
    }
    puzzle = dungeon.read(untidy)
    assert dungeon.write(puzzle.level) == EXPEDITION
    assert list(map(dungeon.write_move, puzzle.solution)) == [["walk", 1, 1], ["clear", "north"]]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (EXPEDITION | {"deck": ["tile-9exit", *DECK[1:]]}, "deck: 'tile-9exit' is not a tile"),
        (EXPEDITION | {"deck": ["start", *DECK[1:]]}, "deck: 'start' is not a tile"),
        (EXPEDITION | {"deck": DECK[:11]}, "deck: an expedition has 12 to 40 tiles, not 11"),
        (EXPEDITION | {"deck": DECK * 10**4}, "not 120,000"),
        (EXPEDITION | {"deck": DECK[:1] * 12}, "12 copies of .* 1 or 2 of each"),
        (EXPEDITION | {"heroes": ["quinn", "zed"]}, "heroes: 'zed' is not a hero"),
        (EXPEDITION | {"heroes": ["quinn", "Quinn"]}, "in the party twice"),
        (EXPEDITION | {"heroes": []}, "heroes: expected a list of 1 to 5 names"),
        (EXPEDITION | {"relics": [0, 1, 11]}, "relics: .* at places 0-3, 4-7, 8-11"),
        (EXPEDITION | {"relics": [0, 5]}, "has 3 relics, not 2"),
        (EXPEDITION | {"oil": None}, "oil: missing"),
        (EXPEDITION | {"oil": 0}, "oil: .* 1 to 999"),
        (EXPEDITION | {"oil": True}, "oil: expected a whole number"),
        (EXPEDITION | {"scenario": "raid"}, "scenario: expected first-steps or expedition"),
        (EXPEDITION | {"name": "x" * 201}, "name: .* at most 200"),
        (EXPEDITION | {"solution": [["swap"], ["walk", 1]]}, r"solution\[1\]: .* is not a move"),
        (EXPEDITION | {"solution": [["place", 45]]}, "is not a move"),
        (EXPEDITION | {"solution": [["clear", "sideways"]]}, "is not a direction"),
        (EXPEDITION | {"solution": [["swap"]] * 5001}, "solution: at most 5,000 are allowed"),
        (FIRST_STEPS | {"heroes": ["sable"]}, "quinn alone"),
        (FIRST_STEPS | {"deck": DECK}, "first-steps has 8 tiles"),
        (FIRST_STEPS | {"deck": FIRST_STEPS["deck"][:4] * 2}, "2 copies of"),
        (FIRST_STEPS | {"oil": 5}, "burns no oil"),
        (FIRST_STEPS | {"relics": [1]}, "has no relics"),
    ],
)
def test_a_bad_level_is_refused_with_the_field_and_the_reason(document, message):
    with pytest.raises(LevelError, match=message):
        dungeon.read(document)


WORDS = st.sampled_from(["walk", "place", "swap", "clear", "north", "quinn", "expedition", *DECK])
SCALARS = st.none() | st.booleans() | st.integers(-5, 300) | st.integers() | st.floats()
VALUES = st.recursive(
    SCALARS | WORDS | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=8,
)
MOVES = st.lists(
    st.tuples(WORDS, st.lists(SCALARS | WORDS, max_size=3)).map(lambda m: [m[0], *m[1]]), max_size=4
)


@settings(max_examples=250)
@given(st.sampled_from([EXPEDITION, FIRST_STEPS]), st.data())
def test_any_document_is_refused_or_can_be_played(document, data):
    key = data.draw(st.sampled_from([*EXPEDITION, "name", "solution"]))
    value = data.draw(MOVES | VALUES if key == "solution" else VALUES)
    if isinstance(document.get(key), list) and data.draw(st.booleans()):
        value = [value, *document[key][1:]]
    try:
        puzzle = dungeon.read(document | {key: value})
    except LevelError:
        return
    assert dungeon.loads(dungeon.dumps(puzzle.level, puzzle.solution)) == puzzle
    assert GAME.rules.replay(puzzle.level, puzzle.solution or (), trace=True).fields["tiles"]
    assert GAME.source.solve(puzzle.level, 1).fields["status"] in ("solved", "gave_up")
