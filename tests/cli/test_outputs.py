"""Without --force no command replaces a file, even one that appears while it works."""

import errno
import os
import shutil
import signal
import time
from pkgutil import resolve_name

import pytest

from gridproof import GridproofError
from gridproof.core.outputs import write_whole
from gridproof.corpus.make import blocks
from gridproof.corpus.make.parts import Parts
from tests.support import FIXTURES, QUICK, generate, parts_of, run, start

CORPUS = FIXTURES / "corpus/1/rockets.jsonl"
PACK = ("pack rockets", QUICK["rockets"], "--count 2 --workers 1 --out")
GENERATE = ("generate rockets", QUICK["rockets"], "--count 2 --out")
EVALUATE = ("evaluate", CORPUS, "--split all --policy expert --failures")
TILED = ("export", CORPUS, "--to tiled --out")
MINARI = ("export", CORPUS, "--to minari --split all --id mine-v0 --out")


@pytest.mark.parametrize(
    ("command", "out", "rival", "midway"),
    [
        (GENERATE, "a.csv", "a.csv", "corpus.make.run.sha256_of"),
        (PACK, "a.jsonl", "a.jsonl", "corpus.make.pack.choose"),
        (PACK, "a.jsonl", "a.jsonl.svg", "corpus.make.pack.choose"),
        (("audit", CORPUS, "--out"), "a.html", "a.html", "corpus.check.audit.audit"),
        (("show", CORPUS, "--out"), "a.png", "a.png", "core.drawing.png.png"),
        (EVALUATE, "a.jsonl", "a.jsonl", "evaluate.evaluation.describe"),
        (TILED, ".", "rockets.tsx", "core.outputs.publish"),
        (("suite --out",), ".", "suite.json", "core.outputs.publish"),
        (MINARI, ".", "mine-v0/data/metadata.json", "learn.export.describe"),
    ],
)
def test_a_file_that_appears_midway_stays(tmp_path, monkeypatch, command, out, rival, midway):
    rival, step = tmp_path / rival, resolve_name(f"gridproof.{midway}")

    def with_a_rival(*arguments):
        rival.parent.mkdir(parents=True, exist_ok=True)
        rival.write_text("precious")
        return step(*arguments)

    monkeypatch.setattr(f"gridproof.{midway}", with_a_rival)
    result = run(*command, tmp_path / out)
    assert (result.code, rival.read_text()) == (2, "precious")
    assert "exists; give --force" in result.err


def test_files_are_written_where_there_are_no_links(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    write_whole(tmp_path / "a", b"first", force=False)
    with pytest.raises(GridproofError, match="exists"):
        write_whole(tmp_path / "a", b"second", force=False)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"]


def test_two_packs_cannot_share_an_output(tmp_path):
    with Parts.of(tmp_path / "a.jsonl").locked():
        assert "another run is using" in run(*PACK, tmp_path / "a.jsonl", "--force").err


def test_a_pack_leaves_the_blocks_of_an_unfinished_run_alone(tmp_path):
    corpus = generate(tmp_path / "a.jsonl", 40, "--shard 0/2")
    corpus.unlink()
    assert "holds an unfinished run" in run(*PACK, corpus).err
    assert list(parts_of(corpus).glob("*.block"))


def test_an_interrupted_pack_leaves_nothing(tmp_path, monkeypatch):
    def interrupt(data):
        assert list(tmp_path.glob("*/*.block"))
        raise KeyboardInterrupt

    monkeypatch.setattr(blocks, "decode", interrupt)
    assert run(*PACK, tmp_path / "a.jsonl") == (130, "", "Stopped.\n")
    assert list(tmp_path.iterdir()) == []


def test_the_blocks_of_a_killed_pack_are_not_in_the_next_ones_way(tmp_path):
    parts_of(tmp_path / "a.jsonl").mkdir()
    (parts_of(tmp_path / "a.jsonl") / "00000000.block").write_text("left behind")
    assert run(*PACK, tmp_path / "a.jsonl").code == 0
    assert not parts_of(tmp_path / "a.jsonl").exists()


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("a.json", "design rockets --count 1 --from"),
        ("a.svg", "show"),
        ("a.html", "audit"),
    ],
)
def test_no_command_replaces_its_input(tmp_path, name, command):
    path = shutil.copy(FIXTURES / "rockets" / "side-door.json", tmp_path / name)
    before, result = path.read_text(), run(command, path, "--force --out", path)
    assert (result.code, "is an input" in result.err, path.read_text()) == (2, True, before)


def test_sigterm_leaves_no_draft(tmp_path):
    corpus = generate(tmp_path / "a.parquet", 5000)
    with start("tasks", corpus, "--reasoning --out", tmp_path / "tasks.jsonl") as process:
        while not list(tmp_path.glob("*.tmp")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
        assert (process.wait(), process.stderr.read()) == (143, "")
    assert list(tmp_path.glob("tasks*")) == []
