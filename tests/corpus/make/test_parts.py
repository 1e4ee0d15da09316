"""A run takes only its own blocks, and replaces only its own files."""

import json
import shutil

import pyarrow.parquet as pq
import pytest

from gridproof.corpus.make import blocks
from gridproof.corpus.make.parts import Parts
from tests.support import FIXTURES, QUICK, generate, manifest_of, parts_of, run

SHARD = "--shard 0/2 --workers 1"
FIRST = "00000000.block"


@pytest.fixture
def computed(monkeypatch):
    numbers, compute = [], blocks.compute
    monkeypatch.setattr(blocks, "compute", lambda *job: numbers.append(job[1]) or compute(*job))
    return numbers


def merged(shard, out):
    result = run("merge", shard, "--workers 1 --out", out)
    assert result.code == 0, result.err
    return out.read_bytes()


def resume(shard, more=""):
    return run(
        "generate rockets", QUICK["rockets"], "--count 40 --resume --out", shard, SHARD, more
    )


@pytest.mark.parametrize(
    "other", ["--mice 3", "--min-arrows 2", "--start-seed 1", "--shard 1/2"], ids=str
)
def test_a_block_copied_from_another_run_is_computed_again(tmp_path, caplog, other):
    shard = generate(tmp_path / "a.jsonl", 40, SHARD)
    foreign = generate(tmp_path / "b.jsonl", 40, f"{SHARD} {other}")
    shutil.copy(min(parts_of(foreign).glob("*.block")), parts_of(shard) / FIRST)
    whole = generate(tmp_path / "whole.jsonl", 40).read_bytes()
    assert merged(shard, tmp_path / "merged.jsonl") == whole
    assert f"{FIRST} is damaged, or belongs to another run" in caplog.text

    written = shard.read_bytes()
    shard.unlink()
    assert (resume(shard).code, shard.read_bytes()) == (0, written)


@pytest.mark.parametrize("sample", ["1/rockets", "1/forest", "1/dungeon", "2/rockets"])
def test_the_blocks_of_an_earlier_release_are_computed_again(tmp_path, computed, sample):
    folder = FIXTURES / "parts" / sample
    merged(folder, out := tmp_path / "a.jsonl")
    assert 0 in computed
    settings, stored = manifest_of(out)["settings"], json.loads((folder / "plan.json").read_text())
    assert (settings.get("min_arrows", 0), settings.get("builder", 1)) == (0, 1)
    assert not settings.get("fair")
    assert manifest_of(out)["rows"] == stored["count"]


def test_resuming_a_finished_shard_changes_nothing(tmp_path):
    shard = generate(tmp_path / "a.jsonl", 40, SHARD)
    written = shard.stat().st_mtime_ns
    assert "give --force" in resume(shard, "--flat").err
    assert (resume(shard).code, shard.stat().st_mtime_ns) == (0, written)
    assert (parts_of(shard) / FIRST).exists()


@pytest.mark.parametrize("begun", ["plainly", "with force"])
def test_a_file_put_in_a_finished_shards_place_is_replaced_only_by_force(tmp_path, begun):
    shard = tmp_path / "a.csv"
    generate(shard, 40, SHARD + " --force" * (begun == "with force"))
    shard.write_text("precious")
    result = resume(shard)
    assert (result.code, shard.read_text()) == (2, "precious")
    assert "--force" in result.err
    assert (resume(shard, "--force").code, manifest_of(shard)["rows"]) == (0, 20)


def test_a_forced_run_that_is_resumed_needs_no_force_again(tmp_path, monkeypatch):
    shard = tmp_path / "a.csv"
    shard.write_text("old")

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as late:
        late.setattr("gridproof.corpus.make.run.publish", interrupt)
        assert resume(shard, "--force").code == 130
    assert shard.read_text() == "old"
    assert resume(shard).code == 0
    assert shard.read_text().startswith("seed,")


def test_a_merge_computes_again_a_block_that_skipped_what_it_needs(tmp_path):
    words = "generate rockets --preset small --balance-by length --count 900 --workers 1 --out"
    whole, shard, out = (tmp_path / name for name in ("whole.parquet", "shard.csv", "a.parquet"))
    assert run(words, whole).code == 0
    assert run(words, shard, "--shard 0/3").code == 0
    lender = Parts.of(shard)
    assert max(lender.load(int(path.stem)).shortest for path in lender.folder.glob("*.block")) == 3
    assert merged(shard, out) == whole.read_bytes()
    assert manifest_of(out) == manifest_of(whole)


def test_the_blocks_of_an_unfinished_csv_merge_into_parquet(tmp_path):
    words = "generate rockets --preset unique --count 3 --workers 1 --out"
    short, out = tmp_path / "a.csv", tmp_path / "a.parquet"
    assert run(words, short, "--patience 1").code == 1
    assert "level" not in Parts.of(short).load(0).rows.column_names
    run("merge", short, "--workers 1 --out", out)
    assert "level" in pq.read_schema(out).names
