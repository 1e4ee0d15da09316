"""The table of requests, answered without a server. `site/worker.js` calls it.

The page owns the saves, as the bytes of a SQLite file. A worker only holds a copy, and hands back
the new bytes with each reply that changed them. So it may be ended at any moment.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, TypeVar, cast

from pydantic import ValidationError

from gridproof.campaign.shelf import Watched
from gridproof.contracts.playable import Report
from gridproof.core.errors import GridproofError
from gridproof.games import game_named
from gridproof.play.errors import NotFoundError, Reply, as_json, malformed, reply_to
from gridproof.play.requests import Host, Lane, Request, game_requests, menu_request
from gridproof.play.runs import Runs
from gridproof.play.saves import Saves
from gridproof.publish.browser.transfer import MemoryStore, transfer_requests

T = TypeVar("T")
_PATH = re.compile(r"(/api/(\w+))(?:(/runs/)([^/]+))?(.*)")


class _Host(Host):
    report: Report

    @contextmanager
    def reporting(self, game: str, player: str) -> Iterator[Report]:
        yield self.report


class Site:
    """A game is loaded when it is first asked for. The site is its own `Caller`."""

    def __init__(
        self, games: Sequence[str], opened: Watched | None, report: Report = lambda sentence: None
    ) -> None:
        self._names, self._opened = games, opened
        self._host = _Host(games, has_editor=opened is None)
        self._host.report = report
        self._runs: dict[str, Runs] = {}
        self._tables: dict[str, list[Request]] = {}
        self._built: Any = None
        self.run_id = ""
        self.body: Any = None
        self.open(b"")

    def prepare(self, game: str, is_idle: bool) -> None:
        """Load a game's code. Its kernels, which a move may not need, wait for an idle moment."""
        if game in self._names:
            self.requests_of(game)
            if is_idle:
                import_module("gridproof.core.kernels.jit").entries()

    def open(self, file: Any) -> bool:
        """Take these saves, or none if `file` is empty. False if this release cannot read them."""
        try:
            self._store = MemoryStore(file if isinstance(file, bytes) else file.to_bytes())
        except GridproofError:
            return False
        self.saves = Saves(self._store)
        return True

    def answer(
        self, path: str, body: str | None = None, is_again: bool = False
    ) -> tuple[int, str, bytes | None]:
        """The status, the JSON, and the saves if they have changed.

        A request is made again if the saves moved on meanwhile. It then keeps the board it built.
        """
        self._built = self._built if is_again else None
        try:
            reply = self._answer(path, body)
        except GridproofError as error:
            reply = reply_to(error)
        return reply.status, as_json(reply.body), self._store.file_if_changed()

    def requests_of(self, name: str) -> list[Request]:
        """Those whose path begins with `/api/NAME`."""
        if name == "menu":
            return [menu_request([*map(self._runs_of, self._names)], self._host)]
        if name == "saves":
            return transfer_requests(self._store, self._opened.last if self._opened else None)
        if name not in self._tables and name in self._names:
            self._tables[name] = game_requests(self._runs_of(name), self._host)
        return self._tables.get(name, [])

    async def work(self, lane: Lane, job: Callable[[], T], key: str | None = None) -> T:
        if lane != "building":
            return job()
        if self._built is None:
            self._built = job()
        return cast(T, self._built)

    def has_left(self) -> bool:
        """A page that no longer wants an answer ends the worker."""
        return False

    def _runs_of(self, game: str) -> Runs:
        if game not in self._runs:
            self._runs[game] = Runs(game_named(game), self._opened)
        return self._runs[game]

    def _answer(self, path: str, body: str | None) -> Reply:
        found = _PATH.fullmatch(path)
        head, name, runs, self.run_id, rest = found.groups("") if found else [""] * 5
        pattern = head + (runs and "/runs/{run_id}") + rest
        asked = next((one for one in self.requests_of(name) if one.path == pattern), None)
        if asked is None or (asked.body is None) != (body is None):
            raise NotFoundError("there is no such request")
        try:
            self.body = asked.body and asked.body.model_validate(json.loads(str(body)))
        except ValidationError as error:
            problem = error.errors()[0]
            return malformed({**problem, "loc": ("body", *problem["loc"])})
        # Nothing here ever waits, so the answer comes at the first step.
        try:
            next(asked.answer(self).__await__())
        except StopIteration as done:
            reply = Reply(done.value)
        return reply
