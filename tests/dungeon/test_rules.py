from copy import deepcopy
from dataclasses import replace

import pytest

from gridproof import dungeon
from gridproof.core.errors import IllegalMoveError
from gridproof.core.grid import Cell, Direction
from gridproof.dungeon import Clear, Place, Swap, Walk
from gridproof.dungeon.state import Warden
from gridproof.dungeon.table.tiles import position_of, side_of
from tests.dungeon.boards import BEND, FORK, board, expedition, first_steps, kinds, scene, walk

CORRIDOR = board("S────")
RUBBLE = board("│┼", "S┘")


def warden(x, next_x):
    return (Warden(1, Cell(x, 0), Cell(next_x, 0)),)


def test_heroes_start_on_the_start_tile_outside_its_doorways():
    squares = {hero.square for hero in dungeon.start(expedition(5)).heroes}
    assert len(squares) == 5
    assert all(position_of(square) == (0, 0) and side_of(square) is None for square in squares)


@pytest.mark.parametrize(("name", "farthest"), [("quinn", 7), ("sable", 9)])
def test_a_hero_moves_six_squares_and_a_runner_eight(name, farthest):
    assert max(x for x, _ in scene(CORRIDOR, {name: (1, 1)}).reachable) == farthest


def test_diagonals_cost_one_but_never_cross_between_tiles():
    reachable = scene(CORRIDOR, {"quinn": (3, 1)}).reachable
    assert len(reachable[Cell(1, 3)]) == len(reachable[Cell(4, 2)]) == 2
    assert len(scene(CORRIDOR, {"quinn": (3, 0)}).reachable[Cell(4, 0)]) == 3


def test_heroes_pass_each_other_but_do_not_share_a_square():
    state = scene(CORRIDOR, {"quinn": (2, 1), "sable": (3, 1), "orrin": (3, 2)})
    assert len(state.reachable[Cell(4, 1)]) == 2
    assert Cell(3, 1) not in state.reachable


def test_heroes_take_turns_and_each_turn_burns_one_oil():
    state, seen = dungeon.start(expedition(3, oil=10)), []
    for _ in range(4):
        seen.append((state.turn, state.hero.name, state.oil))
        state, _ = walk(state, *state.hero.square)
    assert seen == [(1, "quinn", 10), (2, "sable", 9), (3, "orrin", 8), (4, "quinn", 7)]


def test_only_an_expedition_has_a_warden_phase():
    for level, phases in [
        (first_steps(), ["exploration", "hero"]),
        (expedition(), ["exploration", "warden", "hero"]),
    ]:
        _, events = walk(dungeon.start(level), 2, 2)
        assert [event.phase for event in events if hasattr(event, "phase")] == phases


def test_passing_through_a_doorway_explores_nothing_but_staying_in_one_does():
    state = scene(CORRIDOR, {"quinn": (1, 0)})
    assert walk(state, 3, 0)[0].exploring is None
    assert walk(state, 1, 0)[0].exploring == ("tile-0", Direction.NORTH)


def test_first_steps_is_won_when_the_deck_is_placed():
    end = dungeon.play_through(first_steps(3), dungeon.greedy_move)
    assert (end.won, len(end.dungeon.tiles), end.oil, end.hero.ability) == (True, 9, None, None)


def test_the_player_of_an_expedition_picks_the_rotation():
    state, _ = walk(scene(board("S", deck=(BEND, FORK)), {"sable": (1, 1)}), 3, 1)
    assert dungeon.legal_moves(state) == [Place(180), Place(270)]
    assert dungeon.apply(state, Place(270))[0].dungeon.tiles[-1].edges.north == "unexplored"


def test_a_swap_brings_up_the_tile_below_with_its_relic():
    state = scene(board("S", deck=(BEND, FORK)), {"quinn": (1, 1)}, deck_relics=(False, True))
    state, _ = dungeon.apply(walk(state, 3, 1)[0], Swap())
    state, _ = dungeon.apply(state, Place(0))
    assert (state.dungeon.tiles[-1].tile_type, state.dungeon.tile_deck) == (FORK, (BEND,))
    assert (state.relics, state.deck_relics) == (((6, 1),), (False,))


@pytest.mark.parametrize(
    ("square", "side", "across"), [((3, -3), "east", (4, -3)), ((4, -3), "west", (3, -3))]
)
def test_rubble_is_cleared_from_either_side_and_costs_no_turn(square, side, across):
    state, _ = dungeon.apply(scene(RUBBLE, {"orrin": square}), Clear(Direction.parse(side)))
    assert (len(state.reachable[across]), state.turn, state.spent) == (1, 1, 0)
    assert not any(tile.rubble for tile in state.dungeon.tiles)


def test_a_relic_is_taken_by_ending_on_it_and_wakes_a_warden_on_the_farthest_tile():
    state = scene(CORRIDOR, {"quinn": (3, 1)}, relics=(Cell(6, 1),))
    assert walk(state, 7, 1)[0].carried == 0
    state, _ = walk(state, 6, 1)
    assert (state.carried, state.relics, state.wardens) == (1, (), warden(4, 3))


def test_a_warden_takes_the_step_that_it_showed_and_then_turns_to_the_nearest_hero():
    state = scene(CORRIDOR, {"quinn": (15, 1), "sable": (1, 1)}, wardens=warden(2, 1))
    assert walk(state, 14, 1)[0].wardens == warden(1, 0)
    state = scene(CORRIDOR, {"quinn": (15, 1)}, wardens=warden(2, 1))
    assert walk(state, 14, 1)[0].wardens == warden(1, 2)


@pytest.mark.parametrize(("x", "oil"), [(3, 98), (5, 96), (9, 96), (12, 98)])
def test_a_warden_drains_oil_and_vanishes_on_its_own_tile_or_its_next(x, oil):
    state, _ = walk(scene(CORRIDOR, {"quinn": (7, 1)}, wardens=warden(2, 1)), x, 1)
    assert (state.oil, bool(state.wardens)) == (oil, oil == 98)


def test_a_warden_strikes_only_the_hero_whose_turn_it_is():
    state = scene(CORRIDOR, {"quinn": (1, 1), "sable": (5, 1)}, wardens=warden(2, 1))
    state, _ = walk(state, 1, 1)
    assert (state.oil, state.wardens) == (98, warden(1, 1))
    assert walk(state, 5, 1)[0].oil == 95


def test_the_last_oil_loses_unless_that_turn_wins():
    state = scene(CORRIDOR, {"quinn": (5, 1)}, oil=1, carried=3, wardens=warden(1, 0))
    assert walk(state, 4, 1)[0].status == "lost"
    won, events = walk(state, 1, 0)
    assert (won.status, won.spent) == ("won", 1)
    assert kinds(events) == ["walked", "oil_burned", "ended"]


def test_a_win_needs_every_relic_and_every_hero():
    assert not walk(scene(CORRIDOR, {"quinn": (5, 1)}, carried=2), 1, 1)[0].won
    assert not walk(scene(CORRIDOR, {"quinn": (5, 1), "sable": (6, 1)}, carried=3), 1, 1)[0].won


def drawn(name, deck=(BEND, FORK)):
    return walk(scene(board("S", deck=deck), {name: (1, 1)}), 3, 1)[0]


PAIR = scene(CORRIDOR, {"quinn": (1, 1), "sable": (2, 2)})


@pytest.mark.parametrize(
    ("state", "move", "rule"),
    [
        (PAIR, Walk(Cell(8, 1)), r"up to 6 squares .* \[8, 1\] is 7 steps away"),
        (PAIR, Walk(Cell(1, -1)), "no floor at"),
        (PAIR, Walk(Cell(2, 2)), "do not share a square, and Sable"),
        (scene(RUBBLE, {"quinn": (3, -4)}), Walk(Cell(4, -4)), "never through a wall"),
        (PAIR, Place(0), "only after a move ends in an unexplored doorway"),
        (PAIR, Swap(), "only after a move ends"),
        (PAIR, Clear(Direction.EAST), "Quinn does not have the ability"),
        (PAIR, "north", "is not a move"),
        (PAIR, Clear(7), "is not a move"),
        (drawn("quinn"), Walk(Cell(1, 1)), "must be placed before"),
        (drawn("quinn"), Place(0), "must connect"),
        (drawn("quinn"), Place(None), "0, 90, 180 or 270"),
        (drawn("sable"), Swap(), "Sable does not have the ability"),
        (drawn("orrin"), Clear(Direction.EAST), "before moving"),
        (drawn("quinn", [BEND]), Swap(), "none below it"),
        (dungeon.apply(drawn("quinn"), Swap())[0], Swap(), "once a turn"),
        (scene(RUBBLE, {"orrin": (1, 1)}), Clear(Direction.EAST), "between two placed tiles"),
        (dungeon.start(first_steps()), Place(0), "place themselves"),
        (dungeon.start(first_steps()), Swap(), "does not have the ability"),
        (replace(PAIR, status=dungeon.Status.LOST), Walk(Cell(1, 1)), "game is over"),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(state, move, rule):
    before = deepcopy(state)
    with pytest.raises(IllegalMoveError, match=rule):
        dungeon.apply(state, move)
    assert state == before


def test_a_replay_names_an_illegal_move():
    level = first_steps()
    moves = dungeon.Planner().solve(level).solution
    assert dungeon.replay(level, moves).outcome == "won"
    assert dungeon.replay(level, moves[:-1]).outcome == "unfinished"
    with pytest.raises(IllegalMoveError, match=r"solution\[8\]: the game is over: it was won"):
        dungeon.replay(level, [*moves, Swap()])
    assert dungeon.replay(expedition(oil=1), [Walk(Cell(1, 1))]).outcome == "lost"


def test_a_move_can_be_undone_unless_it_turned_up_a_tile():
    state, events = walk(dungeon.start(expedition()), 3, 1)
    assert dungeon.can_undo(events)
    assert not any(dungeon.can_undo(dungeon.apply(state, m)[1]) for m in dungeon.legal_moves(state))
    assert not dungeon.can_undo(walk(dungeon.start(first_steps()), 3, 1)[1])
