import errno
import signal
import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE

import psutil
import pytest

from gridproof.corpus.make import blocks
from gridproof.corpus.make.parts import Parts
from tests.support import QUICK, generate, manifest_of, parts_of, run, start, wait_for_blocks

ROWS = 60_000


def command(corpus, more=""):
    return ("generate rockets", QUICK["rockets"], "--count", ROWS, "--out", corpus, more)


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("whole") / "a.parquet", ROWS)


def assert_resumes(corpus, undisturbed, monkeypatch):
    finished = {int(path.stem) for path in parts_of(corpus).glob("*.block")}
    computed, compute = [], blocks.compute
    monkeypatch.setattr(blocks, "compute", lambda *job: computed.append(job[1]) or compute(*job))
    assert run(*command(corpus, "--resume")).code == 0
    assert finished
    assert not finished & set(computed)
    assert corpus.read_bytes() == undisturbed.read_bytes()
    assert manifest_of(corpus) == manifest_of(undisturbed)
    assert not parts_of(corpus).exists()


@pytest.mark.parametrize(("blow", "code"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_killed_run_resumes_to_the_same_bytes(tmp_path, undisturbed, monkeypatch, blow, code):
    corpus = tmp_path / "a.parquet"
    hears_ctrl_c = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with start(*command(corpus, "--workers 2"), preexec_fn=hears_ctrl_c) as process:
        wait_for_blocks(corpus, 2, lambda: process.poll() is None)
        process.send_signal(blow)
        assert "Traceback" not in process.communicate(timeout=120)[1]
    assert (process.returncode, corpus.exists()) == (code, False)
    assert "give --resume" in run(*command(corpus)).err
    assert "begun with --mice 2, not 3" in run(*command(corpus, "--resume --mice 3")).err
    assert_resumes(corpus, undisturbed, monkeypatch)


def test_a_full_disk_loses_no_finished_block(tmp_path, undisturbed, monkeypatch):
    corpus, write = tmp_path / "a.parquet", Path.write_bytes

    def fill_up(path, data):
        if len(list(path.parent.glob("*.block"))) < 3:
            return write(path, data)
        write(path, data[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(Path, "write_bytes", fill_up)
        result = run(*command(corpus))
    assert result.code == 2
    assert "No space left on device" in result.err
    assert_resumes(corpus, undisturbed, monkeypatch)


def test_worker_processes_do_not_outlive_a_killed_run():
    code = (
        "from gridproof.corpus.make.workers import map_in_order; import itertools\n"
        "for number in map_in_order(abs, itertools.count(), 2): print(number, flush=True)"
    )
    with psutil.Popen([sys.executable, "-c", code], stdout=PIPE, stderr=DEVNULL) as process:
        process.stdout.readline()
        workers = process.children()
        process.kill()
    _, alive = psutil.wait_procs(workers, timeout=5)
    assert len(workers) >= 2
    assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []


def test_an_output_is_replaced_only_by_force(tmp_path):
    corpus = tmp_path / "a.csv"
    corpus.write_text("precious")
    for more in ("", "--resume"):
        result = run("generate rockets --count 5 --out", corpus, more)
        assert (result.code, corpus.read_text()) == (2, "precious")
        assert "--force" in result.err
    assert generate(corpus, 5, "--force").read_text().startswith("seed,")


def test_resuming_a_finished_run_changes_nothing(tmp_path):
    corpus = generate(tmp_path / "a.csv", 5)
    written = corpus.stat().st_mtime_ns
    assert generate(corpus, 5, "--resume").stat().st_mtime_ns == written
    assert run("generate rockets --count 6 --resume --out", corpus).code == 2


def test_two_runs_cannot_share_an_output(tmp_path):
    corpus = tmp_path / "a.csv"
    with (
        Parts.of(corpus).locked(),
        start("generate rockets --count 5 --force --out", corpus) as other,
    ):
        assert "another run is using" in other.communicate(timeout=120)[1]
