"""A corpus as one JSON list."""

import json

import pytest

import gridproof
from gridproof import LevelError
from gridproof.core.files import MAX_LEVEL_BYTES
from tests.support import FIXTURES, QUICK, generate, run

STORED = FIXTURES / "corpus" / "list-1.json"


def test_a_pack_is_one_list_that_every_command_reads(tmp_path, game):
    listed, lines = tmp_path / "pack.json", tmp_path / "pack.jsonl"
    for out in (listed, lines):
        words = "--count 2 --candidates 2 --workers 1 --out"
        assert run("pack", game.name, QUICK[game.name], words, out).code == 0
    assert json.loads(listed.read_text()) == list(map(json.loads, lines.read_text().splitlines()))
    assert list(gridproof.load(listed)) == list(gridproof.load(lines))
    for command in ("verify", "solve", "replay", "hint", "show --row 1"):
        assert run(command, listed).code == 0
    assert run("audit", listed, "--out", tmp_path / "audit.html").code == 0
    assert run("evaluate", listed, "--policy expert --split all").code == 0


def test_a_list_that_got_no_row_is_still_json(tmp_path):
    out = tmp_path / "none.json"
    words = "--min-arrows 3 --unique --count 1 --patience 1 --out"
    assert run("generate rockets", QUICK["rockets"], words, out).code == 1
    assert json.loads(out.read_text()) == []


def test_a_stored_list_still_verifies():
    verdict = gridproof.verify(STORED)
    assert (verdict.faults, verdict.rows, verdict.has_manifest) == ([], 2, True)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_list_past_the_limit_of_a_level_file_is_streamed(tmp_path, encoding, newline):
    path = generate(tmp_path / "a.json", 3)
    clean = list(gridproof.load(path))
    padded = path.read_text().replace("},\n", "}," + " " * (MAX_LEVEL_BYTES // 2) + "\n\n")

    def load(text):
        path.write_text(text, encoding, newline=newline)
        return list(gridproof.load(path))

    assert load(padded) == clean
    with pytest.raises(LevelError, match="cut short"):
        load(padded.removesuffix("]\n"))
    with pytest.raises(LevelError, match="line 8: there is more after the end"):
        load(padded * 2)
