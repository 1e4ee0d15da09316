"""Saved runs and best scores, in one SQLite file. A write is committed before its call returns."""

from __future__ import annotations

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from gridproof.core.contracts.playable import Score, Standing
from gridproof.web.errors import StorageError

FILE_NAME = "saves.sqlite3"

# Entry N takes a file from schema version N to N + 1. Add entries; never change one.
_MIGRATIONS = (
    (
        """CREATE TABLE runs (
            id TEXT PRIMARY KEY, game TEXT NOT NULL, slot TEXT NOT NULL, origin TEXT NOT NULL,
            revision INTEGER NOT NULL, saved TEXT NOT NULL,
            title TEXT NOT NULL, finished INTEGER NOT NULL, updated REAL NOT NULL)""",
        "CREATE INDEX runs_by_slot ON runs (game, slot)",
        """CREATE TABLE bests (
            game TEXT NOT NULL, key TEXT NOT NULL, title TEXT NOT NULL, points INTEGER NOT NULL,
            text TEXT NOT NULL, updated REAL NOT NULL, PRIMARY KEY (game, key))""",
    ),
)
SCHEMA_VERSION = len(_MIGRATIONS)

_RUN = "SELECT id, game, slot, origin, revision, saved FROM runs"


class Stored(NamedTuple):
    """A run as the file holds it."""

    id: str
    game: str
    slot: str
    """Equal for runs that were asked for in the same way, so that asking again resumes."""
    origin: str
    """JSON: the mode, seed and options that begin this run again."""
    revision: int
    saved: str


class Store:
    """Safe to share between threads, and between servers that use the same folder."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lock = threading.Lock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self.path, check_same_thread=False, isolation_level=None)
            self._db.execute("PRAGMA journal_mode = WAL")
            # A commit then outlives the process without waiting for the disk.
            self._db.execute("PRAGMA synchronous = NORMAL")
        except (OSError, sqlite3.Error) as error:
            raise StorageError(
                f"{self.path} cannot hold saved games ({error}); choose another --data-dir"
            ) from None
        self._migrate()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def find(self, game: str, run_id: str) -> Stored | None:
        return self._one(f"{_RUN} WHERE game = ? AND id = ?", game, run_id)

    def resumable(self, game: str, slot: str) -> Stored | None:
        """The slot's newest run, unless it is finished."""
        newest = "SELECT max(rowid) FROM runs WHERE game = ? AND slot = ?"
        return self._one(f"{_RUN} WHERE rowid = ({newest}) AND NOT finished", game, slot)

    def add(self, run: Stored, standing: Standing) -> None:
        with self._transaction("IMMEDIATE") as db:
            row = (*run, _storable(standing.title), standing.finished, time.time())
            db.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
            _keep_bests(db, run.game, standing)

    def advance(self, run: Stored, standing: Standing) -> bool:
        """Save the next revision of a run. False if another request has saved it first."""
        with self._transaction("IMMEDIATE") as db:
            values = (run.saved, _storable(standing.title), standing.finished, time.time())
            changed = db.execute(
                "UPDATE runs SET saved = ?, title = ?, finished = ?, updated = ?,"
                " revision = revision + 1 WHERE id = ? AND revision = ?",
                (*values, run.id, run.revision - 1),
            ).rowcount
            if changed:
                _keep_bests(db, run.game, standing)
            return bool(changed)

    def unfinished(self, game: str, limit: int) -> list[tuple[str, str, str]]:
        """The id, origin and title of runs that were played and can go on, latest first."""
        with self._transaction() as db:
            return db.execute(
                "SELECT id, origin, title FROM runs WHERE NOT finished AND revision > 0 AND rowid"
                " IN (SELECT max(rowid) FROM runs WHERE game = ? GROUP BY slot)"
                " ORDER BY updated DESC LIMIT ?",
                (game, limit),
            ).fetchall()

    def bests(self, game: str) -> list[Score]:
        """Latest first."""
        with self._transaction() as db:
            query = (
                "SELECT key, title, points, text FROM bests WHERE game = ? ORDER BY updated DESC"
            )
            return [Score(*row) for row in db.execute(query, (game,))]

    def _one(self, query: str, *values: str) -> Stored | None:
        with self._transaction() as db:
            row = db.execute(query, values).fetchone()
        return Stored(*row) if row else None

    @contextmanager
    def _transaction(self, kind: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                self._db.execute(f"BEGIN {kind}")
                yield self._db
        except sqlite3.Error as error:
            raise StorageError(f"the saved games in {self.path} failed ({error})") from None

    def _migrate(self) -> None:
        with self._transaction("IMMEDIATE") as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > SCHEMA_VERSION:
                raise StorageError(
                    f"{self.path} was saved by a newer Gridproof (schema {version});"
                    " upgrade, or choose another --data-dir"
                )
            for migration in _MIGRATIONS[version:]:
                for statement in migration:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _keep_bests(db: sqlite3.Connection, game: str, standing: Standing) -> None:
    for key, title, points, text in standing.scores:
        db.execute(
            "INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (game, key) DO UPDATE"
            " SET title = excluded.title, points = excluded.points, text = excluded.text,"
            " updated = excluded.updated WHERE excluded.points > points",
            (game, key, _storable(title), points, text, time.time()),
        )


def _storable(text: str) -> str:
    """A level's name may hold half of a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()
