"""The one table of requests. The server mounts it, and a published site's worker looks it up."""

import json
from collections import Counter
from collections.abc import Awaitable, Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from pydantic import BaseModel

from gridproof.contracts.playable import Report, Route, Upload, daily_key
from gridproof.core.documents import Document
from gridproof.play import schemas
from gridproof.play.runs import Runs, todays_seed
from gridproof.play.saves import Saves
from gridproof.play.uploads import uploaded_level
from gridproof.play.wishes import Corpus, request_models, wish_of

T = TypeVar("T")
Lane = Literal["moves", "quick", "building", "long"]
"""Kinds of work, none of which should wait behind another. Only `moves` needs no solver."""


class Caller(Protocol):
    """One request, and the way in which its server or its worker gets work done."""

    saves: Saves
    run_id: str
    body: Any

    async def work(self, lane: Lane, job: Callable[[], T], key: str | None = None) -> T:
        """Whoever asks for work with the same key may be given the same result."""

    def has_left(self) -> bool: ...


class Request(NamedTuple):
    path: str
    """It may hold `{run_id}`."""
    answer: Callable[[Caller], Awaitable[Document]]
    answer_model: Any
    body: type[BaseModel] | None = None
    """With one, it is a POST."""
    lane: Lane = "moves"
    """That of its slowest work."""


@dataclass
class Host:
    """What the pages are told of whatever answers them."""

    ready: Container[str]
    """The games whose kernels are loaded."""
    corpus: Corpus | None = None
    has_visitors: bool = False
    has_editor: bool = True

    def __post_init__(self) -> None:
        self.working: dict[tuple[str, str], str] = {}

    @contextmanager
    def reporting(self, game: str, player: str) -> Iterator[Report]:
        try:
            yield partial(self.working.__setitem__, (game, player))
        finally:
            self.working.pop((game, player), None)


def menu_request(games: Sequence[Runs], host: Host) -> Request:
    def menu(caller: Caller) -> Document:
        """The games, with the player's progress in each."""
        return {
            "games": [_progress(runs, caller.saves, host) for runs in games],
            "corpus": host.corpus and host.corpus.name,
            "visitors": host.has_visitors,
        }

    return one_step("/api/menu", menu, schemas.Menu)


def game_requests(runs: Runs, host: Host) -> list[Request]:
    """They are written once, and each game gets them with its own models."""
    start_model, move_model = request_models(runs)

    def progress(caller: Caller) -> Document:
        """Unfinished runs, best scores and today's puzzle."""
        return _progress(runs, caller.saves, host)

    def list_campaigns(caller: Caller) -> Document:
        """The campaign that was given to `play`, or else the game's own, with the stars won."""
        points = {best.key: best.points for best in caller.saves.bests(runs.name)}
        return {"campaigns": runs.shelf.listings(points)}

    async def open_run(caller: Caller) -> Document:
        """Begin a run, or resume the unfinished one that was asked for in the same way."""
        saves, start = caller.saves, caller.body
        read = partial(wish_of, runs, saves, start, host.corpus)
        wish = await caller.work("quick" if start.file or start.level else "moves", read)
        if resumed := await caller.work("moves", partial(runs.resume, saves, wish)):
            return resumed
        await caller.work("moves", saves.check_room)
        key = None if wish.seed is None or wish.level else runs.slot(wish)
        with host.reporting(runs.name, saves.player) as report:
            begun = await caller.work("building", partial(runs.begin, wish, report), key)
        return await caller.work("moves", partial(runs.add, saves, wish, begun))

    def show_run(caller: Caller) -> Document:
        """A run as it now is."""
        return runs.show(caller.saves, caller.run_id)

    def move(caller: Caller) -> Document:
        """Make a move, if the run is still at this revision. It is saved before the answer."""
        return runs.move(caller.saves, caller.run_id, caller.body.revision, caller.body.move)

    def hint(caller: Caller) -> Document:
        """Ask for advice. It makes a new revision, unless the run holds a hint already."""
        return runs.hint(caller.saves, caller.run_id, caller.body.revision)

    def end(caller: Caller) -> Document:
        """End a run for good, if it is still at this revision. Its scores stay."""
        runs.end(caller.saves, caller.run_id, caller.body.revision)
        return {}

    def helped(caller: Caller) -> Document:
        """Note that the player has been shown how to win a level, as in an editor."""
        runs.note_help(caller.saves, runs.game.rules.read(caller.body.level).level)
        return {}

    editing = runs.playable.editor_routes() if host.has_editor else ()
    table = [
        one_step("/progress", progress, schemas.Progress),
        one_step("/campaigns", list_campaigns, dict[str, Any]),
        Request("/runs", open_run, schemas.Snapshot, start_model, "building"),
        one_step("/runs/{run_id}", show_run, schemas.Snapshot),
        one_step("/runs/{run_id}/moves", move, schemas.Moved, move_model),
        one_step("/runs/{run_id}/hint", hint, schemas.Hinted, schemas.AtRevision, "quick"),
        one_step("/runs/{run_id}/end", end, schemas.Done, schemas.AtRevision),
        one_step("/helped", helped, schemas.Done, schemas.Helped),
        *(_own_request(route, runs, host) for route in (*runs.playable.routes, *editing)),
    ]
    return [one._replace(path=f"/api/{runs.name}{one.path}") for one in table]


def one_step(
    path: str,
    step: Callable[[Caller], Document],
    answer_model: Any,
    body: type[BaseModel] | None = None,
    lane: Lane = "moves",
) -> Request:
    """A request whose work is all in one lane."""

    async def answer(caller: Caller) -> Document:
        return await caller.work(lane, partial(step, caller))

    answer.__name__, answer.__doc__ = step.__name__, step.__doc__
    return Request(path, answer, answer_model, body, lane)


def _own_request(route: Route, runs: Runs, host: Host) -> Request:
    def step(caller: Caller) -> Document:
        if (body := caller.body) is None:
            return route.answer()
        if route.is_long:
            with host.reporting(runs.name, caller.saves.player) as report:
                return route.answer(body, caller.has_left, report)
        return route.answer(uploaded_level(body, runs.game) if isinstance(body, Upload) else body)

    step.__name__, step.__doc__ = route.answer.__name__, route.answer.__doc__
    lane: Lane = "long" if route.is_long else "quick" if route.body else "moves"
    return one_step(route.path, step, route.answer_model, route.body, lane)


def _progress(runs: Runs, saves: Saves, host: Host) -> Document:
    bests, today = saves.bests(runs.name), todays_seed()
    midnight = datetime.combine(date.today() + timedelta(days=1), time())
    return {
        "game": runs.name,
        "about": runs.game.about,
        "ready": runs.name in host.ready,
        "working": host.working.get((runs.name, saves.player), ""),
        "options": list(runs.playable.options_model.model_fields),
        "daily_seed": today,
        "daily_done": any(best.key == daily_key(today) for best in bests),
        "daily_seconds": midnight.timestamp() - datetime.now().timestamp(),
        "unfinished": _unfinished(saves, runs.name),
        "bests": [best._asdict() for best in bests],
        "campaign": runs.shelf.opened,
    }


def _unfinished(saves: Saves, game: str) -> list[Document]:
    """Latest first. Those with one title are numbered in the order in which they were begun."""
    titles: Counter[str] = Counter()
    listed: list[Document] = []
    for run_id, revision, origin, source, title, updated in saves.unfinished(game):
        titles[title] += 1
        numbered = title + f" ({titles[title]})" * (titles[title] > 1)
        listed.append(
            {"id": run_id, "revision": revision, "title": numbered, "updated": updated}
            | {"origin": json.loads(origin), "source": json.loads(source)}
        )
    return sorted(listed, key=lambda run: -run["updated"])
