"""Runs of one game: begun or resumed, moved exactly once, and saved before they are shown."""

from __future__ import annotations

import hashlib
import json
import secrets
import threading
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple

from pydantic import BaseModel

from gridproof.contracts.game import Game
from gridproof.contracts.playable import DAILY, IMPORTED, Playable, Standing, Start
from gridproof.core.constants import MAX_SEED
from gridproof.core.documents import Document, dump_json
from gridproof.core.errors import SettingsError, located
from gridproof.web.errors import NotFoundError, StaleError
from gridproof.web.saves import Saves, Stored, prune

_RUNS_IN_MEMORY = 512


def todays_seed() -> int:
    """The date on the server's clock as a number, such as 20261225."""
    return int(date.today().strftime("%Y%m%d"))


class Wish(NamedTuple):
    """A request for a run. `routes.py` describes the fields."""

    mode: str
    seed: int | None
    options: BaseModel
    level: Document | None
    source: Document
    fresh: bool
    revisit: bool
    solution: Sequence[Any] | None


class Runs:
    """A run is given as a snapshot: its id, revision, origin, source, title and view."""

    def __init__(self, game: Game) -> None:
        self.game, self.name = game, game.name
        self.playable: Playable[Any] = game.playable()
        self._loaded: dict[str, tuple[int, Any]] = {}
        self._lock = threading.Lock()
        self.working: dict[str, str] = {}
        """By player, the latest word from a run that is being begun."""

    def open(self, saves: Saves, wish: Wish) -> Document:
        """Resume the run that was last asked for in this way, or else begin one."""
        if (wish.mode == IMPORTED) != (wish.level is not None):
            raise SettingsError(f"the mode {IMPORTED} goes with a level, a file or a corpus row")
        if wish.mode == DAILY and wish.seed is None:
            wish = wish._replace(seed=todays_seed())
        slot = _slot(wish, self._chosen(wish))
        stored = saves.finished(self.name, slot) if wish.revisit else None
        stored = None if wish.fresh else stored or saves.resumable(self.name, slot)
        if stored is None:
            return self._begin(saves, wish, slot)
        stored = stored._replace(source=dump_json(json.loads(stored.source) | wish.source))
        saves.reopen(stored)
        return self._snapshot(stored, self._load(stored))

    def show(self, saves: Saves, run_id: str) -> Document:
        stored = self._find(saves, run_id)
        return self._snapshot(stored, self._load(stored))

    def move(self, saves: Saves, run_id: str, revision: int, move: object) -> Document:
        play = self.playable.play
        return self._change(saves, run_id, revision, "events", lambda run: play(run, move))

    def hint(self, saves: Saves, run_id: str, revision: int) -> Document:
        return self._change(saves, run_id, revision, "hint", self.playable.hint)

    def end(self, saves: Saves, run_id: str) -> None:
        saves.end(self._find(saves, run_id).id)

    def _begin(self, saves: Saves, wish: Wish, slot: str) -> Document:
        def report(sentence: str) -> None:
            self.working[saves.player] = sentence

        prune(saves.store)
        saves.check_room()
        seed = secrets.randbelow(MAX_SEED + 1) if wish.seed is None else wish.seed
        origin = dump_json({"mode": wish.mode, "options": self._chosen(wish), "seed": seed})
        may_recur = wish.mode == DAILY or "link" in wish.source
        is_replay = may_recur and saves.has_played(self.name, origin)
        start = Start(wish.mode, seed, wish.options, wish.level, report, is_replay, wish.solution)
        try:
            run = self.playable.begin(start)
        finally:
            self.working.pop(saves.player, None)
        source = dump_json(wish.source | ({"replay": True} if is_replay else {}))
        saved = dump_json(self.playable.save(run))
        stored = Stored(secrets.token_hex(8), self.name, slot, origin, source, 0, saved)
        saves.add(stored, self._standing(stored, run))
        self._remember(stored, run)
        return self._snapshot(stored, run)

    def _chosen(self, wish: Wish) -> Document:
        """The builder and the options that are not the default, in an order that never varies."""
        option, modes = self.playable.builder
        chosen = wish.options.model_dump(mode="json", exclude_defaults=True, exclude={option})
        if wish.mode in modes:
            chosen[option] = getattr(wish.options, option)
        return dict(sorted(chosen.items()))

    def _change(
        self,
        saves: Saves,
        run_id: str,
        revision: int,
        key: str,
        step: Callable[[Any], tuple[Any, object]],
    ) -> Document:
        """No lock is held while the game thinks: of two rival requests, the first to save wins."""
        stored = self._find(saves, run_id)
        if stored.revision != revision:
            raise StaleError(self.show(saves, run_id))
        run, told = step(self._load(stored))
        stored = stored._replace(revision=revision + 1, saved=dump_json(self.playable.save(run)))
        if not saves.advance(stored, self._standing(stored, run)):
            raise StaleError(self.show(saves, run_id))
        self._remember(stored, run)
        return self._snapshot(stored, run) | {key: told}

    def _standing(self, stored: Stored, run: object) -> Standing:
        """A link's scores are kept apart from the player's own, which they must not move on."""
        standing = self.playable.standing(run)
        if "link" not in json.loads(stored.source):
            return standing
        scores = [
            score._replace(key=f"link-{score.key}", title=f"{score.title}, from a link")
            for score in standing.scores
        ]
        return standing._replace(scores=scores)

    def _find(self, saves: Saves, run_id: str) -> Stored:
        stored = saves.find(self.name, run_id)
        if stored is None:
            raise NotFoundError("no such game is among your saves; it may have been ended")
        return stored

    def _load(self, stored: Stored) -> Any:
        revision, run = self._loaded.get(stored.id, (None, None))
        if revision != stored.revision:
            with located("the saved game"):
                run = self.playable.load(self.playable.upgrade_save(json.loads(stored.saved)))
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
            "source": json.loads(stored.source),
            "title": standing.title,
            "finished": standing.finished,
            "view": self.playable.view(run),
        }


def _slot(wish: Wish, options: Document) -> str:
    """The lobbies name no seed, so only a link without one needs a mark to keep it apart."""
    mark = ["link"] if "link" in wish.source and wish.seed is None else []
    asked = json.dumps([wish.mode, wish.seed, options, wish.level, *mark], sort_keys=True)
    return hashlib.sha256(asked.encode()).hexdigest()[:32]
