import errno
import fcntl
import os
import shutil
import time

import pytest

from gridproof import GridproofError
from gridproof.corpus.make import locks
from gridproof.corpus.make.locks import FolderLock
from tests.support import generate, parts_of


@pytest.fixture(params=[errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP], ids=errno.errorcode.get)
def no_flock(request, monkeypatch):
    def refuse(*_):
        raise OSError(request.param, os.strerror(request.param))

    monkeypatch.setattr(fcntl, "flock", refuse)
    monkeypatch.setattr(locks, "LEASE_SECONDS", 1.0)


once = pytest.mark.parametrize("no_flock", [errno.ENOSYS], indirect=True)


def test_the_lock_is_open_for_writing_as_nfs_demands(tmp_path, monkeypatch):
    modes, flock = [], fcntl.flock

    def watched(file, operation):
        modes.append(fcntl.fcntl(file, fcntl.F_GETFL) & os.O_ACCMODE)
        flock(file, operation)

    monkeypatch.setattr(fcntl, "flock", watched)
    FolderLock(tmp_path).release()
    assert modes
    assert os.O_RDONLY not in modes


def test_a_run_needs_no_flock(tmp_path, no_flock):
    assert not parts_of(generate(tmp_path / "a.csv", 5)).exists()


@once
def test_without_flock_a_live_run_keeps_others_out(tmp_path, no_flock):
    held = FolderLock(tmp_path)
    with pytest.raises(GridproofError, match="another run is using"):
        FolderLock(tmp_path)
    held.check()
    held.release()


@once
def test_without_flock_the_lock_of_a_killed_run_lapses(tmp_path, no_flock):
    """The copy names a live process, so it cannot be told from a lock of another machine."""
    corpus, held = tmp_path / "a.csv", FolderLock(tmp_path / "held")
    shutil.copytree(tmp_path / "held", parts_of(corpus))
    held.release()
    assert not parts_of(generate(corpus, 5, "--resume")).exists()


@once
def test_a_run_that_has_lost_its_lease_stops(tmp_path, no_flock):
    held, deadline = FolderLock(tmp_path), time.monotonic() + 30
    (tmp_path / "lease").unlink()
    while not held.is_lost and time.monotonic() < deadline:
        time.sleep(0.05)
    with pytest.raises(GridproofError, match="taken over"):
        held.check()
    held.release()
