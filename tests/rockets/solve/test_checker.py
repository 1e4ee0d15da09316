"""The second checker against the plain solver and brute force, on seeded boards."""

from collections import Counter
from dataclasses import replace

import grimp
import pytest

from gridproof import rockets
from gridproof.rockets import BoardBuilder, Settings
from gridproof.rockets.solve.checker.search import fewest_arrows
from tests.rockets.oracles import PATIENT, awkward_level, brute_force, drawn, plain_wins

EVERY = 10**9


def answer_of(wins):
    return ("solved", len(next(iter(wins))), len(wins)) if wins else ("unsolvable", None, 0)


def test_the_checker_imports_nothing_of_the_solver():
    graph = grimp.build_graph("gridproof", cache_dir=None)
    reached = graph.find_upstream_modules("gridproof.rockets.solve.checker", as_package=True)
    assert {name for name in reached if not name.startswith("gridproof.core")} == {
        "gridproof.rockets.constants",
        "gridproof.rockets.level",
    }


@pytest.mark.parametrize(
    ("oracle", "side", "arrows", "boards"),
    [(plain_wins, 4, 1, 400), (plain_wins, 3, 2, 80), (brute_force, 4, 3, 200)],
)
def test_the_checker_counts_exactly_the_shortest_wins(oracle, side, arrows, boards):
    lengths = Counter()
    for seed in range(boards):
        level = awkward_level(seed, side, arrows)
        answer = fewest_arrows(level, count_to=EVERY)
        assert answer == answer_of(oracle(level)), f"\n{rockets.draw(level)}"
        lengths[answer.length] += 1
    assert set(lengths) == {None, *range(arrows + 1)}


def test_the_checker_and_the_solver_agree_where_cats_break_arrows():
    builder = BoardBuilder(Settings((3, 5), (3, 4), (0, 8), (1, 2), 1, (2, 4), (0, 1), (0, 3), 4))
    broken = 0
    for seed in range(2500):
        level = replace(builder.build(seed), rules="standard" if seed % 3 else "arcade")
        result = PATIENT.solve_all(level)
        expected = result.status, result.length, result.solution_count
        assert fewest_arrows(level, count_to=EVERY) == expected, f"\n{rockets.draw(level)}"
        runs = (rockets.replay(level, arrows) for arrows in result.solutions[:4])
        broken += any(event.kind == "broken" for run in runs for event in run.events)
    assert broken > 30


def test_a_question_can_be_narrowed_and_can_go_unsettled():
    level, _ = drawn("""
        arrows: 3
        +---+---+---+
        |M>   .   O |
        +   +   +   +
        | .   R   . |
        +---+---+---+
    """)
    wins = plain_wins(level)
    assert fewest_arrows(level, count_to=EVERY) == answer_of(wins)
    assert len(wins) > 2
    assert fewest_arrows(level, count_to=2) == ("solved", 1, 2)
    assert fewest_arrows(level, most=0).status == "unsolvable"
    assert fewest_arrows(level, cells={(0, 1)}).status == "unsolvable"
    assert fewest_arrows(level, effort=1) == ("unsettled", None, 0)
