"""Keeping two runs out of one folder, on any file system, in a way that a killed run gives up."""

from __future__ import annotations

import errno
import logging
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, SoftFileLease, Timeout

from gridproof.core.errors import GridproofError

LEASE_SECONDS = 30.0

_NO_FLOCK = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOTSUP)
_log = logging.getLogger("gridproof")


class FolderLock:
    """An flock, or where there is none a lease: a file that its holder keeps touching."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = folder / "lock"
        try:
            self._lock = self._flock() or self._lease()
        except Timeout:
            raise GridproofError(f"another run is using {folder}") from None

    @property
    def is_lost(self) -> bool:
        """Whether the lease went to another run, as it can while this one is suspended."""
        return isinstance(self._lock, SoftFileLease) and self._lock.compromise is not None

    def check(self) -> None:
        if self.is_lost:
            raise GridproofError(f"another run has taken over {self._folder}")

    def release(self) -> None:
        # The file goes while it is still held, or it could be taken from under the next holder.
        with suppress(OSError):
            self._file.unlink()
        self._lock.release()

    def _flock(self) -> BaseFileLock | None:
        # This opens the file for writing, as NFS requires. The library's own fallback would leave
        # the lock of a run that was killed on another machine in place for good.
        lock = FileLock(self._file, thread_local=False, fallback_to_soft=False)
        try:
            lock.acquire(timeout=0)
        except OSError as error:
            if error.errno not in _NO_FLOCK:
                raise
            return None
        return lock

    def _lease(self) -> BaseFileLock:
        lease = SoftFileLease(
            self._folder / "lease", lease_duration=LEASE_SECONDS, thread_local=False
        )
        try:
            lease.acquire(timeout=0)
        except Timeout:
            patience = 1.5 * LEASE_SECONDS
            _log.warning("Waiting up to %d s to see if %s is still in use.", patience, self._folder)
            lease.acquire(timeout=patience, poll_interval=LEASE_SECONDS / 30)
        return lease
