import pytest

from gridproof import IllegalMoveError, rockets
from gridproof.core.grid import Cell, Direction
from gridproof.rockets import Arrow, Remove, Start, State
from gridproof.rockets.game import GAME
from gridproof.rockets.play import action_of, move_of
from tests.rockets.oracles import drawn

LEVEL, (DOWN,) = drawn("""
    arrows: 1 south, 1 east
    +---+---+---+
    |M>   v   O |
    +   +   +   +
    | .   R   . |
    +---+---+---+
""")


def test_an_arrow_can_be_placed_and_taken_back():
    placed, _ = rockets.apply(State(LEVEL), DOWN)
    assert (placed.arrows, placed.arrows_left, placed.stock_left) == ((DOWN,), 1, (0, 1, 0, 0))
    assert rockets.apply(placed, Remove(DOWN.cell)) == (State(LEVEL), ())


def test_legal_moves_keep_to_the_stock_and_to_free_tiles():
    east = [Arrow(Cell(x, y), Direction.EAST) for x, y in ((0, 0), (0, 1), (2, 1))]
    assert rockets.legal_moves(State(LEVEL, (DOWN,))) == [*east, Remove(DOWN.cell), Start()]


@pytest.mark.parametrize(
    ("arrows", "status", "event"), [((), "lost", "hole"), ((DOWN,), "won", "saved")]
)
def test_start_ends_the_level(arrows, status, event):
    state, events = rockets.apply(State(LEVEL, arrows), Start())
    assert (state.status, [one.kind for one in events]) == (status, [event])
    assert GAME.rules.view(state)["result"]["tick"] == 20
    with pytest.raises(IllegalMoveError, match="Start has been pressed"):
        rockets.apply(state, Start())


@pytest.mark.parametrize(
    "move", [Remove(Cell(0, 0)), Arrow(Cell(9, 0), Direction.EAST), "up", None]
)
def test_a_move_that_makes_no_sense_is_illegal(move):
    with pytest.raises(IllegalMoveError):
        rockets.apply(State(LEVEL), move)


def test_actions_number_every_move_once():
    assert (action_of(DOWN), action_of(Start())) == ((2 * 14 + 0) * 14 + 1, 784)
    assert [action_of(move_of(action)) for action in range(785)] == list(range(785))
    with pytest.raises(IllegalMoveError):
        move_of(785)


def test_states_with_the_same_arrows_in_another_order_are_equal_and_hash_alike():
    east = Arrow(Cell(0, 1), Direction.EAST)
    one, other = State(LEVEL, (DOWN, east)), State(LEVEL, (east, DOWN))
    ended = [rockets.apply(state, Start())[0] for state in (one, other)]
    assert one == other != ended[0] == ended[1]
    assert len({one, other, *ended, State(LEVEL, (DOWN,))}) == 3


def test_a_loss_has_the_outcome_of_every_game_and_its_cause_as_its_ending():
    run = rockets.replay(LEVEL)
    assert (run.outcome, run.ending) == ("lost", "hole")
