"""The file in which a server keeps its saves."""

from __future__ import annotations

import sqlite3
from pathlib import Path

import psutil
from filelock import FileLock

from gridproof.play.errors import StorageError
from gridproof.play.store import Store

FILE_NAME = "saves.sqlite3"
_PATIENCE_SECONDS = 30
_LOCAL = {"apfs", "btrfs", "ext3", "ext4", "f2fs", "hfs", "ntfs", "overlay", "tmpfs", "xfs", "zfs"}


def _is_local(folder: Path) -> bool:
    """A write-ahead log is quicker, but needs shared memory, which a network file system lacks."""
    mounts = {Path(mount.mountpoint): mount for mount in psutil.disk_partitions(all=True)}
    place = folder.resolve()
    mount = next((mounts[path] for path in (place, *place.parents) if path in mounts), None)
    return mount is not None and mount.fstype.lower() in _LOCAL and "remote" not in mount.opts


class FileStore(Store):
    """Safe to share between servers that use the same folder."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # A change of journal fails at once if another server has the file open.
            with FileLock(folder / "saves.lock", timeout=_PATIENCE_SECONDS):
                db = sqlite3.connect(
                    self.path, _PATIENCE_SECONDS, check_same_thread=False, isolation_level=None
                )
                if _is_local(folder):
                    db.execute("PRAGMA journal_mode = WAL")
                    # A commit then outlives the process without waiting for the disk.
                    db.execute("PRAGMA synchronous = NORMAL")
                else:
                    db.execute("PRAGMA journal_mode = TRUNCATE")
        except (OSError, sqlite3.Error) as error:
            raise StorageError(
                f"{self.path} cannot hold saved games ({error}); choose another --data-dir"
            ) from None
        super().__init__(db, str(self.path), "upgrade, or choose another --data-dir")
        with self.reading() as db:
            self.name: str = db.execute("SELECT name FROM store").fetchone()[0]
            """Chosen at random when the file was made."""
