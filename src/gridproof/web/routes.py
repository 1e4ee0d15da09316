"""The table of requests as HTTP routes, with each game's slow work on threads of its own."""

import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from inspect import Parameter, Signature
from typing import Annotated, Any, TypeVar

import fastapi
from fastapi.responses import FileResponse
from starlette.concurrency import run_in_threadpool

from gridproof.play import requests
from gridproof.play.errors import NotFoundError
from gridproof.play.runs import Runs
from gridproof.web.errors import Json
from gridproof.web.visitors import saves_of, solver_turn
from gridproof.web.work import LONG_JOBS, Lane, result_of, while_wanted

T = TypeVar("T")
RunId = Annotated[str, fastapi.Path(max_length=64)]


class _Caller:
    def __init__(
        self,
        lanes: Mapping[str, Lane],
        request: fastapi.Request,
        run_id: str = "",
        body: Any = None,
    ) -> None:
        self.saves, self.run_id, self.body = saves_of(request), run_id, body
        self._lanes, self._request, self._left = lanes, request, threading.Event()

    def has_left(self) -> bool:
        return self._left.is_set()

    async def work(self, lane: requests.Lane, job: Callable[[], T], key: str | None = None) -> T:
        """Only the first who asks for work with a key takes a place in the lane, and pays."""
        if lane == "moves":
            return await run_in_threadpool(job)
        threads = self._lanes[lane]
        done: Future[T] | None = threads.shared(key)
        if done is not None:
            return await result_of(done)
        with solver_turn(self._request, threads, job) as charged:
            done = threads.submit(charged, key)
            if lane == "long":
                return await while_wanted(done, self._request.receive, self._left)
            return await result_of(done)


def game_routes(runs: Runs, host: requests.Host) -> fastapi.APIRouter:
    lanes = {
        "quick": Lane(f"{runs.name}-quick"),
        "building": Lane(f"{runs.name}-building"),
        # Here every job has a thread, since one that takes a moment looks like any other.
        "long": Lane(f"{runs.name}-long", threads=LONG_JOBS, places=LONG_JOBS),
    }
    router = fastapi.APIRouter(tags=[runs.name])
    mount(router, requests.game_requests(runs, host), lanes)

    @router.get(f"/api/{runs.name}/cover", include_in_schema=False)
    def cover() -> FileResponse:
        campaign = runs.shelf.find(runs.shelf.opened or "")
        if campaign is None or campaign.cover is None:
            raise NotFoundError("no campaign with a cover is open")
        return FileResponse(campaign.cover)

    return router


def mount(
    router: fastapi.APIRouter, table: Iterable[requests.Request], lanes: Mapping[str, Lane]
) -> None:
    for one in table:
        router.add_api_route(
            one.path,
            _endpoint(one, lanes),
            methods=["POST" if one.body else "GET"],
            name=one.answer.__name__,
            description=one.answer.__doc__,
            response_model=one.answer_model,
        )


def _endpoint(asked: requests.Request, lanes: Mapping[str, Lane]) -> Callable[..., Any]:
    async def endpoint(**given: Any) -> Json:
        return Json(await asked.answer(_Caller(lanes, **given)))

    # FastAPI reads from the signature what to check and to pass.
    takes = {"request": fastapi.Request, "run_id": "{run_id}" in asked.path and RunId}
    vars(endpoint)["__signature__"] = Signature(
        [
            Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind)
            for name, kind in (takes | {"body": asked.body}).items()
            if kind
        ]
    )
    return endpoint
