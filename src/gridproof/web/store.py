"""The SQLite file that holds all saves. A write is committed before its call returns."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import psutil
from filelock import FileLock

from gridproof.upgrade.saves import upgrade
from gridproof.web.errors import StorageError

FILE_NAME = "saves.sqlite3"
SCHEMA_VERSION = 4
_PATIENCE_SECONDS = 30
_LOCAL = {"apfs", "btrfs", "ext3", "ext4", "f2fs", "hfs", "ntfs", "overlay", "tmpfs", "xfs", "zfs"}
_SCHEMA = (
    """CREATE TABLE runs (
        id TEXT PRIMARY KEY, game TEXT NOT NULL, slot TEXT NOT NULL, origin TEXT NOT NULL,
        revision INTEGER NOT NULL, saved TEXT NOT NULL, title TEXT NOT NULL,
        finished INTEGER NOT NULL, updated REAL NOT NULL, player TEXT NOT NULL,
        source TEXT NOT NULL, hint TEXT)""",
    "CREATE INDEX runs_by_slot ON runs (player, game, slot)",
    "CREATE INDEX runs_unplayed ON runs (updated) WHERE revision = 0",
    """CREATE TABLE bests (
        player TEXT NOT NULL, game TEXT NOT NULL, key TEXT NOT NULL, title TEXT NOT NULL,
        points INTEGER NOT NULL, text TEXT NOT NULL, updated REAL NOT NULL,
        PRIMARY KEY (player, game, key))""",
    """CREATE TABLE ended (
        player TEXT NOT NULL, game TEXT NOT NULL, origin TEXT NOT NULL,
        PRIMARY KEY (player, game, origin)) WITHOUT ROWID""",
    """CREATE TABLE helped (
        player TEXT NOT NULL, game TEXT NOT NULL, board TEXT NOT NULL,
        PRIMARY KEY (player, game, board)) WITHOUT ROWID""",
    "CREATE TABLE secrets (digest TEXT PRIMARY KEY, player TEXT NOT NULL, kind TEXT NOT NULL)",
    "CREATE TABLE store (name TEXT NOT NULL)",
    "INSERT INTO store VALUES (lower(hex(randomblob(4))))",
)


def _is_local(folder: Path) -> bool:
    """A write-ahead log is quicker, but needs shared memory, which a network file system lacks."""
    mounts = {Path(mount.mountpoint): mount for mount in psutil.disk_partitions(all=True)}
    place = folder.resolve()
    mount = next((mounts[path] for path in (place, *place.parents) if path in mounts), None)
    return mount is not None and mount.fstype.lower() in _LOCAL and "remote" not in mount.opts


class Store:
    """Safe to share between threads, and between servers that use the same folder."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lock = threading.Lock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # A change of journal fails at once if another server has the file open.
            with FileLock(folder / "saves.lock", timeout=_PATIENCE_SECONDS):
                self._db = sqlite3.connect(
                    self.path, _PATIENCE_SECONDS, check_same_thread=False, isolation_level=None
                )
                if _is_local(folder):
                    self._db.execute("PRAGMA journal_mode = WAL")
                    # A commit then outlives the process without waiting for the disk.
                    self._db.execute("PRAGMA synchronous = NORMAL")
                else:
                    self._db.execute("PRAGMA journal_mode = TRUNCATE")
        except (OSError, sqlite3.Error) as error:
            raise StorageError(
                f"{self.path} cannot hold saved games ({error}); choose another --data-dir"
            ) from None
        self._prepare()
        with self.reading() as db:
            self.name: str = db.execute("SELECT name FROM store").fetchone()[0]
            """Chosen at random when the file was made."""

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("DEFERRED")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("IMMEDIATE")

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                self._db.execute(f"BEGIN {kind}")
                yield self._db
        except sqlite3.Error as error:
            raise StorageError(f"the saved games in {self.path} failed ({error})") from None

    def _prepare(self) -> None:
        with self.writing() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > SCHEMA_VERSION:
                raise StorageError(
                    f"{self.path} was saved by a newer Gridproof (schema {version});"
                    " upgrade, or choose another --data-dir"
                )
            if version:
                upgrade(db, version)
            else:
                for statement in _SCHEMA:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
