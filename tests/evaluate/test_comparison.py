import json
from itertools import product
from math import comb, prod

import pytest

from gridproof import GridproofError, learn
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
    unpaired = Difference.of_rates(found.a, found.b)
    assert unpaired.low < found.low < found.high < unpaired.high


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


def test_a_file_of_the_first_release_gets_an_unpaired_interval_on_its_own_rows():
    old, now = SAVED / "f624f8f.json", learn.evaluate(CORPUS, "expert", split="all")
    assert json.loads(old.read_text()).keys() <= now.as_json().keys()
    found = learn.compare(old, now)
    assert not found.differences["solved"].paired
    assert "f624f8f.json is from an older release" in str(found)
    with pytest.raises(GridproofError, match="run `evaluate --json` again"):
        learn.compare(old, learn.evaluate(CORPUS, "expert", split="all", limit=2))


def test_saved_results_still_pair_with_new_ones(suite):
    now = learn.evaluate(CORPUS, "greedy", split="all")
    saved = json.loads((SAVED / "comparison-1.json").read_text())
    found = learn.compare(SAVED / "evaluation-1.json", now).as_json()
    assert found.keys() == saved.keys()
    assert found["differences"]["solved"].keys() == saved["differences"]["solved"].keys()
    assert found["differences"]["solved"]["left_out"] == 0
    tracks = ["rockets-base", "rockets-large", "forest-tier1", "dungeon-fair"]
    now = learn.evaluate_suite(suite, "random", limit=3, track=tracks)
    found = learn.compare(SAVED / "suite-evaluation-1.json", now)
    assert [one.a.rows for one in found.differences.values()] == [3, 3, 3]
    assert found.not_compared == {"rockets-large": "not run for A"}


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
        ('{"format": "gridproof-evaluation/2"}', "found 'gridproof-evaluation/2'"),
        ('{"format": "gridproof-evaluation/1"}', "policy: missing"),
        ((SAVED / "suite-evaluation-1.json").read_text(), "compare two of a kind"),
        ('{"format": "gridproof-replies/1"}', "prints for a policy or predictions"),
    ],
    ids=["text", "later", "empty", "suite", "replies"],
)
def test_a_wrong_file_is_named_with_its_fault(tmp_path, text, cause):
    (path := tmp_path / "a.json").write_text(text)
    result = run("compare", path, SAVED / "evaluation-1.json")
    assert (result.code, str(path) in result.err, cause in result.err) == (2, True, True)
