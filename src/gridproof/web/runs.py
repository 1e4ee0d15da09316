"""Runs of one game: begun or resumed, moved exactly once, and saved before they are shown."""

from __future__ import annotations

import hashlib
import json
import secrets
import threading
from collections.abc import Callable
from datetime import date
from typing import Any

from pydantic import BaseModel

from gridproof.core.constants import MAX_SEED
from gridproof.core.contracts.game import Game
from gridproof.core.contracts.playable import DAILY, IMPORTED, Playable, Start
from gridproof.core.documents import Document, dump_json
from gridproof.core.errors import SettingsError, located
from gridproof.web.errors import NotFoundError, StaleError
from gridproof.web.store import Store, Stored

_RUNS_IN_MEMORY = 32


def todays_seed() -> int:
    """The date on the server's clock as a number, such as 20261225."""
    return int(date.today().strftime("%Y%m%d"))


class Runs:
    """Every method answers with a snapshot: a run's id, revision, origin, title and view."""

    def __init__(self, game: Game, store: Store) -> None:
        self.game, self.name, self.store = game, game.name, store
        self.playable: Playable[Any] = game.part("playable")
        self._loaded: dict[str, tuple[int, Any]] = {}
        self._lock = threading.Lock()
        self.working = ""
        """The latest word from a run that is being begun."""

    def open(
        self, mode: str, seed: int | None, options: BaseModel, level: Document | None, fresh: bool
    ) -> Document:
        """Resume the run that was last asked for in this way, or else begin one."""
        if (mode == IMPORTED) != (level is not None):
            raise SettingsError(f"the mode {IMPORTED} goes with a level, a file or a corpus row")
        if mode == DAILY and seed is None:
            seed = todays_seed()
        chosen = options.model_dump(mode="json", exclude_defaults=True)
        asked = json.dumps([mode, seed, chosen, level], sort_keys=True)
        slot = hashlib.sha256(asked.encode()).hexdigest()[:32]
        if not fresh and (stored := self.store.resumable(self.name, slot)):
            return self._snapshot(stored, self._load(stored))
        if seed is None:
            seed = secrets.randbelow(MAX_SEED + 1)
        try:
            run = self.playable.begin(Start(mode, seed, options, level, self._report))
        finally:
            self._report("")
        origin = dump_json({"mode": mode, "seed": seed, "options": chosen})
        saved = dump_json(self.playable.save(run))
        stored = Stored(secrets.token_hex(8), self.name, slot, origin, 0, saved)
        self.store.add(stored, self.playable.standing(run))
        self._remember(stored, run)
        return self._snapshot(stored, run)

    def show(self, run_id: str) -> Document:
        stored = self._find(run_id)
        return self._snapshot(stored, self._load(stored))

    def move(self, run_id: str, revision: int, move: object) -> Document:
        return self._change(run_id, revision, "events", lambda run: self.playable.play(run, move))

    def hint(self, run_id: str, revision: int) -> Document:
        return self._change(run_id, revision, "hint", self.playable.hint)

    def _report(self, sentence: str) -> None:
        self.working = sentence

    def _change(
        self, run_id: str, revision: int, key: str, step: Callable[[Any], tuple[Any, object]]
    ) -> Document:
        """No lock is held while the game thinks: of two rival requests, the first to save wins."""
        stored = self._find(run_id)
        if stored.revision != revision:
            raise StaleError(self.show(run_id))
        run, told = step(self._load(stored))
        stored = stored._replace(revision=revision + 1, saved=dump_json(self.playable.save(run)))
        if not self.store.advance(stored, self.playable.standing(run)):
            raise StaleError(self.show(run_id))
        self._remember(stored, run)
        return self._snapshot(stored, run) | {key: told}

    def _find(self, run_id: str) -> Stored:
        stored = self.store.find(self.name, run_id)
        if stored is None:
            raise NotFoundError("no such game is saved on this computer")
        return stored

    def _load(self, stored: Stored) -> Any:
        revision, run = self._loaded.get(stored.id, (None, None))
        if revision != stored.revision:
            with located("the saved game"):
                run = self.playable.load(json.loads(stored.saved))
            self._remember(stored, run)
        return run

    def _remember(self, stored: Stored, run: object) -> None:
        """Loading may replay every move so far, so the runs in play are kept as objects."""
        with self._lock:
            self._loaded.pop(stored.id, None)
            self._loaded[stored.id] = (stored.revision, run)
            if len(self._loaded) > _RUNS_IN_MEMORY:
                del self._loaded[next(iter(self._loaded))]

    def _snapshot(self, stored: Stored, run: object) -> Document:
        standing = self.playable.standing(run)
        return {
            "id": stored.id,
            "revision": stored.revision,
            "origin": json.loads(stored.origin),
            "title": standing.title,
            "finished": standing.finished,
            "view": self.playable.view(run),
        }
