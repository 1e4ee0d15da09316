"""The SQLite database that holds all saves. A write is committed before its call returns."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from gridproof.play.errors import StorageError
from gridproof.upgrade.saves import upgrade

SCHEMA_VERSION = 4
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


class Store:
    """Safe to share between threads. An earlier schema is brought up to date."""

    def __init__(self, db: sqlite3.Connection, place: str, advice: str) -> None:
        """`db` makes no transactions by itself. `advice` is for saves of a later release."""
        self._db, self._place = db, place
        self._lock = threading.Lock()
        self._prepare(advice)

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
            raise StorageError(f"the saved games in {self._place} failed ({error})") from None

    def _prepare(self, advice: str) -> None:
        with self.writing() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > SCHEMA_VERSION:
                raise StorageError(
                    f"{self._place} was saved by a newer Gridproof (schema {version}); {advice}"
                )
            if version:
                upgrade(db, version)
            else:
                for statement in _SCHEMA:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
