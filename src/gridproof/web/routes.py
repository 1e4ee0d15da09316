"""The runs API. It is written once, and mounted for each game with that game's own models."""

import json
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Request
from pydantic import Field, create_model

from gridproof.core.contracts.game import Game
from gridproof.core.contracts.playable import IMPORTED, Route, Strict, Upload, daily_key
from gridproof.core.documents import Document
from gridproof.core.errors import SettingsError
from gridproof.web import schemas
from gridproof.web.corpus import CorpusIndex, opened
from gridproof.web.errors import Json
from gridproof.web.runs import Runs, todays_seed
from gridproof.web.uploads import uploaded_level
from gridproof.web.work import WarmUp, heavy, while_wanted

RunId = Annotated[str, Path(max_length=64, pattern="^[0-9a-f]+$")]

_UNFINISHED_SHOWN = 20


def progress_of(runs: Runs, warm_up: WarmUp) -> Document:
    bests, today = runs.store.bests(runs.name), todays_seed()
    return {
        "game": runs.name,
        "about": runs.game.about,
        "ready": runs.name in warm_up.ready,
        "working": runs.working,
        "newest": dict(runs.playable.newest),
        "daily_seed": today,
        "daily_done": any(best.key == daily_key(today) for best in bests),
        "unfinished": [
            {"id": run_id, "origin": json.loads(origin), "title": title}
            for run_id, origin, title in runs.store.unfinished(runs.name, _UNFINISHED_SHOWN)
        ],
        "bests": [best._asdict() for best in bests],
    }


def game_routes(runs: Runs, warm_up: WarmUp, index: CorpusIndex | None) -> APIRouter:
    router = APIRouter(prefix=f"/api/{runs.name}", tags=[runs.name])
    start_model, move_model = _request_models(runs)

    @router.get("/progress", response_model=schemas.Progress)
    def progress() -> Json:
        """Unfinished runs, best scores and today's puzzle."""
        return Json(progress_of(runs, warm_up))

    @router.post("/runs", response_model=schemas.Snapshot)
    async def open_run(start: start_model) -> Json:  # type: ignore[valid-type]
        """Begin a run, or resume the unfinished one that was asked for in the same way."""
        return Json(await heavy(lambda: _open(runs, start, index)))

    @router.get("/runs/{run_id}", response_model=schemas.Snapshot)
    def show_run(run_id: RunId) -> Json:
        """A run as it now is."""
        return Json(runs.show(run_id))

    @router.post("/runs/{run_id}/moves", response_model=schemas.Moved)
    def move(run_id: RunId, body: move_model) -> Json:  # type: ignore[valid-type]
        """Make a move, if the run is still at this revision. It is saved before the answer."""
        asked: Any = body
        return Json(runs.move(run_id, asked.revision, asked.move))

    @router.post("/runs/{run_id}/hint", response_model=schemas.Hinted)
    async def hint(run_id: RunId, body: schemas.AtRevision) -> Json:
        """Ask for advice. Like a move, this makes a new revision."""
        return Json(await heavy(lambda: runs.hint(run_id, body.revision)))

    for route in runs.playable.routes:
        _add_own_route(router, route, runs.game)
    return router


def _add_own_route(router: APIRouter, route: Route, game: Game) -> None:
    def get() -> Json:
        return Json(route.answer())

    def answer(body: object) -> Document:
        return route.answer(uploaded_level(body, game) if isinstance(body, Upload) else body)

    async def post(body: route.body, request: Request) -> Json:  # type: ignore[name-defined]
        if route.is_long:
            return Json(await while_wanted(lambda stop: route.answer(body, stop), request.receive))
        return Json(await heavy(lambda: answer(body)))

    router.add_api_route(
        route.path,
        post if route.body else get,
        methods=["POST" if route.body else "GET"],
        name=route.answer.__name__,
        description=route.answer.__doc__,
        response_model=route.answer_model,
    )


def _request_models(runs: Runs) -> tuple[Any, Any]:
    playable, name = runs.playable, runs.name.title()
    modes: Any = Literal[playable.modes]
    start = create_model(
        f"{name}Start",
        __base__=Strict,
        mode=(modes | None, None),
        seed=(schemas.Seed | None, Field(None, description="Without one, the server picks.")),
        options=(playable.options_model, Field(default_factory=playable.options_model)),
        level=(dict[str, Any] | None, Field(None, description="A level as a document.")),
        file=(Upload | None, None),
        row=(schemas.Count | None, Field(None, description="A row of the open corpus.")),
        fresh=(bool, Field(False, description="Begin anew even if there is a run to resume.")),
    )
    moves = playable.move_model, Field(discriminator="kind")
    move = create_model(f"{name}MoveRequest", __base__=schemas.AtRevision, move=moves)
    return start, move


def _open(runs: Runs, start: Any, index: CorpusIndex | None) -> Document:
    level = _level_of(start, runs.game, index)
    mode = start.mode or (runs.playable.modes[0] if level is None else IMPORTED)
    return runs.open(mode, start.seed, start.options, level, start.fresh)


def _level_of(start: Any, game: Game, index: CorpusIndex | None) -> Document | None:
    if sum(given is not None for given in (start.level, start.file, start.row)) > 1:
        raise SettingsError("give only one of level, file and row")
    document = start.level if start.row is None else opened(index).document(start.row)
    if start.file is not None:
        document = uploaded_level(start.file, game)
    return None if document is None else game.rules.write(game.rules.read(document).level)
