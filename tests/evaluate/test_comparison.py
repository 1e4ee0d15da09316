from itertools import product
from math import comb, prod

import pytest

import gridproof
from gridproof import GridproofError, learn
from gridproof.evaluate import report
from gridproof.evaluate.comparison import Difference
from tests.learn.support import RING, rows_of, write_lines, write_parquet
from tests.support import FIXTURES, run

SAVED, CORPUS = FIXTURES / "evaluation", FIXTURES / "corpus" / "1" / "rockets.parquet"


def test_the_interval_and_the_test_have_known_values():
    found = Difference.of_pairs(both=20, only_a=2, only_b=12, neither=16)
    assert (found.difference, found.low, found.high) == pytest.approx(
        (0.2, 0.0562, 0.3292), abs=1e-4
    )
    assert found.p == pytest.approx(2 * (1 + 14 + 91) / 2**14)


@pytest.mark.parametrize("chances", [(0.6, 0.05, 0.15, 0.2), (0.05, 0.1, 0.4, 0.45)])
def test_the_interval_holds_the_true_difference_about_19_times_in_20(chances):
    covered, rows = 0, 25
    for both, only_a, only_b in product(range(rows + 1), repeat=3):
        if (neither := rows - both - only_a - only_b) >= 0:
            counts = both, only_a, only_b, neither
            found = Difference.of_pairs(*counts)
            ways = comb(rows, both) * comb(rows - both, only_a) * comb(only_b + neither, only_b)
            is_inside = found.low <= chances[2] - chances[1] <= found.high
            covered += is_inside * ways * prod(map(pow, chances, counts))
    assert 0.94 < covered < 0.98


def test_levels_are_paired_in_any_order_and_the_others_are_left_out(corpus, tmp_path):
    rows = [row for row in rows_of(corpus) if row["length"]][:40]
    a = learn.evaluate(write_parquet(tmp_path / "a.parquet", rows), "greedy", split="all")
    b = learn.evaluate(write_parquet(tmp_path / "b.parquet", rows[:9:-1]), "expert", split="all")
    found = learn.compare(a, b)
    solved, lost = found.differences["solved"], sum(not one.solved for one in a.results[10:])
    assert (solved.a.rows, solved.only_a, solved.only_b, solved.left_out) == (30, 0, lost, 10)
    assert solved.difference == pytest.approx(lost / 30) != 0
    assert "Left out: 10 levels" in str(found)


def test_one_layout_with_two_budgets_is_two_levels(tmp_path):
    a, b = (
        learn.evaluate(
            write_lines(tmp_path / "a.jsonl", RING | {"arrows": n}), "greedy", split="all"
        )
        for n in (1, 2)
    )
    with pytest.raises(GridproofError, match="share no level"):
        learn.compare(a, b)


def test_a_level_with_no_answer_is_left_out_and_named(corpus, tmp_path):
    rows = [{"id": row["id"], "solution": row["solution"]} for row in rows_of(corpus)]
    half, whole = (
        learn.evaluate(corpus, predictions=write_lines(tmp_path / "p.jsonl", *some), split="all")
        for some in (rows[::2], rows)
    )
    found = learn.compare(half, whole)
    solved = found.differences["solved"]
    assert (half.overall.rate, solved.difference, solved.unanswered) == (0.5, 0, (150, 0))
    assert "A has no answer for 150 levels" in str(found)


def test_replies_are_compared_by_their_shares_of_wins(tmp_path):
    levels = write_lines(tmp_path / "a.jsonl", *(RING | {"arrows": n} for n in (1, 2)))
    ids = [gridproof.identify(puzzle).id for puzzle in gridproof.load(levels)]

    def scored(wins):
        tries = ["<answer>2,1,west</answer>"] * wins + ["<answer>none</answer>"] * (4 - wins)
        path = write_lines(tmp_path / "r.jsonl", *({"id": one, "replies": tries} for one in ids))
        return learn.evaluate(levels, replies=path, split="all")

    found = learn.compare(scored(1), scored(4)).differences["solved"]
    assert (found.difference, found.only_a, found.only_b) == (0.75, 0, 1.5)
    assert "pass@4" in report.html(scored(1))
    assert "Row 0: lost" in report.html(scored(1))


def test_a_report_of_too_many_values_is_refused_unread(tmp_path):
    (path := tmp_path / "a.json").write_text('{"levels": [' + "[]," * 3_000_000 + "[]]}")
    assert "2,000,000 levels" in run("compare", path, path).err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_a_windows_shell_saved_gives_the_same(tmp_path, encoding):
    clean, path = SAVED / "evaluation-1.json", tmp_path / "a.json"
    path.write_text(clean.read_text(), encoding, newline="\r\n")
    result = run("compare", path, clean)
    assert (result.code, result.out) == (0, run("compare", clean, clean).out)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("greedy on a.parquet", "`evaluate --json` prints"),
        ('{"format": "gridproof-evaluation/3"}', "found 'gridproof-evaluation/3'"),
        ('{"format": "gridproof-evaluation/2"}', "policy: missing"),
        ((SAVED / "suite-evaluation-1.json").read_text(), "compare two of a kind"),
    ],
    ids=["text", "later", "empty", "suite"],
)
def test_a_wrong_file_is_named_with_its_fault(tmp_path, text, cause):
    (path := tmp_path / "a.json").write_text(text)
    result = run("compare", path, SAVED / "evaluation-1.json")
    assert (result.code, str(path) in result.err, cause in result.err) == (2, True, True)
