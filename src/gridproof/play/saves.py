"""One player's runs and best scores. Every query names the player, so none sees another's."""

from __future__ import annotations

import hashlib
import sqlite3
import time
from collections.abc import Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from gridproof.contracts.playable import DAILY, Score, Standing
from gridproof.core.errors import counted
from gridproof.play.errors import LimitError
from gridproof.play.store import Store

OWNER = ""
"""The one player of a server that does not tell visitors apart."""
UNPLAYED_SECONDS = 30 * 24 * 3600

_MINE = "player = :player AND game = :game"
_RUN = f"SELECT id, game, slot, origin, source, revision, saved, hint FROM runs WHERE {_MINE}"
_IS_TRIAL = """source LIKE '{"draft":%'"""
_CAN_GO_ON = f"NOT finished AND revision > 0 AND NOT {_IS_TRIAL}"
_OR_IF_BETTER = (
    "ON CONFLICT (player, game, key) DO UPDATE SET title = excluded.title,"
    " points = excluded.points, text = excluded.text, updated = excluded.updated"
    # A day's first result stands, since every later one is on a known board.
    f" WHERE CASE WHEN key LIKE '{DAILY}-%' THEN excluded.updated < updated"
    " ELSE excluded.points > points END"
)
_COLUMNS = "game, slot, origin, source, revision, saved, hint, title, finished, updated"
_ROW = ("player", "id", *_COLUMNS.split(", "))


class Stored(NamedTuple):
    """A run as the file holds it."""

    id: str
    game: str
    slot: str
    """Equal for runs that were asked for in the same way, so that asking again resumes."""
    origin: str
    """JSON: the mode, seed and options that begin this run again."""
    source: str
    """JSON: how the player came by it, as `schemas.Source` describes."""
    revision: int
    saved: str
    hint: str | None = None
    """JSON: the advice that made this revision, if a hint did."""


class Saves(NamedTuple):
    store: Store
    player: str = OWNER
    most_runs: int | None = None

    def find(self, game: str, run_id: str) -> Stored | None:
        return self._one(f"{_RUN} AND id = :id", game=game, id=run_id)

    def in_play(self, game: str, slot: str) -> Stored | None:
        """Of the slot's unfinished runs that have a move, the one that was played last."""
        query = f"{_RUN} AND slot = :slot AND {_CAN_GO_ON} ORDER BY updated DESC"
        return self._one(query, game=game, slot=slot)

    def unplayed(self, game: str, slot: str) -> Stored | None:
        query = f"{_RUN} AND slot = :slot AND NOT finished AND revision = 0 ORDER BY rowid DESC"
        return self._one(query, game=game, slot=slot)

    def finished(self, game: str, slot: str) -> list[Stored]:
        """The slot's finished runs, latest first."""
        query = f"{_RUN} AND slot = :slot AND finished ORDER BY updated DESC"
        return [Stored(*row) for row in self._all(query, game=game, slot=slot)]

    def was_helped(self, game: str, board: str) -> bool:
        query = f"SELECT 1 FROM helped WHERE {_MINE} AND board = :board"
        return bool(self._all(query, game=game, board=board))

    def note_help(self, game: str, board: str) -> None:
        if not self.was_helped(game, board):
            with self.store.writing() as db:
                db.execute(
                    "INSERT OR IGNORE INTO helped VALUES (?, ?, ?)", (self.player, game, board)
                )

    def has_played(self, game: str, origin: str) -> bool:
        """Whether the player has made a move on this board, even in a run that was ended."""
        same = f"{_MINE} AND origin = :origin"
        query = (
            f"SELECT 1 FROM runs WHERE {same} AND revision UNION SELECT 1 FROM ended WHERE {same}"
        )
        return bool(self._all(query, game=game, origin=origin))

    def unfinished(self, game: str) -> list[tuple[str, int, str, str, str, float]]:
        """The id, revision, origin, source, title and time of runs that can go on, oldest first."""
        columns = "id, revision, origin, source, title, updated"
        query = f"SELECT {columns} FROM runs WHERE {_MINE} AND {_CAN_GO_ON} ORDER BY rowid"
        return self._all(query, game=game)

    def bests(self, game: str) -> list[Score]:
        """Latest first."""
        query = f"SELECT key, title, points, text FROM bests WHERE {_MINE} ORDER BY updated DESC"
        return [Score(*row) for row in self._all(query, game=game)]

    def check_room(self) -> None:
        """Refuse another run if the player has as many as are allowed."""
        [(stored,)] = self._all("SELECT count(*) FROM runs WHERE player = :player")
        if self.most_runs is not None and stored >= self.most_runs:
            raise LimitError(
                "too_many_runs",
                f"this server keeps at most {counted(self.most_runs, 'game')} for you;"
                " abandon one under Unfinished to make room",
            )

    def add(self, run: Stored, standing: Standing) -> None:
        with self.store.writing() as db:
            db.execute(
                f"INSERT INTO runs (player, id, {_COLUMNS}) VALUES ({', '.join('?' * 12)})",
                (self.player, *run, _storable(standing.title), standing.finished, time.time()),
            )
            self._keep_bests(db, run.game, standing)

    def reopen(self, run: Stored) -> None:
        """Note how the player came by a run this time, and keep it from being pruned in play."""
        with self.store.writing() as db:
            db.execute(
                "UPDATE runs SET source = ?, updated = ? WHERE player = ? AND id = ?",
                (run.source, time.time(), self.player, run.id),
            )

    def advance(self, run: Stored, standing: Standing) -> bool:
        """Save the next revision of a run. False if another request has saved it first."""
        with self.store.writing() as db:
            title = _storable(standing.title)
            values = (run.saved, run.hint, run.source, title, standing.finished, time.time())
            changed = db.execute(
                "UPDATE runs SET saved = ?, hint = ?, source = ?, title = ?, finished = ?,"
                " updated = ?, revision = revision + 1"
                " WHERE player = ? AND id = ? AND revision = ?",
                (*values, self.player, run.id, run.revision - 1),
            ).rowcount
            if changed:
                self._keep_bests(db, run.game, standing)
            return bool(changed)

    def end(self, run_id: str, revision: int) -> bool:
        """Delete a run, and keep its scores. False if it is no longer at this revision."""
        return self._delete("id = :id AND revision = :revision", id=run_id, revision=revision) > 0

    def tidy(self) -> None:
        """Delete the runs that no list offers. Their scores stay."""
        self._delete(f"NOT ({_CAN_GO_ON})")

    def give_to(self, other: str, db: sqlite3.Connection, *, keep: bool) -> None:
        """Add all that this player has to another's saves, as a copy if it is also to be kept."""
        values, mine = self._named({"other": other}), "WHERE player = :player"
        bests = f"SELECT :other, game, key, title, points, text, updated FROM bests {mine}"
        db.execute(f"INSERT INTO bests {bests} {_OR_IF_BETTER}", values)
        for table, column in (("ended", "origin"), ("helped", "board")):
            rows = f"SELECT :other, game, {column} FROM {table} {mine}"
            db.execute(f"INSERT OR IGNORE INTO {table} {rows}", values)
        if keep:
            copies = f"SELECT :other, lower(hex(randomblob(8))), {_COLUMNS} FROM runs {mine}"
            db.execute(f"INSERT INTO runs (player, id, {_COLUMNS}) {copies}", values)
        else:
            db.execute(f"UPDATE runs SET player = :other {mine}", values)
            for table in ("bests", "ended", "helped"):
                db.execute(f"DELETE FROM {table} {mine}", values)

    def merge(self, other: Store) -> int:
        """Add this player's saves from another store, and count its runs."""
        mine = "WHERE player = :player"
        with other.reading() as db:
            runs, bests, ended, helped = (
                db.execute(f"SELECT {columns} FROM {table} {mine}", self._named({})).fetchall()
                for table, columns in (
                    ("runs", ", ".join(_ROW)),
                    *((table, "*") for table in ("bests", "ended", "helped")),
                )
            )
        with self.store.writing() as db:
            for run in runs:
                _merge_run(db, dict(zip(_ROW, run, strict=True)))
            db.executemany(f"INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?, ?) {_OR_IF_BETTER}", bests)
            db.executemany("INSERT OR IGNORE INTO ended VALUES (?, ?, ?)", ended)
            db.executemany("INSERT OR IGNORE INTO helped VALUES (?, ?, ?)", helped)
        return len(runs)

    def _delete(self, condition: str, **values: object) -> int:
        chosen, values = f"runs WHERE player = :player AND {condition}", self._named(values)
        with self.store.writing() as db:
            played = f"SELECT player, game, origin FROM {chosen} AND revision"
            db.execute(f"INSERT OR IGNORE INTO ended {played}", values)
            return db.execute(f"DELETE FROM {chosen}", values).rowcount

    def _keep_bests(self, db: sqlite3.Connection, game: str, standing: Standing) -> None:
        for key, title, points, text in standing.scores:
            db.execute(
                f"INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?, ?) {_OR_IF_BETTER}",
                (self.player, game, key, _storable(title), points, text, time.time()),
            )

    def _one(self, query: str, **values: str) -> Stored | None:
        return next((Stored(*row) for row in self._all(f"{query} LIMIT 1", **values)), None)

    def _all(self, query: str, **values: str) -> list[Any]:
        with self.store.reading() as db:
            return db.execute(query, self._named(values)).fetchall()

    def _named(self, values: Mapping[str, object]) -> dict[str, object]:
        return {"player": self.player, **values}


def _merge_run(db: sqlite3.Connection, theirs: dict[str, Any]) -> None:
    """Of two copies of a run, the one that has come further stays.

    So does the other if it is finished, since a campaign's next level may begin from that win.
    """
    into = f"INTO runs ({', '.join(_ROW)}) VALUES (:{', :'.join(_ROW)})"
    query = f"SELECT {', '.join(_ROW)} FROM runs WHERE player = :player AND id = :id"
    ours = [dict(zip(_ROW, row, strict=True)) for row in db.execute(query, theirs)]
    # Resuming a run makes it look later, so the number of moves counts first.
    *behind, ahead = sorted([theirs, *ours], key=itemgetter("revision", "updated"))
    if ahead is theirs:
        db.execute(f"INSERT OR REPLACE {into}", theirs)
    for run in behind:
        if run["finished"] and run["saved"] != ahead["saved"]:
            own_id = hashlib.sha256(f"{run['id']} {run['saved']}".encode()).hexdigest()[:16]
            db.execute(f"INSERT OR IGNORE {into}", run | {"id": own_id})


def prune(store: Store) -> None:
    """Delete the runs that were opened long ago and never played, and nothing else."""
    with store.writing() as db:
        limit = time.time() - UNPLAYED_SECONDS
        db.execute("DELETE FROM runs WHERE revision = 0 AND updated < ?", (limit,))


def _storable(text: str) -> str:
    """A level's name may hold half of a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()
