from contextlib import suppress
from dataclasses import replace

import pytest

from gridproof import dungeon
from gridproof.core.errors import LevelError
from gridproof.core.grid import Cell
from gridproof.core.random import Random
from gridproof.dungeon import Planner
from gridproof.dungeon.constants import SWAP
from gridproof.dungeon.solve.kernels import search
from gridproof.dungeon.solve.records import Table
from gridproof.dungeon.state import Phase, Warden
from gridproof.dungeon.table.tiles import exits
from tests.dungeon.boards import BEND, board, expedition, first_steps
from tests.dungeon.invariants import check_board, random_game


def contents(table):
    """What a record says about the game, without what earlier turns left behind in it."""
    game = table.game
    tiles, wardens = game["tiles"], game["wardens"]
    scalars = ["spent", "turn", "acting", "carried", "exploring", "swapped"]
    return {
        **{name: game[name] for name in scalars},
        **{
            n: game[n][:tiles].tolist()
            for n in ["x", "y", "open", "unexplored", "rubble", "beyond"]
        },
        **{n: game[n][tiles - 1 :].tolist() for n in ["deck", "deck_relic"]},
        **{n: game[n][:wardens].tolist() for n in ["warden", "warden_step"]},
        "heroes": game["square"].tolist(),
        "relics": sorted(game["relic"][: game["relics"]]),
    }


def code_of(table, move):
    return next(code for code in range(SWAP + 1) if table.move(code) == move)


def assert_same_step(table, before, move, after):
    assert {table.move(int(code)) for code in table.candidates(3)} <= {*dungeon.legal_moves(before)}
    search.play(table.games, code_of(table, move))
    assert table.game["won"] == after.won
    assert contents(table) == contents(Table(after))


@pytest.mark.parametrize("seed", range(20))
def test_kernels_and_rules_agree_after_every_move_of_a_random_game(seed):
    level = expedition(1 + seed % 5, seed, 12 + seed, oil=999) if seed % 4 else first_steps(seed)
    table = Table(dungeon.start(level))
    for before, move, after, _ in random_game(level, seed):
        assert_same_step(table, before, move, after)


@pytest.mark.parametrize("seed", range(15))
def test_kernels_and_rules_agree_about_relics_wardens_and_the_win(seed):
    state, random = dungeon.start(expedition(1 + seed % 5, seed, oil=999)), Random(seed)
    table = Table(state)
    while not state.is_over:
        is_greedy = random.below(4)
        move = (
            dungeon.greedy_move(state) if is_greedy else random.choice(dungeon.legal_moves(state))
        )
        before, (state, _) = state, dungeon.apply(state, move)
        assert_same_step(table, before, move, state)


def nearly_sealed(state, random):
    """The state with all but one or two unexplored edges collapsed, and its hero at one of them."""
    table = state.dungeon
    edges = random.shuffled(table.unexplored_edges)
    for tile_id, side in edges[random.between(1, 2) :]:
        table = table.with_tiles(table.tile(tile_id).collapsed(side))
    square = table.tile(edges[0].tile_id).doorway(edges[0].direction)[0]
    hero = replace(state.hero, square=square)
    return replace(state, dungeon=table, heroes=(hero,), phase=Phase.EXPLORATION)


def test_kernels_and_rules_agree_on_the_guard_against_sealing():
    random, tight, gained, refused = Random(1), [], 0, 0
    for seed in range(8):
        for state, *_ in random_game(expedition(["sable"], seed, tiles=40, oil=999), seed):
            state = nearly_sealed(state, random)
            with suppress(AssertionError):
                check_board(state.dungeon)
                tight.append(state)
    for state in tight:
        table = Table(state)
        assert len({(f.tile.edges, f.tile.rubble) for f in state.fits}) == len(table.candidates(1))
        move = table.move(int(random.choice(table.candidates(1))))
        after, _ = dungeon.apply(state, move)
        check_board(after.dungeon)
        assert_same_step(table, state, move, after)
        gained += state.fits[0].gained is not None
        refused += len(state.fits) < len(exits(state.dungeon.tile_deck[0]))
    assert gained > 0
    assert refused > 0


def test_par_is_what_the_plan_spends_and_is_no_worse_than_greedy():
    for seed in range(5):
        level = expedition(1 + seed, seed)
        plan = Planner().solve(level)
        end = dungeon.replay(level, plan.solution).state
        assert (end.won, end.spent, end.turn) == (True, plan.par, plan.turns)
        assert plan.par < dungeon.play_through(level, dungeon.greedy_move).spent


def test_a_plan_fits_its_oil_exactly_and_the_planner_gives_up_with_too_little():
    plan = Planner().solve(expedition())
    assert Planner().solve(expedition(oil=plan.par)) == plan
    failed = Planner(timeout_ms=50).solve(expedition(oil=5))
    assert (failed.status, failed.solution, failed.par) == ("gave_up", None, None)


def test_a_small_budget_means_less_work_and_still_a_whole_plan():
    level = expedition(3, tiles=20)
    hurried = Planner(timeout_ms=1).solve(level)
    assert dungeon.replay(level, hurried.solution).won
    assert hurried.work < Planner().solve(level).work / 5


def test_planning_again_after_each_move_keeps_to_par():
    level = expedition(2, seed=4)
    par = Planner().solve(level).par
    end = dungeon.play_through(replace(level, oil=par), lambda s: Planner().plan(s).solution[0])
    assert (end.won, end.spent) == (True, par)
    assert Planner().plan(end).solution == ()


START = dungeon.start(expedition(2))


@pytest.mark.parametrize(
    "change",
    [
        {"dungeon": board("S" + "─" * 50)},
        {"dungeon": board("S │", deck=[BEND] * 11), "deck_relics": START.deck_relics[1:]},
        {"heroes": ()},
        {"heroes": (START.heroes[0], replace(START.heroes[1], square=Cell(99, 99)))},
        {"deck_relics": (True,) * 12},
        {"wardens": (Warden(1, Cell(0, 0), Cell(0, 0)),) * 4},
        {"carried": -1, "relics": (Cell(0, 0),)},
        {"phase": Phase.EXPLORATION},
        {"swapped": True},
        {"turn": 0},
    ],
)
def test_a_state_made_by_hand_never_reaches_a_kernel_unchecked(change):
    for ask in (Planner().plan, dungeon.hint):
        with pytest.raises(LevelError, match="cannot come about"):
            ask(replace(START, **change))
