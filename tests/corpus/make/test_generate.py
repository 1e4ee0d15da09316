import ast
import csv
import json

import pandas as pd
import pytest

import gridproof
from tests.support import QUICK, generate, manifest_of, parts_of, run

FORMATS = ["csv", "jsonl", "parquet"]
ROWS = {"rockets": 5000, "forest": 60, "dungeon": 6}


def same_corpus(one, other):
    return one.read_bytes() == other.read_bytes() and manifest_of(one) == manifest_of(other)


@pytest.mark.parametrize("suffix", FORMATS)
def test_workers_and_shards_do_not_change_a_byte(tmp_path, game, suffix):
    def make(name, more):
        return generate(tmp_path / f"{name}.{suffix}", ROWS[game.name], more, game.name)

    alone = make("alone", "--workers 1")
    assert same_corpus(alone, make("pair", "--workers 2"))
    shards = [make(f"shard{number}", f"--shard {number}/3 --workers 1") for number in (2, 0, 1)]
    merged = tmp_path / f"merged.{suffix}"
    assert run("merge", *shards, "--workers 1 --out", merged).code == 0
    assert same_corpus(alone, merged)
    assert not parts_of(alone).exists()


def test_the_three_formats_hold_the_same_levels(tmp_path, game):
    files = [generate(tmp_path / f"a.{suffix}", 4, "--workers 1", game.name) for suffix in FORMATS]
    first, *others = [list(gridproof.load(file)) for file in files]
    assert len(first) == 4
    assert others == [first, first]
    assert all(gridproof.verify(file).ok for file in files)


def test_the_rockets_csv_has_the_eleven_columns(tmp_path):
    with generate(tmp_path / "a.csv", 50).open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert " ".join(rows[0]) == (
        "seed board_w board_h num_walls num_mice num_rockets num_cats num_holes "
        "arrow_budget bfs_solution difficulty_label"
    )
    arrows = [arrow for row in rows for arrow in ast.literal_eval(row["bfs_solution"])]
    assert {way for (_, _), way in arrows} == {"north", "east", "south", "west"}


def test_json_lines_and_parquet_agree_column_by_column(tmp_path):
    lines = generate(tmp_path / "a.jsonl", 40, "--all-solutions").read_text().splitlines()
    frame = pd.read_parquet(generate(tmp_path / "a.parquet", 40, "--all-solutions"))
    for line, row in zip(lines, json.loads(frame.to_json(orient="records")), strict=True):
        parsed = {name: json.loads(row[name]) for name in ("solution", "solutions")}
        assert json.loads(line) == json.loads(row.pop("level")) | row | parsed


def test_merge_computes_a_shard_that_is_missing_or_damaged(tmp_path):
    shard = generate(tmp_path / "shard.csv", 3000, "--shard 1/2")
    min(parts_of(shard).glob("*.block")).write_bytes(b"cut short")
    assert run("merge", shard, "--out", tmp_path / "merged.csv").code == 0
    assert same_corpus(tmp_path / "merged.csv", generate(tmp_path / "whole.csv", 3000))


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("--shard 1/2 --mice 3", "--mice 3, not 2"),
        ("--shard 1/3", "shard total 3, not 2"),
        ("--shard 1/2 --start-seed 9", "start seed 9, not 0"),
        ("--shard 0/2", "is also in"),
        ("", "not a shard"),
    ],
)
def test_merge_refuses_shards_that_do_not_belong_together(tmp_path, more, message):
    shards = generate(tmp_path / "a.csv", 20, "--shard 0/2"), generate(tmp_path / "b.csv", 20, more)
    result = run("merge", *shards, "--out", tmp_path / "all.csv")
    assert result.code == 2
    assert message in result.err


def test_blocks_of_another_solver_are_neither_merged_nor_resumed(tmp_path):
    shard = generate(tmp_path / "a.csv", 20, "--shard 0/2")
    path = parts_of(shard) / "plan.json"
    plan = json.loads(path.read_text())
    plan["versions"]["solver"] = 99
    path.write_text(json.dumps(plan))
    merged = run("merge", shard, "--out", tmp_path / "all.csv")
    resumed = run(
        "generate rockets", QUICK["rockets"], "--count 20 --shard 0/2 --resume --out", shard
    )
    for result in (merged, resumed):
        assert result.code == 2
        assert "solver version 99" in result.err


def test_balance_fills_reachable_labels_equally_and_names_the_rest(tmp_path, caplog):
    corpus = generate(tmp_path / "a.csv", 101, "--balance")
    assert manifest_of(corpus)["labels"] == {"Easy": 51, "Medium": 50, "Hard": 0, "Brutal": 0}
    assert "cannot reach Hard or Brutal" in caplog.text


def test_balance_by_length(tmp_path):
    corpus = generate(tmp_path / "a.csv", 80, "--balance-by length")
    lengths = [len(puzzle.solution) for puzzle in gridproof.load(corpus)]
    assert lengths == [1, 2, 3] * 26 + [1, 2]


def test_a_fruitless_run_keeps_its_rows_and_names_the_discard(tmp_path):
    corpus = tmp_path / "a.csv"
    tiny = "--size 2x2 --walls 0 --mice 1 --rockets 1 --cats 0 --holes 0 --min-arrows 0"
    result = run("generate rockets", tiny, "--arrows 1 --count 500 --patience 2000 --out", corpus)
    assert result.code == 1
    assert "2,000 seeds in a row gave none. The commonest discard was duplicate" in result.err
    # The mouse has 3 places relative to the rocket, and 4 headings.
    assert (manifest_of(corpus)["rows"], manifest_of(corpus)["complete"]) == (12, False)
    assert gridproof.verify(corpus).ok


def test_a_stalled_run_carries_on_with_more_patience(tmp_path):
    corpus = tmp_path / "a.csv"
    command = ("generate rockets", QUICK["rockets"], "--min-arrows 2 --count 50 --out", corpus)
    assert run(*command, "--patience 2").code == 1
    assert run(*command, "--resume").code == 0
    assert same_corpus(corpus, generate(tmp_path / "b.csv", 50, "--min-arrows 2"))


def test_seeds_never_wrap(tmp_path):
    with pytest.raises(gridproof.BuildError, match="ran out of seeds"):
        gridproof.generate("rockets", 30, tmp_path / "a.csv", start_seed=2**32 - 30, min_arrows=1)
    assert manifest_of(tmp_path / "a.csv")["seeds_tried"] == 30


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--count 0 --out a.csv", "--count"),
        ("--count 5 --out a.xlsx", "must end in .csv"),
        ("--count 5 --out a.csv --workers 0", "--workers"),
        ("--count 5 --out a.csv --shard 3/3", "I from 0 to N-1"),
        ("--count 5 --out a.csv --start-seed 4294967295", "never wrap"),
        ("--count 5 --out a.csv --preset nope", "--preset takes"),
        ("--count 5 --out a.csv --balance-by hash", "--balance-by takes"),
        ("--count 5 --out a.csv --all-solutions", "CSV"),
        ("--count 5 --out a.csv --size 3x3 --mice 9", "9 tiles"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(
    tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    result = run("generate rockets", arguments)
    assert (result.code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.err


def test_the_python_function_names_a_misspelt_setting(tmp_path):
    with pytest.raises(gridproof.SettingsError, match="no setting 'mouse'"):
        gridproof.generate("rockets", 5, tmp_path / "a.csv", mouse=3)


def test_the_training_preset_spreads_its_rows_evenly_unless_told_otherwise(tmp_path):
    gridproof.generate("rockets", 10, tmp_path / "a.jsonl", preset="train")
    assert run("generate rockets --preset train --count 10 --out", tmp_path / "b.jsonl").code == 0
    assert (tmp_path / "a.jsonl").read_text() == (tmp_path / "b.jsonl").read_text()
    rows = [json.loads(line) for line in (tmp_path / "a.jsonl").read_text().splitlines()]
    assert sorted(row["length"] for row in rows) == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert all(row["rating"] and row["solutions"] for row in rows)
    other = gridproof.generate(
        "rockets", 3, tmp_path / "c.jsonl", preset="train", balance_by="num_cats"
    )
    assert other["balance_by"] == "num_cats"
