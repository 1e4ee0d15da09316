import json
from pathlib import Path

import pytest

import gridproof
from tests.support import generate, manifest_of, run


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    corpus = generate(tmp_path_factory.mktemp("rows") / "a.jsonl", 6, "--min-arrows 1")
    return [json.loads(line) for line in corpus.read_text().splitlines()]


def verify_rows(folder, rows, more=""):
    path = folder / "edited.jsonl"
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return run("verify", path, more)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"solution": []}, "does not win"),
        ({"solution": None}, "has no solution"),
        ({"hash": "c" * 16}, "hash is"),
        ({"split": "other"}, "split is"),
        ({"length": 9}, "length is"),
        ({"difficulty_label": "Brutal"}, "Brutal"),
        ({"seed": "seven"}, "seed: expected a whole number"),
        ({"width": 999}, "width"),
    ],
)
def test_a_tampered_row_fails_by_its_line(tmp_path, rows, change, message):
    result = verify_rows(tmp_path, [rows[0], rows[1] | change, *rows[2:]])
    assert result.code == 1
    assert "edited.jsonl: line 2: " in result.out
    assert message in result.out
    assert "in 6 rows" in result.out


@pytest.mark.parametrize("batch", [2, 4096])
def test_a_duplicate_fails_however_far_from_its_twin(tmp_path, rows, monkeypatch, batch):
    monkeypatch.setattr("gridproof.corpus.check.verify._DUPLICATE_BATCH", batch)
    result = verify_rows(tmp_path, [*rows, rows[0]])
    assert result.code == 1
    assert "line 7: a duplicate" in result.out


def test_a_lost_row_contradicts_the_manifest(tmp_path):
    corpus = generate(tmp_path / "a.csv", 6)
    corpus.write_text("".join(corpus.read_text().splitlines(keepends=True)[:-1]))
    faults = " ".join(gridproof.verify(corpus).faults)
    assert "sha256 does not match" in faults
    assert "lists 6 rows, but the file has 5" in faults


@pytest.mark.parametrize(
    ("change", "code", "message"),
    [
        ({"seeds_tried": 0}, 1, "do not add up"),
        ({"labels": {"Brutal": 6}}, 1, "counts of labels"),
        ({"format": "gridproof-manifest/9"}, 2, "format"),
        ({"settings": {"mice": "many"}}, 2, "--mice"),
    ],
)
def test_a_tampered_manifest_is_found_out(tmp_path, change, code, message):
    corpus = generate(tmp_path / "a.csv", 6)
    Path(f"{corpus}.manifest.json").write_text(json.dumps(manifest_of(corpus) | change))
    result = run("verify", corpus)
    assert result.code == code
    assert message in result.out + result.err


def test_a_large_corpus_is_checked_on_several_cores(tmp_path):
    corpus = generate(tmp_path / "a.csv", 2100)
    corpus.write_text(corpus.read_text() + corpus.read_text().splitlines()[1])
    verdict = gridproof.verify(corpus, workers=2)
    assert verdict.rows == 2101
    assert verdict.faults[0].endswith("line 2102: a duplicate of an earlier row")


def test_minimal_proves_rows_again(tmp_path, rows):
    assert "re-proved 3 rows" in verify_rows(tmp_path, rows, "--minimal 3").out


def test_minimal_finds_a_needless_arrow(tmp_path):
    # m>  .   R    The mouse needs no help.
    level = {"format": "gridproof/1", "game": "rockets", "width": 3, "height": 2, "arrows": 2}
    level |= {"mice": [[0, 0, "east"]], "rockets": [[2, 0]], "solution": [[1, 0, "east"]]}
    assert verify_rows(tmp_path, [level]).code == 0
    assert "could not check that the solution" in verify_rows(tmp_path, [level]).out
    assert "shorter" in verify_rows(tmp_path, [level | {"length": 1}]).out
    result = verify_rows(tmp_path, [level], "--minimal 1")
    assert result.code == 1
    assert "shorter" in result.out


def test_minimal_takes_a_number_or_all(tmp_path, rows):
    assert "re-proved 6 rows" in verify_rows(tmp_path, rows, "--minimal all").out
    result = verify_rows(tmp_path, rows, "--minimal most")
    assert result.code == 2
    assert "a number of rows or all, not 'most'" in result.err


@pytest.mark.parametrize(
    ("game", "settings", "unchecked"),
    [
        ("rockets", "--weights 9,0,0 --rules arcade", "the ranges and filters"),
        ("forest", "--min-tier 2", "that each level comes from its seed"),
        ("dungeon", "--heroes maud --difficulty easy", "the party, deck size and difficulty"),
    ],
)
def test_without_a_manifest_no_setting_is_guessed(tmp_path, game, settings, unchecked):
    corpus = generate(tmp_path / "a.jsonl", 3, settings, game)
    assert "could not check" not in run("verify", corpus).out
    Path(f"{corpus}.manifest.json").unlink()
    result = run("verify", corpus)
    assert result.code == 0
    assert f"without a manifest, could not check {unchecked}" in result.out
