"""The browser's saves file of an earlier schema, in today's.

A saved run inside it has a version of its own, and its game brings it up to date when it is opened.
"""

from __future__ import annotations

import hashlib
import json
import sqlite3

from gridproof.contracts.playable import IMPORTED, level_key
from gridproof.core.documents import Document, dump_json
from gridproof.games import GAMES, game_named

_TO_SCHEMA_2 = (
    "ALTER TABLE runs ADD COLUMN player TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE runs ADD COLUMN source TEXT NOT NULL DEFAULT '{}'",
    "DROP INDEX runs_by_slot",
    "CREATE INDEX runs_by_slot ON runs (player, game, slot)",
    "CREATE INDEX runs_unplayed ON runs (updated) WHERE revision = 0",
    "ALTER TABLE bests RENAME TO old_bests",
    """CREATE TABLE bests (
        player TEXT NOT NULL, game TEXT NOT NULL, key TEXT NOT NULL, title TEXT NOT NULL,
        points INTEGER NOT NULL, text TEXT NOT NULL, updated REAL NOT NULL,
        PRIMARY KEY (player, game, key))""",
    "INSERT INTO bests SELECT '', * FROM old_bests",
    "DROP TABLE old_bests",
    """CREATE TABLE ended (
        player TEXT NOT NULL, game TEXT NOT NULL, origin TEXT NOT NULL,
        PRIMARY KEY (player, game, origin)) WITHOUT ROWID""",
    "CREATE TABLE secrets (digest TEXT PRIMARY KEY, player TEXT NOT NULL, kind TEXT NOT NULL)",
    "CREATE TABLE store (name TEXT NOT NULL)",
    "INSERT INTO store VALUES (lower(hex(randomblob(4))))",
)
_TO_SCHEMA_3 = (
    "ALTER TABLE runs ADD COLUMN hint TEXT",
    """CREATE TABLE helped (
        player TEXT NOT NULL, game TEXT NOT NULL, board TEXT NOT NULL,
        PRIMARY KEY (player, game, board)) WITHOUT ROWID""",
)


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """Rewrite the tables within the caller's transaction."""
    if version < 2:
        for statement in _TO_SCHEMA_2:
            db.execute(statement)
    if version < 3:
        for statement in _TO_SCHEMA_3:
            db.execute(statement)
        db.create_function("named_origin", 2, _named_origin)
        db.create_function("named_slot", 3, _named_slot)
        db.execute("UPDATE runs SET slot = named_slot(game, origin, slot)")
        for table in ("runs", "ended"):
            db.execute(f"UPDATE OR REPLACE {table} SET origin = named_origin(game, origin)")
    if version < 4:
        for (game,) in db.execute("SELECT game FROM runs UNION SELECT game FROM bests").fetchall():
            if game in GAMES:
                _name_levels(db, game)


def _name_levels(db: sqlite3.Connection, game: str) -> None:
    """From schema 4 on, a campaign's runs and stars name a level by its id, not by its number."""
    playable = game_named(game).playable()
    runs = db.execute("SELECT id, origin, source FROM runs WHERE game = ?", (game,)).fetchall()
    for run_id, origin, source in runs:
        if (asked := json.loads(origin))["mode"] in playable.old_modes:
            found = playable.upgrade_mode(asked["mode"], asked["options"].get("number", 1))
            origin = dump_json({"mode": IMPORTED, "options": {}, "seed": asked["seed"]})
            slot, source = _digest(["campaign", found["level"]]), json.loads(source) | found
            db.execute(
                "UPDATE runs SET slot = ?, origin = ?, source = ? WHERE id = ?",
                (slot, origin, dump_json(source), run_id),
            )
    for (key,) in db.execute("SELECT DISTINCT key FROM bests WHERE game = ?", (game,)).fetchall():
        mode, _, number = key.rpartition("-")
        if mode in playable.old_modes:
            new = level_key(playable.upgrade_mode(mode, int(number))["level"])
            db.execute("UPDATE bests SET key = ? WHERE game = ? AND key = ?", (new, game, key))


def _named_origin(game: str, origin: str) -> str:
    """From schema 3 on, an origin always names its builder, and has its keys in order."""
    asked = json.loads(origin)
    named = asked | {"options": _options(game, asked)}
    return json.dumps(named, separators=(",", ":"), sort_keys=True)


def _named_slot(game: str, origin: str, slot: str) -> str:
    """A slot is a digest of the request, which gave the seed or not, and was a link or not."""
    asked = json.loads(origin)
    for seed, mark in ((asked["seed"], []), (None, []), (None, ["link"])):
        old, new = (
            _digest([asked["mode"], seed, options, None, *mark])
            for options in (asked["options"], _options(game, asked))
        )
        if old == slot:
            return new
    return slot


def _options(game: str, asked: Document) -> Document:
    options: Document = asked["options"]
    if game not in GAMES:
        return options
    return game_named(game).playable().upgrade_options(asked["mode"], options)


def _digest(request: list[object]) -> str:
    return hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()[:32]
