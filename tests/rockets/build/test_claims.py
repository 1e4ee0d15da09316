"""Forged corpora, each with a matching checksum, which only solving again can find out."""

from pathlib import Path

import pytest

import gridproof
from gridproof import rockets
from gridproof.rockets.formats.document import write_directed
from gridproof.rockets.game import GAME
from gridproof.rockets.play import legal_placements
from gridproof.rockets.solve.checker import search
from tests.support import forge, generate, manifest_of, rows_of, run


def assert_found_out(corpus, message, by_search=True):
    """The default check reports this and nothing else. So does the checker, by itself."""
    faults = gridproof.verify(corpus).faults
    assert faults
    assert all(message in fault for fault in faults), faults
    if by_search:
        settings = GAME.source.settings(manifest_of(corpus)["settings"])
        rows = rows_of(corpus) if corpus.suffix == ".jsonl" else [{}] * manifest_of(corpus)["rows"]
        found = [
            fault.replace("the checker", "the solver")
            for row, puzzle in zip(rows, gridproof.load(corpus), strict=True)
            for fault in GAME.rows.reprove(row, puzzle, settings)
        ]
        assert found[: len(faults)] == [fault.split(": ", 2)[2] for fault in faults]


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_a_needless_arrow_is_found_out(tmp_path, suffix):
    corpus = generate(tmp_path / f"a.{suffix}", 1, "--min-arrows 1 --depth-cap 2 --weights 0,4,2")
    (puzzle,) = gridproof.load(corpus)
    longer = ((*puzzle.solution, one) for one in legal_placements(puzzle.level, puzzle.solution))
    padded = next(arrows for arrows in longer if rockets.replay(puzzle.level, arrows).won)
    old, new = (
        str([(tuple(cell), str(way)) for cell, way in one]) for one in (puzzle.solution, padded)
    )
    corpus.write_text(corpus.read_text().replace(old, new))
    rows = None
    if suffix == "jsonl":
        rows = [rows_of(corpus)[0] | {"solution": write_directed(padded), "length": len(padded)}]
        del rows[0]["solution_actions"]
    forge(corpus, rows, depth_cap=3)
    assert_found_out(corpus, "found a shorter solution")


def test_a_complete_list_with_a_solution_missing_is_found_out(tmp_path):
    corpus = generate(tmp_path / "a.jsonl", 5, "--min-arrows 1 --all-solutions")
    rows = rows_of(corpus)
    row = next(row for row in rows if row["solution_count"] > 1)
    row["solutions"].pop()
    row["solution_count"] -= 1
    forge(corpus, rows)
    assert_found_out(corpus, "the row counts")
    row["solutions_complete"] = False
    forge(corpus, rows)
    assert gridproof.verify(corpus, minimal="all").proved_minimal == 5


def test_a_count_with_no_list_cannot_be_overstated(tmp_path):
    (row,) = rows_of(generate(tmp_path / "a.jsonl", 1, "--min-arrows 1 --all-solutions"))
    del row["solutions"]
    row |= {"solution_count": row["solution_count"] + 1, "solutions_complete": False}
    (fault,) = GAME.rows.check_row(row, GAME.rules.read(row), None)
    assert "the row counts" in fault


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
@pytest.mark.parametrize(
    ("claim", "message", "by_search"),
    [
        ({"no_freebies": True}, "--no-freebies", True),
        ({"cats_matter": True}, "--cats-matter", True),
        ({"unique": True}, "--unique", True),
        ({"max_solutions": 2}, "--max-solutions 2", True),
        ({"min_arrows": 2}, "keep no solution of 1 arrow", False),
        ({"stock": True}, "--stock", False),
        ({"all_solutions": True}, "--all-solutions", False),
    ],
)
def test_a_filter_that_was_not_applied_is_found_out(tmp_path, suffix, claim, message, by_search):
    corpus = generate(tmp_path / f"a.{suffix}", 12, "--min-arrows 1 --tight")
    forge(corpus, **claim)
    assert_found_out(corpus, message, by_search)


def test_a_budget_that_is_not_tight_is_found_out_without_the_seed(tmp_path):
    corpus = generate(tmp_path / "a.csv", 5)
    forge(corpus, tight=True)
    assert "the manifest claims --tight" in " ".join(gridproof.verify(corpus).faults)


@pytest.mark.parametrize(
    "filters",
    ["--cats-matter --no-freebies --unique", "--stock --max-solutions 4 --all-solutions --gaps 2"],
)
def test_true_claims_pass_the_solver_and_the_checker(tmp_path, filters):
    verdict = gridproof.verify(generate(tmp_path / "a.parquet", 15, filters), minimal="all")
    assert (verdict.faults, verdict.unsettled, verdict.proved_minimal) == ([], [], 15)


def test_a_row_that_is_not_settled_is_reported_and_is_no_fault(tmp_path, monkeypatch):
    corpus = generate(tmp_path / "a.csv", 3, "--min-arrows 2")
    monkeypatch.setattr("gridproof.rockets.build.claims.WORK_PER_MS", 0)
    real = search.fewest_arrows
    monkeypatch.setattr(search, "fewest_arrows", lambda *question: real(*question, effort=1))
    verdict = gridproof.verify(corpus, minimal="all")
    assert (verdict.ok, verdict.unsettled_count) == (True, 3)
    assert (verdict.proved_minimal, verdict.too_large) == (0, 3)
    result = run("verify", corpus)
    assert result.code == 0
    assert "line 2: the solver could not settle" in result.out
    assert "left 3 rows unsettled" in result.out


def test_without_a_manifest_labels_are_not_held_to_guessed_weights(tmp_path):
    corpus = generate(tmp_path / "a.csv", 5, "--min-arrows 1 --weights 40,0,0")
    assert gridproof.verify(corpus).unchecked == []
    Path(f"{corpus}.manifest.json").unlink()
    result = run("verify", corpus)
    assert result.code == 0
    assert "could not check the difficulty labels" in result.out
    corpus.write_text(corpus.read_text().replace("Brutal", "Brutish"))
    assert "which no weights give" in run("verify", corpus).out
