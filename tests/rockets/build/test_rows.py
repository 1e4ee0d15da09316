"""Corpus rows, which are made in arrays, against the same facts found one level at a time."""

import ast
import json
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridproof import BuildError, GridproofError, rockets
from gridproof.contracts.columns import embedded_document
from gridproof.core.constants import FILTERED, GAVE_UP, KEPT, UNSOLVABLE
from gridproof.core.documents import dump_json
from gridproof.core.puzzle import Puzzle
from gridproof.rockets import BoardBuilder, Stock
from gridproof.rockets.game import GAME
from tests.rockets.oracles import PATIENT

SMALL = {
    "size": "4-5",
    "walls": "2-8",
    "mice": "1-3",
    "rockets": 1,
    "holes": "0-2",
    "arrows": "1-3",
}


def built(options, count):
    settings = GAME.source.settings(options)
    block = GAME.rows.build_block(settings, 0, count)
    rows = pa.table({"seed": np.flatnonzero(block.outcomes == KEPT), **block.columns}).to_pylist()
    return settings, block.outcomes.tolist(), rows


def parsed(row):
    row = row | {
        name: json.loads(row[name]) for name in ("level", "solution", "solutions") if name in row
    }
    return row, GAME.rules.read(embedded_document(row))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"size": "2-4", "gaps": "0-8", "rules": "arcade", "stock": True, "weights": "0.5,7,3"},
        {"width": "13-32", "walls": "0-200", "mice": "1-3", "rockets": 9, "gaps": 3, "tight": True},
        SMALL | {"all_solutions": True},
    ],
)
def test_text_columns_are_what_python_would_write(options):
    settings, _, rows = built(options, 150)
    assert len(rows) > 30
    for stored in rows:
        row, puzzle = parsed(stored)
        assert stored["level"] == dump_json(rockets.write(puzzle.level))
        assert ast.literal_eval(row["bfs_solution"]) == [
            ((x, y), way) for x, y, way in row["solution"]
        ]
        assert stored["bfs_solution"] == repr(ast.literal_eval(row["bfs_solution"]))
        assert rockets.replay(puzzle.level, puzzle.solution).won
        assert list(GAME.rows.check_row(row, puzzle, settings)) == []


def is_worth_keeping(settings, level, solution):
    if settings.stock:
        level = replace(level, arrows=Stock.of(solution))
    every = PATIENT.solve_all(level)
    assert every.solutions_complete
    starts = {mouse.cell for mouse in level.mice}
    is_free = any({arrow.cell for arrow in one} <= starts for one in every.solutions)
    without_cats = PATIENT.solve(replace(level, cats=()))
    cats_matter = without_cats.solved and len(without_cats.solution) < len(solution)
    return (
        len(solution) >= (settings.min_arrows or 1)
        and every.solution_count <= (settings.solution_limit or 10**9)
        and not (settings.no_freebies and is_free)
        and (cats_matter or not settings.cats_matter)
    )


@pytest.mark.parametrize(
    "filters",
    [
        {"min_arrows": 2},
        {"unique": True},
        {"max_solutions": 3, "stock": True},
        {"cats_matter": True},
        {"no_freebies": True},
    ],
)
def test_a_filter_keeps_exactly_the_boards_that_it_describes(filters):
    settings, outcomes, _ = built(SMALL | filters, 250)
    assert {KEPT, UNSOLVABLE, FILTERED} == set(outcomes)
    for seed, outcome in enumerate(outcomes):
        level = BoardBuilder(settings).deal(seed)
        solution = PATIENT.solve(level).solution
        if solution is None:
            assert outcome in (UNSOLVABLE, FILTERED)
        else:
            assert outcome == (KEPT if is_worth_keeping(settings, level, solution) else FILTERED)


@pytest.mark.parametrize("filters", [{"min_arrows": 1}, {"tight": True}, {"stock": True}])
def test_a_builder_gives_the_level_of_the_corpus_or_says_why_not(filters):
    settings, _, rows = built(SMALL | filters, 30)
    kept, builder = {row["seed"]: parsed(row)[1].level for row in rows}, BoardBuilder(settings)
    assert 0 < len(kept) < 30
    assert {seed: builder.build(seed) for seed in kept} == kept
    for seed in set(range(30)) - kept.keys():
        with pytest.raises(BuildError, match=f"seed {seed} (has no solution|does not pass)"):
            builder.build(seed)


@pytest.mark.parametrize(
    ("options", "fewest"),
    [
        ({}, 1),
        ({"arrows": "0-2"}, 1),
        ({"arrows": 0}, 0),
        ({"depth_cap": 0}, 0),
        ({"min_arrows": 0}, 0),
    ],
)
def test_a_row_needs_an_arrow_unless_told_otherwise_or_none_is_allowed(options, fewest):
    settings, _, rows = built(SMALL | options, 60)
    assert min(row["length"] for row in rows) == settings.describe()["min_arrows"] == fewest


def test_a_pack_without_tight_keeps_its_spare_arrows_and_its_other_filters():
    tight = built(SMALL | GAME.rows.pack_options, 100)[2]
    loose = built(SMALL | GAME.rows.pack_options | {"tight": False}, 100)[2]
    assert [row["seed"] for row in loose] == [row["seed"] for row in tight]
    assert any(row["arrow_budget"] > row["length"] for row in loose)
    assert len(built(SMALL | GAME.rows.pack_options | {"max_solutions": 0}, 100)[2]) > len(tight)


def test_all_solutions_are_those_that_the_solver_lists():
    for row, puzzle in map(parsed, built(SMALL | {"all_solutions": True}, 100)[2]):
        result = PATIENT.solve_all(puzzle.level)
        assert (row["solution_count"], row["solutions_complete"]) == (result.solution_count, True)
        assert [puzzle.level.read_arrows("", one) for one in row["solutions"]] == [
            *result.solutions
        ]


def test_a_count_left_unfinished_is_marked_and_passes_no_filter():
    hard = {"size": "12x9", "mice": 8, "cats": 2, "arrows": 7, "timeout_ms": 1}
    settings, _, rows = built(hard | {"all_solutions": True}, 60)
    unfinished = [row for row in rows if not row["solutions_complete"]]
    assert unfinished
    _, outcomes, _ = built(hard | {"max_solutions": 10**9}, 60)
    for row, puzzle in map(parsed, unfinished):
        assert list(GAME.rows.check_row(row, puzzle, settings)) == []
        assert outcomes[row["seed"]] == GAVE_UP


@pytest.mark.parametrize("name", GAME.source.presets)
def test_every_preset_makes_rows_even_for_a_pack(name):
    count = 1500 if name == "unique" else 60
    _, _, rows = built(GAME.rows.pack_options | GAME.source.presets[name].options, count)
    assert rows
    assert all((row["difficulty_label"] == "Brutal") == (name == "brutal") for row in rows)


def test_a_block_may_keep_nothing():
    options = {
        "min_arrows": 5,
        "size": 2,
        "all_solutions": True,
        "stock": True,
        "no_freebies": True,
    }
    assert built(options, 1)[2] == built(options, 50)[2] == []


@pytest.fixture(scope="module")
def sample():
    settings, _, rows = built(SMALL | {"all_solutions": True, "min_arrows": 2}, 100)
    return settings, *parsed(rows[0])


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"num_walls": 30}, "num_walls is 30"),
        ({"difficulty_score": 0.5}, "difficulty_score is 0.5"),
        ({"solution_actions": [1]}, "solution_actions"),
        ({"bfs_solution": "[]"}, "bfs_solution and solution differ"),
        ({"solutions": [[]], "solution_count": 1}, "solutions[0] is not a win"),
        ({"solution_count": 200}, "solution_count is 200"),
        ({"seed": 12345}, "gives another board"),
    ],
)
def test_a_column_that_was_changed_is_a_fault(sample, change, fault):
    settings, row, puzzle = sample
    assert fault in " ".join(GAME.rows.check_row(row | change, puzzle, settings))


def test_the_checker_exposes_a_solution_with_an_arrow_to_spare():
    level = rockets.Level(3, 2, [(0, 0, "east")], [(2, 0)])
    assert list(GAME.rows.reprove({}, Puzzle(level, ()), None)) == []
    large = replace(level, width=14, height=10)
    for board, arrows in ((level, [(0, 1, "up")]), (large, [(x, 5, "up") for x in range(4)])):
        (fault,) = GAME.rows.reprove({}, Puzzle(board, board.read_arrows("", arrows)), None)
        assert fault == "the checker found a shorter solution, of 0 arrows"


@given(
    st.sampled_from(GAME.rows.csv_columns),
    st.one_of(st.none(), st.integers(), st.integers(-2, 60)),
    st.one_of(st.text(max_size=20), st.text("[](),' 012north", max_size=30)),
)
def test_any_csv_row_is_read_or_refused(sample, column, number, text):
    row = {name: sample[1][name] for name in GAME.rows.csv_columns}
    row[column] = text if isinstance(row[column], str) else number
    try:
        document = GAME.rows.row_document(row)
    except GridproofError:
        return
    assert GAME.rules.read(document).level.width == row["board_w"]
