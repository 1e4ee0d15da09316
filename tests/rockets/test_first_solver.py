"""What f624f8f made with solver 1 comes out the same. The fingerprints are of its own files."""

import json
import shutil

import pytest
from tests.surface import fingerprint

from tests.support import FIXTURES, run

SETTINGS = (
    "rockets --size 7x7 --walls 8-14 --mice 5-7 --rockets 1 --cats 1 --holes 3-5 --arrows 5 "
    "--min-arrows 4 --workers 1"
)
CORPUS, SHARD, PACK = "b0f32d0920e40cda", "140fa9597aa04298", "ae9cc8225ba82639"
STOCKS = "5056d1d72720aadd"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "a.jsonl"


def made(out, *words):
    result = run(*words, "--out", out)
    assert result.code == 0, result.err
    return out.read_bytes()


def columns(corpus, *names):
    return [[row[name] for name in names] for row in map(json.loads, corpus.splitlines())]


def test_solver_1_makes_the_same_file_and_solver_2_the_same_boards(out):
    first = made(out, "generate", SETTINGS, "--count 40 --solver 1")
    second = made(out, "generate", SETTINGS, "--count 40 --force")
    assert fingerprint(first) == CORPUS
    assert columns(first, "seed", "hash", "length") == columns(second, "seed", "hash", "length")
    assert columns(first, "solution") != columns(second, "solution")


def test_a_pack_keeps_its_levels(out):
    assert fingerprint(made(out, "pack", SETTINGS, "--count 6")) == PACK


def test_a_seed_keeps_its_stock(out):
    stocks = columns(made(out, "generate", SETTINGS, "--count 40 --stock"), "seed", "arrows")
    assert fingerprint(json.dumps(stocks).encode()) == STOCKS


def test_an_unfinished_shard_resumes_and_merges_with_the_solver_that_began_it(out, tmp_path):
    shutil.copytree(FIXTURES / "rockets" / "first-parts", tmp_path / "a.jsonl.parts")
    assert fingerprint(made(tmp_path / "b.jsonl", "merge", tmp_path / "a.jsonl.parts")) == CORPUS
    for _ in range(2):
        assert (
            fingerprint(made(out, "generate", SETTINGS, "--count 40 --shard 0/2 --resume")) == SHARD
        )


def test_a_run_is_not_resumed_with_another_solver_than_it_named(out):
    made(out, "generate", SETTINGS, "--count 4 --shard 0/2 --solver 1")
    result = run("generate", SETTINGS, "--count 4 --shard 0/2 --resume --out", out)
    assert "was begun with --solver 1, not 2" in result.err
