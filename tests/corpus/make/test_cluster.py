import os
import signal
import socket
import sys

import dask
import pytest
from distributed import Client, LocalCluster

from gridproof import GridproofError
from gridproof.contracts.columns import EVERYTHING
from gridproof.corpus.make.cluster import cluster_crew
from gridproof.corpus.make.plan import Plan
from gridproof.games import game_named
from tests.support import QUICK, generate, manifest_of, parts_of, run, start, wait_for_blocks

ROWS = 60_000


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp://",
        processes=True,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture
def deaf():
    """An address of ours at which nothing listens."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{bound.getsockname()[1]}"


def test_a_worker_killed_midway_changes_no_byte(tmp_path, client):
    local, remote = generate(tmp_path / "local.parquet", ROWS), tmp_path / "remote.parquet"
    victim = min(client.run(os.getpid).values())
    arguments = ("--count", ROWS, "--out", remote, "--scheduler", client.scheduler.address)
    with start("generate rockets", QUICK["rockets"], *arguments) as process:
        wait_for_blocks(remote, 3, lambda: process.poll() is None)
        os.kill(victim, signal.SIGKILL)
        assert not remote.exists()
        errors = process.communicate(timeout=120)[1]
    assert process.returncode == 0, errors
    assert remote.read_bytes() == local.read_bytes()
    assert manifest_of(remote) == manifest_of(local)


def test_workers_of_another_version_are_refused(tmp_path, client):
    pretend = "import gridproof.corpus.make.cluster as c, gridproof; c.__version__ = {}"
    client.wait_for_workers(2)
    client.run(exec, pretend.format("'0.0.1'"), {})
    arguments = ("--out", tmp_path / "a.csv", "--scheduler", client.scheduler.address)
    result = run("generate rockets --count 5", *arguments)
    client.run(exec, pretend.format("gridproof.__version__"), {})
    assert result.code == 2
    assert "a worker has Gridproof 0.0.1" in result.err
    assert list(tmp_path.iterdir()) == []


def test_a_worker_without_gridproof_that_joins_late_is_named(client):
    game = game_named("rockets")
    plan = Plan.make(game, game.source.settings(), 5)
    # A block of an earlier test may still be importing, and half a module must not be put back.
    hide = "import sys, gridproof.rockets.build.candidates, gridproof.rockets.build.columns; "
    hide += "sys.ours = {n: m for n, m in sys.modules.items() if 'gridproof' in n}; "
    hide += "sys.modules.update(dict.fromkeys(sys.ours))"

    def work():
        with cluster_crew(plan, client.scheduler.address) as crew:
            client.run(exec, hide, {})
            crew.submit(0, EVERYTHING).result(timeout=30)

    with pytest.raises(GridproofError, match=r"worker tcp://.* cannot do this run.*--resume"):
        work()
    client.run(exec, "import sys; sys.modules.update(sys.ours)", {})


@pytest.mark.parametrize(("ca_file", "problem"), [(None, "none are set"), ("gone", "be used")])
def test_tls_without_certificates_says_where_to_set_them(tmp_path, deaf, ca_file, problem):
    files = {"ca-file": ca_file and str(tmp_path / ca_file), "client.cert": ca_file}
    with dask.config.set({f"distributed.comm.tls.{key}": file for key, file in files.items()}):
        result = run(
            "generate rockets --count 5 --out", tmp_path / "a.csv", f"--scheduler tls://{deaf}"
        )
    assert result.code == 2
    assert problem in result.err
    assert "distributed.comm.tls" in result.err


def test_an_unreachable_scheduler_is_named(tmp_path, monkeypatch, deaf):
    monkeypatch.setattr("gridproof.corpus.make.cluster.CONNECT_SECONDS", 1)
    address = f"tcp://{deaf}"
    result = run("generate rockets --count 5 --out", tmp_path / "a.csv", "--scheduler", address)
    assert result.code == 2
    assert f"scheduler {address}: no answer" in result.err


def test_a_missing_extra_names_its_install_command(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run("generate rockets --count 5 --out", tmp_path / "a.csv", "--scheduler unused")
    assert result.code == 2
    assert 'pip install ".[cluster]"' in result.err


def test_losing_the_scheduler_keeps_the_finished_blocks(tmp_path, client):
    """Last in this file, as it ends the cluster."""
    corpus = tmp_path / "a.csv"
    arguments = ("--count 50000000 --out", corpus, "--scheduler", client.scheduler.address)
    with start("generate rockets", QUICK["rockets"], *arguments) as process:
        wait_for_blocks(corpus, 1, lambda: process.poll() is None)
        client.shutdown()
        errors = process.communicate(timeout=60)[1]
    assert process.returncode == 2
    assert "--resume" in errors
    assert "Traceback" not in errors
    assert list(parts_of(corpus).glob("*.block"))
