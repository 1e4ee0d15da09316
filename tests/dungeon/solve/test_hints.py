import json
from dataclasses import replace
from itertools import islice

import pytest

from gridproof import dungeon
from gridproof.core.grid import Cell
from gridproof.core.random import Random
from gridproof.dungeon import BoardBuilder, Settings, Walk
from gridproof.dungeon.solve.bounds import fewest_turns
from gridproof.dungeon.solve.wording import explain
from gridproof.dungeon.state import Warden
from tests.dungeon.boards import BEND, board, expedition, first_steps, scene, walk
from tests.dungeon.invariants import random_game


def with_another_deck(state):
    """The same table, with all that lies below the visible tiles in reverse order."""
    shown = 1 + state.swapped if state.level.is_expedition else 0
    deck, relics = (
        pile[:shown] + pile[shown:][::-1] for pile in (state.dungeon.tile_deck, state.deck_relics)
    )
    level = replace(state.level, deck=state.level.deck[::-1])
    return replace(
        state, level=level, dungeon=replace(state.dungeon, tile_deck=deck), deck_relics=relics
    )


@pytest.mark.parametrize("level", [first_steps(1), expedition(1, 1), expedition(3, 2, tiles=16)])
def test_neither_view_nor_hint_depends_on_the_order_of_the_deck(level):
    for state, *_ in islice(random_game(level, 5), 16):
        other = with_another_deck(state)
        assert json.dumps(dungeon.view(other)) == json.dumps(dungeon.view(state))
        assert dungeon.hint(other) == dungeon.hint(state)


@pytest.mark.parametrize("heroes", [1, 3, 5])
def test_following_hints_wins_normal_expeditions_with_less_oil_than_greedy_play(heroes):
    levels = [BoardBuilder(Settings(heroes=heroes)).deal(seed) for seed in range(3)]
    hinted = [dungeon.play_through(level, lambda s: dungeon.hint(s).move) for level in levels]
    greedy = [dungeon.play_through(replace(lv, oil=99), dungeon.greedy_move) for lv in levels]
    assert all(end.won for end in hinted)
    assert sum(end.spent for end in hinted) < sum(end.spent for end in greedy)


def test_following_hints_finishes_first_steps():
    assert dungeon.play_through(first_steps(), lambda s: dungeon.hint(s).move).turn == 8


def test_a_hint_still_helps_after_thousands_of_idle_turns():
    state = replace(dungeon.start(first_steps()), turn=2493, spent=2492)
    assert (
        dungeon.apply(state, dungeon.hint(state).move)[0].dungeon.tile_deck == state.level.deck[1:]
    )
    assert dungeon.Planner().plan(state).par == 2500


def test_a_hint_runs_past_a_warden_to_win_and_then_has_no_move():
    wardens = (Warden(1, Cell(1, 0), Cell(2, 0)),)
    table = board("S──", deck=[BEND] * 10)
    state = scene(table, {"quinn": (9, 1)}, carried=3, wardens=wardens)
    advice = dungeon.hint(state)
    assert (advice.move, advice.text) == (Walk(Cell(3, 1)), "Bring Quinn to the stairs to win.")
    assert dungeon.hint(dungeon.apply(state, advice.move)[0]).move is None


def test_the_view_offers_squares_with_their_paths_and_dangers():
    wardens = (Warden(1, Cell(2, 0), Cell(1, 0)),)
    seen = dungeon.view(scene(board("S──"), {"quinn": (2, 1)}, wardens=wardens))
    offers = {tuple(offer.pop("square")): offer for offer in seen["reachable"]}
    assert offers[4, 1] == {"path": [[3, 1], [4, 1]], "explores": False, "danger": True, "drain": 2}
    assert offers[2, 0] == {"path": [[2, 0]], "explores": True, "danger": False}
    assert seen["wardens"] == [{"id": 1, "position": [2, 0], "next_step": [1, 0]}]
    assert {"tile_id": "tile-2", "direction": "east"} in seen["unexplored_edges"]


def test_the_view_offers_rotations_best_first_and_marks_repeats():
    seen = dungeon.view(walk(scene(board("S"), {"quinn": (1, 1)}), 3, 1)[0])
    offers = [(offer["rotation"], offer["best"], offer["distinct"]) for offer in seen["rotations"]]
    assert offers == [(0, True, True), (90, False, False), (180, False, False), (270, False, False)]
    assert (seen["phase"], seen["reachable"], seen["can_swap"]) == ("exploration", [], True)
    assert seen["rotations"][0]["tile"]["edges"]["west"] == "open"


def test_a_winning_square_neither_drains_nor_explores_and_two_wardens_drain_twice():
    wardens = (Warden(1, Cell(0, 0), Cell(1, 0)), Warden(2, Cell(2, 0), Cell(1, 0)))
    state = scene(board("S──"), {"quinn": (5, 1)}, carried=3, wardens=wardens)
    offers = {tuple(offer["square"]): offer for offer in dungeon.view(state)["reachable"]}
    assert [offers[2, 0][key] for key in ("wins", "explores", "danger")] == [True, False, False]
    assert offers[6, 1]["drain"] == 4 == walk(state, 6, 1)[0].spent - 1
    assert "Wardens will drain 4 oil" in explain(state, Walk(Cell(6, 1)))


def test_a_hint_names_the_way_from_the_hero_and_gives_a_reason():
    state = scene(board("S┬", deck=[BEND] * 11), {"quinn": (5, 3)})
    assert explain(state, Walk(Cell(2, 0))) == (
        "Quinn should explore the doorway 4 steps to the north-west: the deck still holds 3 relics."
    )
    state = scene(board("S───"), {"quinn": (14, 1)}, carried=3)
    assert explain(state, Walk(Cell(8, 1))) == (
        "Quinn should go 6 steps to the west: that leaves 5 steps to the stairs."
    )
    drawn = walk(scene(board("S┌", "││", deck=[BEND] * 9), {"quinn": (1, 1)}), 1, 0)[0]
    assert {explain(drawn, dungeon.Place(fit.tile.rotation))[:28] for fit in drawn.fits} == {
        "Place the tile leading east:",
        "Place the tile leading west:",
    }


def test_a_placing_hint_names_no_way_out_that_becomes_rubble():
    state, blocked = (
        dungeon.start(dungeon.BoardBuilder(dungeon.Settings(fair=0)).first_from(1).level),
        0,
    )
    for seed in range(300):
        for fit in state.fits if state.exploring else ():
            action = explain(state, dungeon.Place(fit.tile.rotation)).rsplit("Place", 1)[1]
            ways, _, rubble = action.split(":")[0].partition("rubble")
            assert all(str(side) in rubble and str(side) not in ways for side in fit.tile.rubble)
            blocked += bool(fit.tile.rubble)
        move = Random(seed).choice(dungeon.legal_moves(state))
        state, _ = dungeon.apply(state, move)
        state = dungeon.start(state.level) if state.is_over else state
    assert blocked


@pytest.mark.parametrize(
    ("heroes", "fields", "turns"),
    [
        ({"quinn": (14, 1)}, {"carried": 3}, 2),
        ({"quinn": (1, 1), "sable": (14, 1)}, {"carried": 3}, 4),
        ({"quinn": (1, 1)}, {"carried": 2, "relics": (Cell(14, 1),)}, 5),
        ({"maud": (1, 1)}, {}, 10),
    ],
)
def test_a_hint_says_when_no_deck_can_make_the_oil_suffice(heroes, fields, turns):
    table = board("S───", deck=[BEND] * 9)
    state = scene(table, heroes, oil=turns - 1, **fields)
    warning = f"No deck can save this game: a win takes at least {turns} turns"
    stay = Walk(state.hero.square)
    assert explain(state, stay).startswith(warning)
    assert "No deck" not in explain(scene(table, heroes, oil=turns, **fields), stay)


@pytest.mark.parametrize("party", ["quinn", "maud", "pike,orrin,quinn"])
def test_no_win_takes_fewer_turns_than_a_hint_says_it_must(party):
    for seed in range(3):
        states = [dungeon.start(expedition(party, seed))]
        for move in dungeon.Planner(attempts=1).plan(states[0]).solution:
            states.append(dungeon.apply(states[-1], move)[0])
        spare = [states[-1].turn - state.turn + 1 - fewest_turns(state) for state in states[:-1]]
        assert min(spare) == 0
