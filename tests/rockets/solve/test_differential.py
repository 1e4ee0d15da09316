"""The kernels against the readable rules and the plain solver, on seeded boards."""

from collections import Counter

import numpy as np
import pytest

from gridproof import rockets
from gridproof.rockets import BoardBuilder, Settings
from gridproof.rockets.build import batch
from gridproof.rockets.solve import fast
from tests.rockets.oracles import (
    PATIENT,
    awkward_arrows,
    awkward_case,
    awkward_level,
    brute_force,
    check_fast_solver,
    check_in_bulk,
    drawn,
    plain_wins,
    run_boards,
    wins_by_breaking,
)


def test_the_run_kernel_ends_on_the_same_tick_as_the_rules():
    levels = [awkward_level(seed, side=6, arrows=5) for seed in range(2000)]
    runs = [
        rockets.replay(level, awkward_arrows(seed, level, seed % 6))
        for seed, level in enumerate(levels)
    ]
    boards = np.zeros((len(runs), 6, 6), np.uint32)
    for board, run in zip(boards, runs, strict=True):
        board[: run.level.height, : run.level.width] = batch.board_of(run.level, run.arrows)
    sizes = [(level.width, level.height) for level in levels]
    outcomes, ticks = run_boards(boards, sizes, [one.rules == "arcade" for one in levels])
    assert [batch.OUTCOMES[code] for code in outcomes] == [run.ending for run in runs]
    assert ticks.tolist() == [run.tick for run in runs]
    assert {run.ending for run in runs} == set(batch.OUTCOMES)
    assert sum(any(event.kind == "broken" for event in run.events) for run in runs) > 30


@pytest.mark.parametrize(
    ("oracle", "side", "arrows", "boards"),
    [
        (plain_wins, 4, 1, 2000),
        (plain_wins, 3, 2, 300),
        (brute_force, 6, 2, 400),
        (brute_force, 4, 3, 400),
    ],
)
def test_the_fast_solver_finds_exactly_the_shortest_wins(oracle, side, arrows, boards):
    lengths = Counter()
    for seed in range(boards):
        level, placed = awkward_case(seed, side, arrows)
        run = check_fast_solver(level, placed, oracle(level, placed))
        lengths[run and len(run.arrows) - len(placed)] += 1
    assert set(lengths) == {None, *range(arrows + 1)}


@pytest.mark.parametrize(("placed", "new", "seeds"), [(6, 1, 400_000), (2, 2, 400_000)])
def test_the_fast_solver_misses_no_win_that_needs_a_broken_arrow(placed, new, seeds):
    settings = Settings(5, 4, (0, 10), 1, (1, 2), (2, 6), (0, 1), (0, 3))
    boards = wins_by_breaking(settings, np.arange(seeds), placed + new, hidden=new)
    assert check_in_bulk(boards, placed, new).min() > 10


def test_a_cat_that_eats_can_be_diverted_by_breaking_an_arrow_on_its_own_path():
    level, placed = drawn("""
        arrows: 7
        +---+   +---+---+---+
        | .   R   ^  C^   . |
        +   +   +   +   +   +
          <  M< | .   .   .
        +   +   +   +   +   +
        | R  M>v Cvv  .   . |
        +   +---+   +   +   +
          ^   >  C>   .   .
        +---+   +---+---+---+
    """)
    assert check_fast_solver(level, placed, plain_wins(level, placed))


def test_a_cat_turned_on_its_last_step_can_still_break_an_arrow_in_time():
    level, placed = drawn("""
        arrows: 4
        +---+---+---+---+
        | ^   .  Mv   . |
        +---+---+---+   +
          .  C<  C<>  .
        +   +   +   +   +
        | v | . | . | R |
        +   +   +   +---+
        | .   .  C^   . |
        +---+---+---+---+
    """)
    assert check_fast_solver(level, placed, plain_wins(level, placed))


def test_a_cat_turned_long_after_a_mouse_began_to_loop_can_still_free_it():
    level, placed = drawn("""
        arrows: 5
        +---+---+---+---+---+
        | R   .   < | .   . |
        +   +---+---+   +   +
        | v | <   .   . | . |
        +   +   +   +---+---+
        |M^ | . | .   .   v |
        +   +   +   +   +   +
        | .   .   .  C^  Cv |
        +   +   +   +   +   +
        | .   .   . | .   . |
        +---+---+---+---+---+
    """)
    assert check_fast_solver(level, placed, plain_wins(level, placed))


def test_deep_solutions_have_the_same_length_and_count_in_every_rotation():
    builder = BoardBuilder(Settings((6, 9), (5, 7), (5, 25), (3, 6), 1, (1, 2), (0, 4), (0, 2), 4))
    deep = 0
    for seed in range(150):
        level = builder.build(seed)
        turned = rockets.rotated(level, 1 + seed % 3)
        result, other = PATIENT.solve_all(level), PATIENT.solve_all(turned)
        assert (result.status, result.solution_count) == (other.status, other.solution_count)
        if result.solved:
            assert len(result.solution) == len(other.solution) == len(other.solutions[-1])
            assert rockets.replay(turned, other.solutions[-1]).won
            deep += len(result.solution) == 4
    assert deep > 10


def test_merging_arrows_that_act_alike_changes_no_length():
    seeds = np.arange(20_000)
    numbers = batch.draw_numbers(Settings(5, 5, (3, 12), (2, 4), 1, (1, 3), (0, 2)), seeds)
    boards = batch.build_boards(seeds, numbers)
    common = {"width": 5, "height": 5, "budget": 4, "depth_cap": 4, "work_limit": 10**12}
    merged, apart = (fast.new_tasks(len(seeds), wanted=n, **common) for n in (1, 2))
    fast.solve_boards(boards, merged)
    fast.solve_boards(boards, apart)
    assert (merged[["status", "length"]] == apart[["status", "length"]]).all()
    assert merged["work"].sum() < apart["work"].sum()


@pytest.mark.parametrize(
    ("settings", "count"),
    [
        (Settings((7, 16), (6, 13), (10, 50), (5, 12), 1, 0, (3, 8), (0, 3), 6), 300),
        (Settings((5, 8), (4, 6), (3, 20), (2, 7), 1, (1, 3), (0, 4), (0, 2), 4), 2000),
    ],
)
def test_a_deep_search_counts_the_same_solutions_with_less_work(settings, count):
    seeds = np.arange(count)
    numbers = batch.draw_numbers(settings, seeds)
    boards, most = batch.build_boards(seeds, numbers), settings.highs.arrows
    common = {"width": numbers[:, 0], "height": numbers[:, 1], "budget": most, "depth_cap": most}
    common |= {"work_limit": 10**12, "wanted": 10**9, "arcade": seeds % 3 == 0}
    common["stock"] = np.where(seeds[:, None] % 4 == 0, [2, 1, 2, 2], most)
    shallow, deep = (fast.new_tasks(count, deep_from=n, **common) for n in (most + 1, 0))
    fast.solve_boards(boards, shallow)
    fast.solve_boards(boards, deep)
    answers = ["status", "length", "found"]
    assert (shallow[answers] == deep[answers]).all()
    assert np.count_nonzero(deep["length"] == most) > 10
    assert deep["work"].sum() < shallow["work"].sum()


@pytest.mark.parametrize("wanted", [1, 10**9])
def test_a_crowded_search_gives_the_same_answers_with_less_work(wanted):
    seeds = np.arange(1500)
    numbers = batch.draw_numbers(
        Settings((5, 7), (4, 6), (3, 18), (2, 7), (1, 3), (3, 6), (0, 2)), seeds
    )
    boards = batch.build_boards(seeds, numbers)
    common = {"width": numbers[:, 0], "height": numbers[:, 1], "budget": 4, "depth_cap": 4}
    common |= {"work_limit": 10**12, "wanted": wanted, "arcade": seeds % 3 > 0}
    usual, crowded = (fast.new_tasks(len(seeds), crowded_from=n, **common) for n in (99, 0))
    fast.solve_boards(boards, usual)
    fast.solve_boards(boards, crowded)
    answers = ["status", "length", "found"]
    assert (usual[answers] == crowded[answers]).all()
    assert np.count_nonzero(crowded["length"] == 4) > 50
    assert crowded["work"].sum() < usual["work"].sum()
