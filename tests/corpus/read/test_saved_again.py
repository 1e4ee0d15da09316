"""Corpora that other programs converted, cut short or blew up."""

import json
import shutil
import tracemalloc
import warnings
from itertools import product

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq
import pytest

import gridproof
from gridproof import learn
from gridproof.corpus.make.workers import map_in_order
from gridproof.corpus.read.batches import BATCH_BYTES
from gridproof.corpus.read.entries import read_records
from tests.support import FIXTURES, QUICK, generate, run

SAMPLES = FIXTURES / "corpus" / "1"
SUFFIXES = ("csv", "jsonl", "parquet")
READERS = {
    "pandas": (pd.read_csv, lambda path: pd.read_json(path, lines=True), pd.read_parquet),
    "polars": (pl.read_csv, pl.read_ndjson, pl.read_parquet),
}
WRITERS = {
    "pandas": (
        pd.DataFrame.to_csv,
        lambda frame, path: frame.to_json(path, orient="records", lines=True),
        pd.DataFrame.to_parquet,
    ),
    "polars": (pl.DataFrame.write_csv, pl.DataFrame.write_ndjson, pl.DataFrame.write_parquet),
}


def conversions(path, library, folder):
    """The file in each format, as far as the library can read and write it."""
    for suffix, write in zip(SUFFIXES, WRITERS[library], strict=True):
        out = folder / f"{path.name}.{suffix}"
        try:
            write(READERS[library][SUFFIXES.index(path.suffix[1:])](path), out)
        except (pa.ArrowException, pl.exceptions.PolarsError):
            continue
        yield out


@pytest.mark.parametrize("library", READERS)
@pytest.mark.parametrize("name", ["rockets", "forest", "dungeon"])
def test_a_corpus_loads_after_one_or_two_conversions(tmp_path, name, library):
    tried = 0
    for suffix in SUFFIXES:
        original = SAMPLES / f"{name}.{suffix}"
        puzzles = list(gridproof.load(original))
        for once in conversions(original, library, tmp_path):
            for path in (once, *conversions(once, library, tmp_path)):
                with warnings.catch_warnings(action="error"):
                    assert list(gridproof.load(path)) == puzzles, path.name
                tried += 1
    assert tried >= 18


def test_rules_and_stocks_survive_json_lines_turned_into_csv(tmp_path):
    corpus = generate(tmp_path / "a.jsonl", 5, "--rules arcade --stock --all-solutions")
    pd.read_json(corpus, lines=True).to_csv(tmp_path / "a.csv")
    assert list(gridproof.load(tmp_path / "a.csv")) == list(gridproof.load(corpus))
    assert gridproof.verify(tmp_path / "a.csv").faults == []


def test_flat_lines_are_the_parquet_rows_to_every_reader(game, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    import datasets

    flat = generate(tmp_path / "a.jsonl", 3, "--flat --workers 1", game.name)
    parquet = generate(tmp_path / "a.parquet", 3, "--workers 1", game.name)
    rows = pq.read_table(parquet).to_pylist()
    assert pyarrow.json.read_json(flat).to_pylist() == rows == pl.read_ndjson(flat).to_dicts()
    assert datasets.Dataset.from_json(str(flat), cache_dir=str(tmp_path)).to_list() == rows
    assert list(gridproof.load(flat)) == list(gridproof.load(parquet))
    assert gridproof.verify(flat).faults == []


def test_flat_shards_merge_flat_and_a_nested_file_does_not_pass_for_flat(tmp_path):
    shards = [generate(tmp_path / f"{n}.jsonl", 20, f"--flat --shard {n}/2") for n in (0, 1)]
    assert run("merge", *shards, "--out", merged := tmp_path / "merged.jsonl").code == 0
    assert merged.read_bytes() == generate(tmp_path / "one.jsonl", 20, "--flat").read_bytes()
    command = "generate rockets", QUICK["rockets"], "--count 20 --flat --resume --out"
    assert "--force" in run(*command, generate(tmp_path / "nested.jsonl", 20)).err
    assert "must end in .jsonl" in run(*command, tmp_path / "a.csv").err


def test_stored_flat_lines_verify():
    assert gridproof.verify(FIXTURES / "corpus" / "flat-1.jsonl").faults == []


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_reader_warns_of_a_corpus_that_was_cut_short(tmp_path, suffix):
    path = tmp_path / f"rockets.{suffix}"
    shutil.copy(f"{SAMPLES / path.name}.manifest.json", tmp_path)
    rows = len(list(gridproof.load(SAMPLES / path.name)))
    if suffix == "parquet":
        pq.write_table(pq.read_table(SAMPLES / path.name)[:-1], path)
    else:
        path.write_text("".join((SAMPLES / path.name).read_text().splitlines(True)[:-1]))
    for read in (
        lambda: list(gridproof.load(path)),
        lambda: learn.Loader(path, "all"),
        lambda: learn.evaluate(path, "greedy", split="all"),
    ):
        with pytest.warns(UserWarning) as caught:  # noqa: PT030
            read()
        assert f"holds {rows - 1} rows, but its manifest lists {rows}" in str(caught[0].message)


@pytest.mark.parametrize(("suffix", "end"), [("jsonl", "\n"), ("jsonl", ""), ("txt", "")])
def test_an_accent_of_windows_1252_reads_wherever_it_comes(tmp_path, suffix, end):
    level = json.loads((FIXTURES / "rockets" / "side-door.json").read_text())
    lines = [json.dumps(level)] * 400 + [
        json.dumps(level | {"name": "Forêt é"}, ensure_ascii=False)
    ]
    if suffix == "txt":
        lines = ["+---+---+", "|M>   R |", "+   +   +", "| .   . |", "+---+---+", "name: Foret é"]
    path = tmp_path / f"late.{suffix}"
    path.write_text("\n".join(lines) + end, encoding="cp1252")
    assert list(gridproof.load(path))[-1].level.name == (
        "Foret é" if suffix == "txt" else "Forêt é"
    )


@pytest.mark.parametrize(
    ("encoding", "read"), [*product([None, "DELTA_BYTE_ARRAY"], ["records", "loader"])]
)
def test_a_value_that_parquet_repeats_is_decoded_a_few_rows_at_a_time(tmp_path, encoding, read):
    """The 500 rows would take 300 MB."""
    row = pq.read_table(SAMPLES / "rockets.parquet")[:1]
    padded = pa.array([row["level"][0].as_py() + " " * 600_000])
    row = row.set_column(row.column_names.index("level"), "level", padded)
    how = {"use_dictionary": False, "column_encoding": {"level": encoding}} if encoding else {}
    path = tmp_path / "small.parquet"
    pq.write_table(
        pa.concat_tables([row] * 500), path, compression="zstd", data_page_size=2**30, **how
    )
    assert path.stat().st_size < 20_000
    if read == "loader":
        tables = learn.Loader(path, "all")._corpus.tables(["level"])
        assert max(table.nbytes for table in tables) <= 2 * BATCH_BYTES
        return
    tracemalloc.start()
    rows = sum(map_in_order(bool, read_records(path), workers=1))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (rows, peak < 5 * BATCH_BYTES) == (500, True)


def test_lists_that_would_decode_past_the_limit_are_refused(tmp_path):
    repeats = pa.DictionaryArray.from_arrays([0] * 2000, ["x" * 600_000])
    table = pq.read_table(SAMPLES / "rockets.parquet")[:1]
    table = table.append_column("notes", pa.ListArray.from_arrays([0, 2000], repeats))
    pq.write_table(table, tmp_path / "lists.parquet", store_schema=False)
    with pytest.raises(gridproof.LevelError, match="the lists of row group 0"):
        list(gridproof.load(tmp_path / "lists.parquet"))


def test_a_saved_run_is_no_flat_row():
    with pytest.raises(gridproof.LevelError):
        list(gridproof.load(FIXTURES / "forest" / "run-1.json"))
