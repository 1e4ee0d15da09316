"""The runs API. It is written once, and mounted for each game with that game's own models."""

import json
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, Path, Request
from fastapi.responses import FileResponse
from pydantic import Field, create_model
from starlette.concurrency import run_in_threadpool

from gridproof.contracts.game import Game
from gridproof.contracts.playable import DAILY, IMPORTED, Route, Strict, Upload, daily_key
from gridproof.core.documents import Document
from gridproof.core.errors import SettingsError
from gridproof.core.puzzle import Puzzle
from gridproof.web import campaigns, schemas
from gridproof.web.corpus import CorpusIndex, opened
from gridproof.web.errors import Json, NotFoundError
from gridproof.web.runs import Runs, Wish, todays_seed
from gridproof.web.saves import Saves
from gridproof.web.uploads import uploaded_level
from gridproof.web.visitors import saves_of, solver_turn
from gridproof.web.work import LONG_JOBS, Lane, WarmUp, result_of, while_wanted

T = TypeVar("T")
RunId = Annotated[str, Path(max_length=64)]


def progress_of(runs: Runs, saves: Saves, warm_up: WarmUp) -> Document:
    bests, today = saves.bests(runs.name), todays_seed()
    midnight = datetime.combine(date.today() + timedelta(days=1), time())
    return {
        "game": runs.name,
        "about": runs.game.about,
        "ready": runs.name in warm_up.ready,
        "working": runs.working.get(saves.player, ""),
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


def game_routes(runs: Runs, warm_up: WarmUp, index: CorpusIndex | None) -> APIRouter:
    router = APIRouter(prefix=f"/api/{runs.name}", tags=[runs.name])
    start_model, move_model = _request_models(runs)
    quick, building = Lane(f"{runs.name}-quick"), Lane(f"{runs.name}-building")
    # Here every job has a thread, since one that takes a moment looks like any other.
    long = Lane(f"{runs.name}-long", threads=LONG_JOBS, places=LONG_JOBS)

    @router.get("/progress", response_model=schemas.Progress)
    def progress(request: Request) -> Json:
        """Unfinished runs, best scores and today's puzzle."""
        return Json(progress_of(runs, saves_of(request), warm_up))

    @router.get("/campaigns", response_model=dict[str, Any])
    def list_campaigns(request: Request) -> Json:
        """The campaign that was given to `play`, or else the game's own, with the stars won."""
        return Json(campaigns.listings(runs, saves_of(request)))

    @router.get("/cover", include_in_schema=False)
    def cover() -> FileResponse:
        campaign = runs.shelf.find(runs.shelf.opened or "")
        if campaign is None or campaign.cover is None:
            raise NotFoundError("no campaign with a cover is open")
        return FileResponse(campaign.cover)

    @router.post("/runs", response_model=schemas.Snapshot)
    async def open_run(start: start_model, request: Request) -> Json:  # type: ignore[valid-type]
        """Begin a run, or resume the unfinished one that was asked for in the same way."""
        saves = saves_of(request)
        read = partial(_wish, runs, saves, start, index)
        asked: Any = start
        is_read = asked.file or asked.level
        wish = await (_solved(request, quick, read) if is_read else run_in_threadpool(read))
        if resumed := await run_in_threadpool(runs.resume, saves, wish):
            return Json(resumed)
        await run_in_threadpool(saves.check_room)
        key = None if wish.seed is None or wish.level else runs.slot(wish)
        begun = await _solved(request, building, partial(runs.begin, wish, saves.player), key)
        return Json(await run_in_threadpool(runs.add, saves, wish, begun))

    @router.get("/runs/{run_id}", response_model=schemas.Snapshot)
    def show_run(run_id: RunId, request: Request) -> Json:
        """A run as it now is."""
        return Json(runs.show(saves_of(request), run_id))

    @router.post("/runs/{run_id}/moves", response_model=schemas.Moved)
    def move(run_id: RunId, body: move_model, request: Request) -> Json:  # type: ignore[valid-type]
        """Make a move, if the run is still at this revision. It is saved before the answer."""
        asked: Any = body
        return Json(runs.move(saves_of(request), run_id, asked.revision, asked.move))

    @router.post("/runs/{run_id}/hint", response_model=schemas.Hinted)
    async def hint(run_id: RunId, body: schemas.AtRevision, request: Request) -> Json:
        """Ask for advice. It makes a new revision, unless the run holds a hint already."""
        saves = saves_of(request)
        return Json(await _solved(request, quick, lambda: runs.hint(saves, run_id, body.revision)))

    @router.post("/runs/{run_id}/end", response_model=schemas.Done)
    def end(run_id: RunId, body: schemas.AtRevision, request: Request) -> Json:
        """End a run for good, if it is still at this revision. Its scores stay."""
        runs.end(saves_of(request), run_id, body.revision)
        return Json({})

    @router.post("/helped", response_model=schemas.Done)
    def helped(body: schemas.Helped, request: Request) -> Json:
        """Note that the player has been shown how to win a level, as in an editor."""
        runs.note_help(saves_of(request), runs.game.rules.read(body.level).level)
        return Json({})

    for route in runs.playable.routes:
        _add_own_route(router, route, runs.game, long if route.is_long else quick)
    return router


async def _solved(request: Request, lane: Lane, work: Callable[[], T], key: str | None = None) -> T:
    """Only the first who asks for work with a key takes a place in the lane, and pays for it."""
    shared: Future[T] | None = lane.shared(key)
    if shared is not None:
        return await result_of(shared)
    with solver_turn(request, lane, work) as job:
        done: T = await result_of(lane.submit(job, key))
    return done


def _add_own_route(router: APIRouter, route: Route, game: Game, lane: Lane) -> None:
    def get() -> Json:
        return Json(route.answer())

    def answer(body: object) -> Document:
        return route.answer(uploaded_level(body, game) if isinstance(body, Upload) else body)

    async def post(body: route.body, request: Request) -> Json:  # type: ignore[name-defined]
        if not route.is_long:
            return Json(await _solved(request, lane, lambda: answer(body)))
        with solver_turn(request, lane, lambda stop: route.answer(body, stop)) as job:
            return Json(await while_wanted(lane, job, request.receive))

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
    modes: Any = Literal[playable.modes + playable.old_modes]
    start = create_model(
        f"{name}Start",
        __base__=Strict,
        mode=(modes | None, None),
        seed=(schemas.Seed | None, Field(None, description="Without one, the server picks.")),
        options=(playable.options_model, Field(default_factory=playable.options_model)),
        level=(dict[str, Any] | None, Field(None, description="A level as a document.")),
        file=(Upload | None, None),
        row=(schemas.Count | None, Field(None, description="A row of the open corpus.")),
        campaign=(str | None, Field(None, max_length=80, description="A campaign's key.")),
        number=(schemas.Count, Field(1, description="The campaign's level, counted from 1.")),
        fresh=(bool, Field(False, description="Begin anew even if there is a run to resume.")),
        revisit=(bool, Field(False, description="If such a run is finished, answer with it.")),
        link=(bool, Field(False, description="Keep the run and its scores apart, as a link's.")),
        draft=(
            str | None,
            Field(None, max_length=64, description="Names a maker's level. No list shows its run."),
        ),
    )
    moves = playable.move_model, Field(discriminator="kind")
    move = create_model(f"{name}MoveRequest", __base__=schemas.AtRevision, move=moves)
    return start, move


def _wish(runs: Runs, saves: Saves, start: Any, index: CorpusIndex | None) -> Wish:
    puzzle = _puzzle_of(start, runs.game, index)
    key, number = start.campaign, start.number
    if key is not None and (puzzle or start.mode):
        raise SettingsError("a campaign goes with a number, and with no mode or level")
    if start.mode in runs.playable.old_modes and puzzle is None:
        old = runs.playable.upgrade_mode(start.mode, start.options.number)
        key, number = old["campaign"], old["number"]
    if key is not None:
        return campaigns.level_wish(runs, saves, key, number, start.fresh, start.revisit)
    level = None if puzzle is None else runs.game.rules.write(puzzle.level)
    solution = None if puzzle is None else puzzle.solution
    mode = start.mode or (runs.playable.modes[0] if level is None else IMPORTED)
    source: Document = {}
    if (mode == IMPORTED) != (level is not None):
        raise SettingsError(f"the mode {IMPORTED} goes with a level, a file or a corpus row")
    seed = todays_seed() if mode == DAILY and start.seed is None else start.seed
    if start.draft is not None and level is not None:
        source = {"draft": start.draft}
    elif start.row is not None:
        source = {"corpus": opened(index).name, "row": start.row}
    elif start.link and mode not in (IMPORTED, DAILY):
        source = {"link": True}
    options = start.options
    if start.link and start.mode and start.seed is not None:
        # Share writes a mode and a seed, and has not always written the builder.
        given = options.model_dump(exclude_unset=True)
        options = options.model_copy(update=runs.playable.upgrade_options(mode, given))
    return Wish(mode, seed, options, level, source, start.fresh, start.revisit, solution)


def _puzzle_of(start: Any, game: Game, index: CorpusIndex | None) -> Puzzle[Any, Any] | None:
    if sum(given is not None for given in (start.level, start.file, start.row)) > 1:
        raise SettingsError("give only one of level, file and row")
    document = start.level if start.row is None else opened(index).document(start.row)
    if start.file is not None:
        document = uploaded_level(start.file, game)
    return None if document is None else game.rules.read(document)
