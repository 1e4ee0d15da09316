import json
import re
import shutil

import numpy as np
import pytest

import gridproof
from gridproof import learn
from gridproof.corpus.read.levels import ROW, Levels
from gridproof.evaluate import report
from gridproof.evaluate.groups import groups_of
from tests.learn.support import RING, rows_of, write_lines, write_parquet
from tests.support import run


def sampled(path, limit):
    rows = rows_of(path)
    return [rows[row[ROW]] for row in Levels(path, "all", limit=limit).rows([])]


SOME = ["rockets-base", "rockets-large", "forest-tier1", "dungeon-fair"]


def test_the_expert_wins_on_every_track_and_progress_spans_them(suite):
    seen = []
    found = learn.evaluate_suite(suite, "expert", limit=1, progress=lambda *at: seen.append(at))
    assert [one.overall.rate for one in found.tracks.values()] == [1] * 12
    assert seen == [(done, 12) for done in range(1, 13)]


def raises(observations, masks):
    return observations.reshape(len(masks), 29, 14, 14).sum(axis=(1, 2, 3)) * 0 + 784


@pytest.mark.parametrize(
    ("policy", "reason"),
    [
        (raises, "ValueError: cannot reshape"),
        (lambda _, masks: np.zeros((len(masks), 785)), "scores of shape"),
        (lambda _, masks: [784] * len(masks), "every level ended as"),
    ],
)
def test_a_track_that_a_policy_cannot_play_has_no_score(suite, policy, reason):
    found = learn.evaluate_suite(suite, policy, limit=3, track=SOME)
    assert list(found.tracks) == SOME[:1]
    assert [reason in found.not_run[name] for name in SOME[1:]] == [True] * 3
    assert found.as_json()["tracks"]["forest-tier1"]["evaluation"] is None
    assert str(found).count("not run") == report.html(found).count("not run") == 3


def test_boards_beyond_the_side_are_not_run_and_running_none_is_a_negative_verdict(suite):
    result = run("evaluate --policy random --side 14 --track rockets-large --suite", suite)
    assert result.code == 1
    assert "not run: side 14 is too small: these boards need 20" in result.out


def test_one_file_of_predictions_may_answer_several_tracks(suite, tmp_path):
    rows = [sampled(suite / f"{name}.parquet", 2)[0] for name in SOME[::2]]
    answers = [{"hash": row["hash"], "solution": row["solution"]} for row in rows]
    path = write_lines(tmp_path / "p.jsonl", *answers, {"hash": "f" * 16, "solution": []})
    found = learn.evaluate_suite(suite, predictions=path, limit=2)
    assert {name: one.overall.rate for name, one in found.tracks.items()} == dict.fromkeys(
        SOME[::2], 0.5
    )
    assert set(found.not_run.values()) == {"no level has an answer"}
    assert found.problems == [f"{path}: line 3: {'f' * 16} is not in the corpus"]
    assert ": missing" in report.html(found)


def test_a_changed_track_is_refused(suite, tmp_path):
    copy = shutil.copytree(suite, tmp_path / "copy")
    write_parquet(copy / "rockets-cats.parquet", rows_of(copy / "rockets-cats.parquet")[:5])
    assert (
        "rockets-cats.parquet is missing or was changed"
        in run("evaluate --policy random --suite", copy).err
    )


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("--policy greedy a.parquet", "either a corpus or --suite"),
        ("--policy greedy --split train", "--split is for one corpus"),
        ("--policy greedy --track cats", "--track takes"),
        ("--policy greedy --track forest --by num_cats", "--by takes one of label"),
        ("--policy greedy --html a.txt", "must end in .html"),
        ("--policy nowhere:net --track dungeon", "cannot load the policy"),
    ],
)
def test_bad_arguments_are_errors_and_not_tracks_that_were_not_run(suite, more, cause):
    result = run("evaluate --suite", suite, more)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


def test_the_page_needs_no_other_file_and_replays_failures_of_every_game(suite, tmp_path):
    page, tracks = tmp_path / "a.html", "--track rockets-base --track forest-tier1 --track dungeon"
    result = run(
        "evaluate --policy random --limit 2 --by tier --json --suite", suite, tracks, "--html", page
    )
    played = result.objects[0]["tracks"]
    assert [list(one["evaluation"]["by"]) for one in played.values()] == [[], ["tier"], []]
    text = page.read_text()
    assert len(re.findall(r"<h2>Row \d+: ", text)) == text.count("A solution, of") == 6
    assert text.count("The try: step 0 of") == 6
    assert re.findall(r'(?:src|href)="(?!#|data:)', text) == []


def test_any_column_breaks_a_rate_down_and_its_text_stays_text(corpus, tmp_path):
    rows = [row | {"Team": "<b>" if row["num_cats"] else None} for row in rows_of(corpus)[:60]]
    path = write_parquet(tmp_path / "a.parquet", rows)
    found = learn.evaluate(path, "greedy", split="all", by=["num_cats", "team"])
    scored = [(row, one) for row, one in zip(rows, found.results, strict=True) if row["length"]]
    for cats in range(3):
        wins = [one.solved for row, one in scored if row["num_cats"] == cats]
        assert found.by["num_cats"][str(cats)][:2] == (len(wins), sum(wins))
    assert list(found.by["Team"]) == ["<b>", "(empty)"]
    assert found.by["Team"]["(empty)"] == found.by["num_cats"]["0"]
    assert "num_cats 2" in str(found)
    assert "<b>" not in report.html(found)
    json.dumps(found.as_json())


def test_a_column_that_no_row_fills_is_refused(tmp_path):
    with pytest.raises(gridproof.SettingsError, match="not 'rating'"):
        learn.evaluate(write_lines(tmp_path / "a.jsonl", RING), "greedy", split="all", by="rating")


def test_many_numbers_fall_into_about_equal_ranges():
    groups = groups_of([*range(23, -1, -1), float("nan")])
    assert list(groups)[:2] == ["0 to 1", "2 to 3"]
    assert (groups["22 to 23"], groups["(empty)"], len(groups)) == ([0, 1], [24], 13)
    assert list(groups_of(["hard", "easy", "odd"], ["easy", "hard"])) == ["easy", "hard", "odd"]
