"""The web application: the API, the pages and the guards, put together."""

from __future__ import annotations

import mimetypes
import os
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from platformdirs import user_data_path

from gridproof.campaign.shelf import Watched
from gridproof.core.version import __version__
from gridproof.games import all_games
from gridproof.play import schemas
from gridproof.play.requests import Host, menu_request
from gridproof.play.runs import Runs
from gridproof.play.saves import prune
from gridproof.web.corpus import CorpusIndex, corpus_routes
from gridproof.web.errors import answer_errors
from gridproof.web.guards import Guards, content_policy
from gridproof.web.limits import Limits, Meters
from gridproof.web.routes import game_routes, mount
from gridproof.web.store import FileStore
from gridproof.web.visitors import Visitors, visitor_routes
from gridproof.web.work import WarmUp

STATIC = Path(__file__).parent / "static"


def create_app(
    data_dir: str | os.PathLike[str] | None = None,
    *,
    campaign: str | os.PathLike[str] | None = None,
    corpus: str | os.PathLike[str] | None = None,
    hosts: Iterable[str] = (),
    embedders: Iterable[str] = (),
    visitors: Limits | None = None,
) -> FastAPI:
    """The games as an ASGI application.

    Progress is saved in `data_dir`, by default the user's data folder. `campaign` is a campaign
    file or a pack, to play as a game of its own, and `corpus` is a file to browse. `hosts` are
    names to answer to besides loopback's, and `embedders` are origins that may show the pages in a
    frame. With `visitors`, each browser has its own saves, within those limits.
    """
    policy = content_policy(embedders)
    index = None if corpus is None else CorpusIndex(Path(corpus))
    opened = None if campaign is None else Watched(Path(campaign))
    store = FileStore(user_data_path("gridproof") if data_dir is None else Path(data_dir))
    prune(store)
    games = [Runs(game, opened) for game in all_games() if bool(game.playable)]
    games.sort(key=lambda runs: not runs.shelf.opened)
    warm_up = WarmUp((runs.name, runs.playable.warm_up) for runs in games)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        warm_up.start()
        yield
        store.close()

    # FastAPI's own documentation pages load scripts from the network, so they are left out.
    app = FastAPI(
        title="Gridproof",
        version=__version__,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        responses=schemas.REFUSALS,
    )
    app.state.store, app.state.meters = store, Meters(visitors) if visitors else None
    app.state.warm_up = warm_up
    if visitors:
        app.add_middleware(Visitors, store=store, meters=app.state.meters)
        app.include_router(visitor_routes())
    # The middleware that is added last sees a request first.
    app.add_middleware(Guards, hosts=tuple(hosts), policy=policy)
    answer_errors(app)

    host = Host(warm_up.ready, index, has_visitors=bool(visitors))
    mount(app.router, [menu_request(games, host)], lanes={})
    for runs in games:
        app.include_router(game_routes(runs, host))
    app.include_router(corpus_routes(index))
    home = _page(STATIC / "menu") if opened is None else lambda: RedirectResponse(games[0].name)
    app.add_api_route("/", home, include_in_schema=False)
    _serve_pages(app, {runs.name: runs.playable.pages for runs in games})
    return app


def _serve_pages(app: FastAPI, folders: dict[str, Path]) -> None:
    # Windows takes these from its registry, where they are often wrong, and modules then fail.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    for name, folder in (folders | {"corpus": STATIC / "corpus"}).items():
        app.mount(f"/static/{name}", StaticFiles(directory=folder))
        for path in (f"/{name}", f"/{name}/"):
            app.add_api_route(path, _page(folder), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))


def _page(folder: Path) -> Callable[[], FileResponse]:
    return lambda: FileResponse(folder / "index.html")
