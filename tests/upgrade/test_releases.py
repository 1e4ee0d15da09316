"""Corpora, packs, tasks, reports and a suite, as each release really wrote them."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import gridproof
from gridproof import learn, tasks
from gridproof.corpus.manifest import read_manifest
from gridproof.corpus.read.levels import Levels
from tests.support import FIXTURES, manifest_of, rows_of, run

FIRST, SECOND = (FIXTURES / "releases" / name for name in ("f624f8f", "070891a"))
CORPORA = sorted(
    Path(str(path).removesuffix(".manifest.json"))
    for path in (FIXTURES / "releases").glob("*/*.manifest.json")
)


def test_there_is_a_corpus_of_each_game_in_each_format():
    assert len(CORPORA) == 3 * 3 + 3 * 5 + 1


@pytest.mark.parametrize("path", CORPORA, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_corpus_opens_whole_and_verifies_by_the_defaults_of_its_day(path):
    verdict, rows = gridproof.verify(path, workers=1), manifest_of(path)["rows"]
    assert (verdict.faults, verdict.rows, verdict.unchecked) == ([], rows, [])
    settings = read_manifest(path).settings
    assert (settings.get("builder", 1), settings.get("min_arrows", 0)) == (1, 0)
    assert not settings.get("fair")
    levels = Levels(path, "all")
    for row in levels.rows(["id", "hash", "level", "solution"]):
        assert gridproof.identify(levels.puzzle(row)) == (row["id"], row["hash"], row["split"])
    assert len(levels) == rows


def test_answers_by_a_hash_that_has_since_changed_find_their_levels(tmp_path):
    rows = pd.read_parquet(corpus := FIRST / "forest.parquet")
    assert not {gridproof.identify(one).hash for one in gridproof.load(corpus)} & set(rows.hash)
    rows[["hash", "solution"]].to_csv(answers := tmp_path / "a.csv")
    assert learn.evaluate(corpus, predictions=answers, split="all").overall[:2] == (12, 12)


def test_a_split_that_the_user_chose_stays(tmp_path):
    rows = pd.read_parquet(FIRST / "forest.parquet").query("split == 'train'")
    rows.assign(split="valid").to_parquet(tmp_path / "a.parquet")
    assert len(Levels(tmp_path / "a.parquet", "valid")) == len(rows)


def test_a_manifest_of_today_takes_no_setting_from_the_defaults(tmp_path):
    corpus = shutil.copy(FIRST / "forest.csv", tmp_path)
    manifest = manifest_of(FIRST / "forest.csv") | {"format": "gridproof-manifest/2"}
    Path(f"{corpus}.manifest.json").write_text(json.dumps(manifest))
    assert ": missing" in run("verify", corpus).err


def test_tasks_still_grade_and_their_replies_score_the_same(game):
    rows = rows_of(SECOND / f"{game.name}.tasks.jsonl")
    completions, levels = ([row[key] for row in rows] for key in ("completion", "level"))
    assert tasks.reward(completions, levels) == [1, 1]


def test_reports_still_compare():
    stored = json.loads((SECOND / "replies.report.json").read_text())
    replies = SECOND / "rockets.replies.jsonl"
    now = learn.evaluate(SECOND / "rockets.parquet", replies=replies, split="all").as_json()
    for key in ("verdicts", "optimal", "missing", "skipped"):
        assert now[key] == stored[key]
    assert now["pass_at_k"]["2"]["rate"] == stored["pass_at_k"]["2"]["rate"]
    same = learn.compare(SECOND / "replies.report.json", SECOND / "replies.report.json")
    assert same.differences["solved"].a.rate == 0.5

    greedy = json.loads((SECOND / "greedy.report.json").read_text())["overall"]
    expert = learn.evaluate(SECOND / "rockets.parquet", "expert", split="all")
    for other in (SECOND / "expert.report.json", expert):
        found = learn.compare(SECOND / "greedy.report.json", other).differences["solved"]
        assert (found.a[:2], found.b.rate) == ((greedy["rows"], greedy["solved"]), 1)
    with pytest.raises(gridproof.GridproofError, match="holds no result for each level"):
        learn.compare(FIRST / "greedy.report.json", expert)


def test_a_written_suite_plays_whole_and_pairs_only_with_its_own_version(suite):
    old = learn.evaluate_suite(SECOND / "suite", "greedy", track="forest-tier1")
    assert (old.source["version"], old.tracks["forest-tier1"].overall[:2]) == (1, (500, 67))
    found = learn.compare(SECOND / "suite-greedy.report.json", old).differences["forest-tier1"]
    assert (found.a.rows, found.difference) == (5, 0)
    assert gridproof.verify(SECOND / "suite" / "forest-tier1.parquet", workers=1).ok
    with pytest.raises(gridproof.GridproofError, match=r"version 1 of the suite .* version 2"):
        learn.compare(old, learn.evaluate_suite(suite, "greedy", track="forest-tier1", limit=1))
