"""Runs of one game: begun or resumed, moved exactly once, and saved before they are shown."""

from __future__ import annotations

import hashlib
import json
import secrets
import threading
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import BaseModel

from gridproof.campaign.shelf import Shelf, Watched
from gridproof.contracts.game import Game
from gridproof.contracts.playable import (
    DAILY,
    Playable,
    Report,
    Score,
    Stage,
    Standing,
    Start,
    level_key,
)
from gridproof.core.constants import MAX_SEED
from gridproof.core.documents import Document, dump_json
from gridproof.core.errors import counted, located
from gridproof.play.errors import NotFoundError, StaleError
from gridproof.play.saves import Saves, Stored, prune

_RUNS_IN_MEMORY = 512


def todays_seed() -> int:
    """The date on this machine's clock as a number, such as 20261225."""
    return int(date.today().strftime("%Y%m%d"))


class Wish(NamedTuple):
    """A request for a run. `wishes.py` describes the fields."""

    mode: str
    seed: int | None
    options: BaseModel
    level: Document | None
    source: Document
    fresh: bool
    revisit: bool
    solution: Sequence[Any] | None
    stage: Stage | None = None


class Begun(NamedTuple):
    """A run before its first move, which is nobody's yet."""

    seed: int
    run: Any


class Runs:
    """A run is given as a snapshot, which `schemas.Snapshot` describes."""

    def __init__(self, game: Game, opened: Watched | None = None) -> None:
        self.game, self.name = game, game.name
        self.playable: Playable[Any] = game.playable()
        self.shelf = Shelf(game, opened)
        self.carries_over = bool(self.playable.campaigning.adventure.model_fields)
        self._loaded: dict[str, tuple[str, Any]] = {}
        self._lock = threading.Lock()
        self._digest = lru_cache(_RUNS_IN_MEMORY)(game.source.digest)

    def slot(self, wish: Wish) -> str:
        """The lobbies name no seed, so only a link without one needs a mark to keep it apart."""
        if "campaign" in wish.source:
            return _slot(["campaign", wish.source["level"]])
        marks = ["link"] * ("link" in wish.source and wish.seed is None)
        marks += ["draft"] * ("draft" in wish.source)
        return _slot([wish.mode, wish.seed, self._chosen(wish), wish.level, *marks])

    def last_win(self, saves: Saves, level_ids: Sequence[str]) -> Any:
        """The latest run that won the first of these levels to have one, or None."""
        won = {best.key for best in saves.bests(self.name)}
        for level in (one for one in level_ids if level_key(one) in won):
            for stored in saves.finished(self.name, _slot(["campaign", level])):
                if self.playable.stars(run := self._load(saves, stored)):
                    return run
        return None

    def resume(self, saves: Saves, wish: Wish) -> Document | None:
        """Of the runs that were asked for in this way, one in play comes before any other."""
        if wish.fresh:
            return None
        slot = self.slot(wish)
        stored = saves.in_play(self.name, slot)
        if stored is None and wish.revisit:
            stored = self._result(saves, slot)
        # What a level begins with may have changed since it was opened and left.
        if stored is None and not (wish.stage and self.carries_over):
            stored = saves.unplayed(self.name, slot)
        if stored is None:
            return None
        stored = stored._replace(source=dump_json(json.loads(stored.source) | wish.source))
        saves.reopen(stored)
        return self._snapshot(stored, self._load(saves, stored))

    def begin(self, wish: Wish, report: Report) -> Begun:
        """This is the slow part. It touches no saves, so that players may share its result."""
        seed = secrets.randbelow(MAX_SEED + 1) if wish.seed is None else wish.seed
        start = Start(wish.mode, seed, wish.options, wish.level, report, wish.solution, wish.stage)
        return Begun(seed, self.playable.begin(start))

    def add(self, saves: Saves, wish: Wish, begun: Begun) -> Document:
        """Give the player a run, unless a rival request has done so meanwhile."""
        if resumed := self.resume(saves, wish):
            return resumed
        prune(saves.store)
        origin = dump_json({"mode": wish.mode, "options": self._chosen(wish), "seed": begun.seed})
        may_recur = wish.mode == DAILY or "link" in wish.source
        is_replay = may_recur and saves.has_played(self.name, origin)
        run = self.playable.helped(begun.run) if is_replay else self._knowing(saves, begun.run)
        source = dump_json(wish.source | ({"replay": True} if self.playable.is_helped(run) else {}))
        saved = dump_json(self.playable.save(run))
        stored = Stored(secrets.token_hex(8), self.name, self.slot(wish), origin, source, 0, saved)
        saves.add(stored, self._standing(stored, run))
        self._remember(stored, run)
        return self._snapshot(stored, run)

    def show(self, saves: Saves, run_id: str) -> Document:
        stored = self._find(saves, run_id)
        self.shelf.find(json.loads(stored.source).get("campaign", ""))
        return self._snapshot(stored, self._load(saves, stored))

    def move(self, saves: Saves, run_id: str, revision: int, move: object) -> Document:
        stored = self._at(saves, run_id, revision)
        run, events = self.playable.play(self._load(saves, stored), move)
        return self._advance(saves, stored._replace(hint=None), run) | {"events": events}

    def hint(self, saves: Saves, run_id: str, revision: int) -> Document:
        """Until the next move, asking again gives the same hint and costs nothing."""
        stored = self._at(saves, run_id, revision)
        if stored.hint is not None:
            return self._snapshot(stored, self._load(saves, stored))
        source = json.loads(stored.source)
        if (place := self.shelf.place(source)) and place["hints_left"]:
            told = stored._replace(source=dump_json(source | {"hints": len(place["hints"]) + 1}))
            return self._advance(saves, told, self.playable.helped(self._load(saves, stored)))
        run, advice = self.playable.hint(self._load(saves, stored))
        return self._advance(saves, stored._replace(hint=dump_json(advice)), run)

    def end(self, saves: Saves, run_id: str, revision: int) -> None:
        if not saves.end(self._find(saves, run_id).id, revision):
            raise StaleError(self.show(saves, run_id))

    def note_help(self, saves: Saves, level: object) -> None:
        saves.note_help(self.name, self._board(level))

    def _board(self, level: object) -> str:
        """The same for a level that is renamed, turned or reached in another mode."""
        return f"{self._digest(level):016x}"

    def _knowing(self, saves: Saves, run: Any) -> Any:
        """The run, with any help counted that the player has had on its level elsewhere."""
        if self.playable.is_helped(run):
            return run
        is_known = saves.was_helped(self.name, self._board(self.playable.level(run)))
        return self.playable.helped(run) if is_known else run

    def _chosen(self, wish: Wish) -> Document:
        """The builder and the options that are not the default, in an order that never varies."""
        option, modes = self.playable.builder
        chosen = wish.options.model_dump(mode="json", exclude_defaults=True, exclude={option})
        if wish.mode in modes:
            chosen[option] = getattr(wish.options, option)
        return dict(sorted(chosen.items()))

    def _result(self, saves: Saves, slot: str) -> Stored | None:
        """The finished run whose score is the one that was kept, or else the latest."""
        finished = saves.finished(self.name, slot)
        if len(finished) > 1:
            kept = {(best.key, best.points) for best in saves.bests(self.name)}
            for stored in finished:
                scores = self._standing(stored, self._load(saves, stored)).scores
                if any((score.key, score.points) in kept for score in scores):
                    return stored
        return next(iter(finished), None)

    def _advance(self, saves: Saves, stored: Stored, run: Any) -> Document:
        """No lock is held while the game thinks: of two rival requests, the first to save wins."""
        saved = dump_json(self.playable.save(run))
        stored = stored._replace(revision=stored.revision + 1, saved=saved)
        if not saves.advance(stored, self._standing(stored, run)):
            raise StaleError(self.show(saves, stored.id))
        if self.playable.is_helped(run):
            self.note_help(saves, self.playable.level(run))
        self._remember(stored, run)
        return self._snapshot(stored, run)

    def _standing(self, stored: Stored, run: object) -> Standing:
        """A link's scores are kept apart from the player's own, which they must not move on."""
        standing, source = self.playable.standing(run), json.loads(stored.source)
        if "campaign" in source:
            found, stars = self.shelf.locate(source), self.playable.stars(run)
            title = f"{found[0].table.title}: {found[1].title}" if found else standing.title
            score = Score(level_key(source["level"]), title, stars, counted(stars, "star"))
            return Standing(title, standing.finished, [score] if stars else [])
        if "link" not in source:
            return standing
        scores = [
            score._replace(key=f"link-{score.key}", title=f"{score.title}, from a link")
            for score in standing.scores
        ]
        return standing._replace(scores=scores)

    def _at(self, saves: Saves, run_id: str, revision: int) -> Stored:
        stored = self._find(saves, run_id)
        if stored.revision != revision:
            raise StaleError(self.show(saves, run_id))
        return stored

    def _find(self, saves: Saves, run_id: str) -> Stored:
        stored = saves.find(self.name, run_id)
        if stored is None:
            raise NotFoundError("no such game is among your saves; it may have been ended")
        return stored

    def _load(self, saves: Saves, stored: Stored) -> Any:
        saved, run = self._loaded.get(stored.id, (None, None))
        if saved != stored.saved:
            with located("the saved game"):
                run = self.playable.load(self.playable.upgrade_save(json.loads(stored.saved)))
            self._remember(stored, run)
        return self._knowing(saves, run)

    def _remember(self, stored: Stored, run: object) -> None:
        """Loading may replay every move so far, so the runs in play are kept as objects."""
        with self._lock:
            self._loaded.pop(stored.id, None)
            self._loaded[stored.id] = (stored.saved, run)
            if len(self._loaded) > _RUNS_IN_MEMORY:
                del self._loaded[next(iter(self._loaded))]

    def _snapshot(self, stored: Stored, run: object) -> Document:
        standing, source = self._standing(stored, run), json.loads(stored.source)
        place = self.shelf.place(source)
        return {
            "id": stored.id,
            "revision": stored.revision,
            "origin": json.loads(stored.origin),
            "source": source,
            "place": place,
            "title": standing.title,
            "finished": standing.finished,
            "view": self.playable.view_in(run, place) if place else self.playable.view(run),
            "hint": stored.hint and json.loads(stored.hint),
        }


def _slot(asked: list[object]) -> str:
    return hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:32]
