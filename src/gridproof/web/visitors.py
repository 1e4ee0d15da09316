"""Telling visitors apart without accounts: by a cookie, and on another device by a private code.

The store holds only digests of both, so a copy of it lets nobody pass for a visitor.
"""

from __future__ import annotations

import hashlib
import secrets
from contextlib import AbstractContextManager, nullcontext

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridproof.web import schemas
from gridproof.web.errors import Json, NotFoundError, RefusedError, answer_to
from gridproof.web.limits import Job, Meters
from gridproof.web.saves import Saves
from gridproof.web.store import Store

_STRANGER = "stranger"
"""Whoever has only looked so far. Nothing is ever saved under this name."""
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
_CODE_LETTERS, _CODE_LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 20
_LOOK_ALIKES = str.maketrans("OIL", "011")


def saves_of(request: Request) -> Saves:
    saves: Saves | None = request.scope.get("saves")
    return saves or Saves(request.app.state.store)


def solver_turn(request: Request, job: Job) -> AbstractContextManager[Job]:
    """The job, charged to the visitor if the server has visitors."""
    meters: Meters | None = request.app.state.meters
    return meters.solver_turn(saves_of(request).player, job) if meters else nullcontext(job)


class Visitors:
    """ASGI middleware that gives each API request its visitor's saves.

    A browser becomes a visitor with its first POST, so that merely looking counts against no limit.
    """

    def __init__(self, app: ASGIApp, store: Store, meters: Meters) -> None:
        self.app, self.store, self.meters = app, store, meters
        # Servers on other ports of the same host see, and would overwrite, a cookie of one name.
        self.cookie = f"gridproof-{store.name}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "/api/" not in scope["path"]:
            await self.app(scope, receive, send)
            return
        try:
            player, token = await run_in_threadpool(self._identify, Request(scope))
        except RefusedError as error:
            await answer_to(error)(scope, receive, send)
            return

        async def send_with_cookie(message: Message) -> None:
            if token and message["type"] == "http.response.start":
                rules = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
                rules += "; Secure" * (scope["scheme"] == "https")
                MutableHeaders(scope=message)["Set-Cookie"] = f"{self.cookie}={token}; {rules}"
            await send(message)

        scope["saves"] = Saves(self.store, player, self.meters.limits.runs)
        await self.app(scope, receive, send_with_cookie)

    def _identify(self, request: Request) -> tuple[str, str | None]:
        """The player, and the cookie to set. Every POST renews it."""
        token, is_post = request.cookies.get(self.cookie, ""), request.method == "POST"
        player = _holder(self.store, "cookie", token)
        if not is_post:
            return player or _STRANGER, None
        if player is None:
            self.meters.admit(request.client.host if request.client else "")
            player, token = secrets.token_hex(8), secrets.token_urlsafe(32)
            with self.store.writing() as db:
                db.execute("INSERT INTO secrets VALUES (?, ?, 'cookie')", (_digest(token), player))
        return player, token


def visitor_routes() -> APIRouter:
    router = APIRouter(prefix="/api/visitor", tags=["visitor"])

    @router.post("/code", response_model=schemas.Code)
    def make_code(request: Request) -> Json:
        """A private code that opens these saves on another device. It replaces any earlier one."""
        store, player, _ = saves_of(request)
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        with store.writing() as db:
            db.execute("DELETE FROM secrets WHERE player = ? AND kind = 'code'", (player,))
            db.execute("INSERT INTO secrets VALUES (?, ?, 'code')", (_digest(code), player))
        return Json({"code": "-".join(code[at : at + 4] for at in range(0, _CODE_LENGTH, 4))})

    @router.post("/join", response_model=schemas.Done)
    def join(body: schemas.Code, request: Request) -> Json:
        """Use the saves that a code opens from now on. This browser's own are added to them."""
        saves = saves_of(request)
        code = "".join(filter(str.isalnum, body.code)).upper().translate(_LOOK_ALIKES)
        player = _holder(saves.store, "code", code)
        if player is None:
            raise NotFoundError("that code is not known here; check it, or make a new one")
        saves.merge_into(player)
        return Json({})

    @router.post("/tidy", response_model=schemas.Done)
    def tidy(request: Request) -> Json:
        """Make room: delete the runs that are finished or were never played. Scores stay."""
        saves_of(request).tidy()
        return Json({})

    return router


def _holder(store: Store, kind: str, secret: str) -> str | None:
    with store.reading() as db:
        query = "SELECT player FROM secrets WHERE digest = ? AND kind = ?"
        row = db.execute(query, (_digest(secret), kind)).fetchone()
    return row[0] if row else None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
