import hashlib
import json
import sys

import numpy as np
import pytest

import gridproof
from gridproof import learn
from gridproof.evaluate.rates import Rate
from tests.learn.support import PLAIN, RING, rows_of, write_lines
from tests.support import run


def report(*parts):
    result = run("evaluate", *parts, "--split all --json")
    assert result.code == 0, result.err
    return result.objects[0]


def test_the_expert_beats_greedy_which_beats_random(game, corpus_of):
    corpus = corpus_of(game.name)
    random, greedy, expert = (
        report(corpus, "--policy", name)["overall"] for name in ("random", "greedy", "expert")
    )
    assert random["rate"] <= greedy["rate"] <= expert["rate"] == 1
    assert random["rate"] < 0.3


def test_the_report_says_what_was_played_and_keeps_zero_arrow_rows_apart(corpus_of):
    corpus = corpus_of("rockets", **PLAIN | {"min_arrows": 0})
    found, rows = report(corpus, "--policy expert"), rows_of(corpus)
    lengths = [row["length"] for row in rows]
    assert found["sha256"] == hashlib.sha256(corpus.read_bytes()).hexdigest()
    assert (found["format"], found["split"]) == ("gridproof-evaluation/2", "all")
    assert found["versions"]["gridproof"] == gridproof.__version__
    assert found["versions"]["corpus"]["builder"] == 1
    assert found["zero_arrow"]["rows"] == lengths.count(0) > 0
    by_length = {int(length): rate["rows"] for length, rate in found["by_length"].items()}
    assert by_length == {length: lengths.count(length) for length in set(lengths) - {0}}
    scored = len(rows) - lengths.count(0)
    assert sum(rate["rows"] for rate in found["by_label"].values()) == scored
    assert found["excess"]["wins"] == {"0": scored}
    assert "no arrow needed" in str(learn.evaluate(corpus, "greedy", split="all"))


def test_the_test_split_is_the_default_and_a_csv_has_the_same_one(corpus_of):
    one, other = (
        learn.evaluate(corpus_of("rockets", end, **PLAIN), "greedy") for end in (".csv", ".parquet")
    )
    tests = [
        row["hash"] for row in rows_of(corpus_of("rockets", **PLAIN)) if row["split"] == "test"
    ]
    assert one.results == other.results
    assert [result.hash for result in one.results] == tests


@pytest.mark.parametrize(
    ("solved", "rows", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_intervals_are_wilsons(solved, rows, low, high):
    rate = Rate.from_counts(rows, solved)
    assert (rate.low, rate.high) == pytest.approx((low, high), abs=1e-4)


def test_scores_choose_among_legal_actions_and_spare_arrows_are_counted(tmp_path):
    def policy(observations, masks):
        scores = np.full(masks.shape, -np.inf)
        scores[:, [4, (2 * 3 + 0) * 3 + 1, (2 * 3 + 2) * 3 + 0]] = 3, 2, 1  # 4 is on the rocket
        return scores

    found = learn.evaluate(write_lines(tmp_path / "a.jsonl", RING), policy, split="all", side=3)
    assert [(result.ending, result.excess) for result in found.results] == [("won", 1)]


def test_a_bad_action_fails_its_own_row_only(tmp_path):
    def policy(observations, masks):
        return [36, None, 4, 99, 1.5] if len(masks) == 5 else []

    found = learn.evaluate(
        write_lines(tmp_path / "a.jsonl", *[RING] * 5), policy, split="all", side=3
    )
    endings = [result.ending for result in found.results]
    assert endings == ["loop", "gave_up", "illegal", "malformed", "malformed"]
    assert [problem.split(": ")[1] for problem in found.problems] == ["row 2", "row 3", "row 4"]


def test_a_policy_is_imported_from_the_working_folder(corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))
    (tmp_path / "hasty.py").write_text(
        "print('loading')\n"
        "def start(observations, masks): return [masks.shape[1] - 1] * len(masks)\n"
        "def broken(observations, masks): return 1 / 0\n"
        "def single(observations, masks): return 784\n"
    )
    found = report(corpus, "--policy hasty:start")
    assert found["overall"]["rate"] == 0
    for name, message in [
        (
            "hasty:broken",
            "ZeroDivisionError: division by zero (" + str(tmp_path / "hasty.py, line 3"),
        ),
        ("hasty:single", "but this one returned 784"),
        ("hasty:absent", "has no attribute 'absent'"),
        ("nowhere:policy", "No module named 'nowhere'"),
        ("clever", "use random, greedy, expert or module:callable"),
    ]:
        result = run("evaluate", corpus, "--policy", name)
        assert (result.code, message in result.err) == (2, True), result.err


@pytest.mark.filterwarnings("error:unknown key")
def test_failures_are_levels_with_their_true_solutions(game, corpus_of, tmp_path):
    out = tmp_path / "failures.jsonl"
    found = report(corpus_of(game.name), "--policy random --failures", out)
    lines = [json.loads(line) for line in out.read_text().splitlines()]
    assert len(lines) == sum(count for ending, count in found["endings"].items() if ending != "won")
    assert all(line["attempt"] and line["ending"] in line["name"] for line in lines)
    assert set(rows_of(corpus_of(game.name))[0]) - set(lines[0]) == {"level"}
    assert len(list(gridproof.load(out))) == len(lines)
    assert run("replay", out).code == 0
    assert report(out, "--policy expert")["overall"]["rate"] == 1


def test_failures_replace_no_file_unasked_and_never_an_input(tmp_path):
    levels, out = write_lines(tmp_path / "a.jsonl", RING), write_lines(tmp_path / "b.jsonl", RING)
    assert "--force" in run("evaluate", levels, "--policy random --failures", out).err
    assert (
        "is an input" in run("evaluate", levels, "--policy random --force --failures", levels).err
    )
    assert levels.read_text() == out.read_text() != ""


@pytest.mark.parametrize("more", ["", "--policy random --predictions p.jsonl"])
def test_it_takes_exactly_one_thing_to_score(corpus, more):
    result = run("evaluate", corpus, more)
    assert (result.code, result.err) == (
        2,
        "error: give one of --policy, --predictions and --replies\n",
    )


def test_a_level_given_in_place_of_a_file_may_be_too_long_for_a_file_name():
    found = report(["40x40:4,4,u8" + "0" * 399], "--policy expert")
    assert (found["overall"]["solved"], found["sha256"]) == (1, None)


def test_a_report_names_the_builder_of_its_levels(corpus_of, tmp_path):
    old = corpus_of("forest", builder=1)
    assert report(old, "--policy greedy --limit 1")["versions"]["builder"] == 1
    by_hand = write_lines(tmp_path / "a.jsonl", RING)
    assert report(by_hand, "--policy greedy")["versions"]["builder"] is None
