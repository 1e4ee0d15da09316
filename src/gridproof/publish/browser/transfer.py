"""A site's saves as bytes, and as the file that a player takes to another device."""

import base64
import sqlite3
from typing import Any

from pydantic import Json, TypeAdapter, ValidationError

from gridproof.campaign.read import Campaign
from gridproof.contracts.playable import Strict, level_key
from gridproof.core.documents import Document, parse_json
from gridproof.core.errors import GridproofError, LevelError, quoted
from gridproof.core.files import text_of
from gridproof.play import schemas
from gridproof.play.errors import StorageError
from gridproof.play.requests import Caller, Request, one_step
from gridproof.play.store import Store

FORMAT = "gridproof-saves/1"
_LISTED = {
    "SELECT origin, source, revision, title, updated, id FROM runs": tuple[
        Json[schemas.Origin], Json[schemas.Source], int, str, float, str
    ],
    "SELECT key, title, points, text FROM bests": tuple[str, str, int, str],
}
"""What the first screens read. One bad row of these would keep them from opening for good."""


class MemoryStore(Store):
    def __init__(self, file: bytes) -> None:
        db = sqlite3.connect(":memory:", isolation_level=None)
        if file:
            db.deserialize(file)
        super().__init__(db, "the file", "update the game")
        self._changes = db.total_changes

    def file(self) -> bytes:
        return self._db.serialize()

    def file_if_changed(self) -> bytes | None:
        before, self._changes = self._changes, self._db.total_changes
        return None if before == self._changes else self.file()


class Kept(Strict):
    browser: dict[str, str]
    """What the pages keep by themselves: preferences, and the levels of an editor."""


class Carried(Strict):
    data: str
    """A downloaded file's bytes, in Base64."""


def transfer_requests(store: MemoryStore, campaign: Campaign | None) -> list[Request]:
    def download(caller: Caller) -> Document:
        database = base64.b64encode(store.file()).decode()
        return {"format": FORMAT, "browser": caller.body.browser, "database": database}

    def load(caller: Caller) -> Document:
        """Add a file's saves to those that are here."""
        browser, other = _read(base64.b64decode(caller.body.data))
        if campaign and not _has_progress(other, campaign):
            raise LevelError("those saves hold no progress in this game; they may be of another")
        return {"runs": caller.saves.merge(other), "browser": browser}

    return [
        one_step("/api/saves/download", download, dict[str, Any], Kept),
        one_step("/api/saves/load", load, dict[str, Any], Carried),
    ]


def _has_progress(store: Store, campaign: Campaign) -> bool:
    begun = "SELECT json_extract(source, '$.level') FROM runs"
    with store.reading() as db:
        found = {name for (name,) in db.execute(f"SELECT key FROM bests UNION {begun}")}
    return any(stop.id in found or level_key(stop.id) in found for stop in campaign.stops)


def _read(data: bytes) -> tuple[dict[str, str], Store]:
    try:
        file = parse_json(text_of(data))
        found = file["format"]
    except (GridproofError, ValueError, LookupError, TypeError):
        found = ""
    if not str(found).startswith(FORMAT[:-1]):
        raise LevelError("that is not a file of saves, or it is cut short")
    if found != FORMAT:
        raise LevelError(f"those saves, {quoted(found)}, need a newer version of this game")
    try:
        store = MemoryStore(base64.b64decode(file["database"], validate=True) or b"empty")
        with store.reading() as db:
            (health,) = db.execute("PRAGMA quick_check").fetchone()
            for query, row in _LISTED.items():
                TypeAdapter(list[row]).validate_python(db.execute(query).fetchall())  # type: ignore[valid-type]
        if health == "ok":
            TypeAdapter(dict[str, Json[Any]]).validate_python(file["browser"])
            return file["browser"], store
    except (StorageError, ValidationError, ValueError, LookupError, TypeError):
        pass
    raise LevelError("those saves are damaged, or come from a newer version of this game")
