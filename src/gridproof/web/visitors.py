"""Telling visitors apart without accounts: by a cookie, and on another device by a private code.

The store holds only digests of both, so a copy of it lets nobody pass for a visitor.
"""

from __future__ import annotations

import hashlib
import re
import secrets
import sqlite3
from contextlib import AbstractContextManager, nullcontext

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridproof.play import schemas
from gridproof.play.errors import NotFoundError, RefusedError
from gridproof.play.saves import Saves
from gridproof.web.errors import Json, answer_to
from gridproof.web.limits import Job, Meters
from gridproof.web.store import FileStore
from gridproof.web.work import Lane

_STRANGER = "stranger"
"""Whoever has only looked so far. Nothing is ever saved under this name."""
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_CODE_LETTERS, _CODE_LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 20
_LOOK_ALIKES = str.maketrans("OIL", "011")


def saves_of(request: Request) -> Saves:
    saves: Saves | None = request.scope.get("saves")
    return saves or Saves(request.app.state.store)


def solver_turn(request: Request, lane: Lane, job: Job) -> AbstractContextManager[Job]:
    """The job, charged to the visitor if the server has visitors."""
    meters: Meters | None = request.app.state.meters
    if meters is None:
        return nullcontext(job)
    return meters.solver_turn(saves_of(request).player, lane.name, job)


class Visitors:
    """ASGI middleware that gives each API request its visitor's saves.

    A browser gets its cookie with its first page, so that all its requests are one visitor's
    however they overlap. Nothing is stored or counted until its first POST.
    """

    def __init__(self, app: ASGIApp, store: FileStore, meters: Meters) -> None:
        self.app, self.store, self.meters = app, store, meters
        # Servers on other ports of the same host see, and would overwrite, a cookie of one name.
        self.cookie = f"gridproof-{store.name}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "/static/" in scope["path"]:
            await self.app(scope, receive, send)
            return
        request, is_api = Request(scope), "/api/" in scope["path"]
        given = request.cookies.get(self.cookie, "")
        scope["token"] = given if _TOKEN.fullmatch(given) else _new_token()

        async def send_with_cookie(message: Message) -> None:
            # Only pages renew it, since a slow request would bring back one that has been replaced.
            if message["type"] == "http.response.start" and (scope["token"] != given or not is_api):
                rules = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
                rules += "; Secure" * (scope["scheme"] == "https")
                cookie = f"{self.cookie}={scope['token']}; {rules}"
                MutableHeaders(scope=message)["Set-Cookie"] = cookie
            await send(message)

        answer = self.app
        if is_api:
            try:
                player = await run_in_threadpool(self._identify, request)
                scope["saves"] = Saves(self.store, player, self.meters.limits.runs)
            except RefusedError as error:
                answer = answer_to(error)
        await answer(scope, receive, send_with_cookie)

    def _identify(self, request: Request) -> str:
        token = request.scope["token"]
        with self.store.reading() as db:
            player = _holder(db, "cookie", token)
        if request.method != "POST":
            return player or _STRANGER
        if player is None:
            with self.store.writing() as db:
                if (player := _holder(db, "cookie", token)) is None:
                    self.meters.admit(request.client.host if request.client else "")
                    _grant(db, "cookie", token, player := secrets.token_hex(8))
        self.meters.count_move(player)
        return player


def visitor_routes() -> APIRouter:
    router = APIRouter(prefix="/api/visitor", tags=["visitor"])

    @router.get("", response_model=schemas.Access)
    def access(request: Request) -> Json:
        """What else opens these saves."""
        with saves_of(request).store.reading() as db:
            kinds = _others(db, request)
        return Json({"other_devices": kinds.count("cookie"), "has_code": "code" in kinds})

    @router.post("/code", response_model=schemas.Code)
    def make_code(request: Request) -> Json:
        """A private code that opens these saves on another device. It replaces any earlier one."""
        store, player, _ = saves_of(request)
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        with store.writing() as db:
            db.execute("DELETE FROM secrets WHERE player = ? AND kind = 'code'", (player,))
            _grant(db, "code", code, player)
        return Json({"code": "-".join(code[at : at + 4] for at in range(0, _CODE_LENGTH, 4))})

    @router.post("/join", response_model=schemas.Done)
    def join(body: schemas.Code, request: Request) -> Json:
        """Move this browser, and no other, to the saves that a code opens. Its own are added."""
        saves, token = saves_of(request), _new_token()
        code = "".join(filter(str.isalnum, body.code)).upper().translate(_LOOK_ALIKES)
        with saves.store.writing() as db:
            if (player := _holder(db, "code", code)) is None:
                raise NotFoundError("that code is not known here; check it, or make a new one")
            if player != saves.player:
                saves.give_to(player, db, keep=bool(_others(db, request)))
            # Whoever used this browser before may have copied its cookie.
            _revoke(db, request)
            _grant(db, "cookie", token, player)
        request.scope["token"] = token
        return Json({})

    @router.post("/leave", response_model=schemas.Done)
    def leave(request: Request) -> Json:
        """Sign this browser out. The saves stay for their code and their other devices."""
        with saves_of(request).store.writing() as db:
            if not _others(db, request):
                raise RefusedError("nothing else opens these saves, so make a code first")
            _revoke(db, request)
        request.scope["token"] = _new_token()
        return Json({})

    @router.post("/sign-out-others", response_model=schemas.Done)
    def sign_out_others(request: Request) -> Json:
        """Leave this browser as the only way to these saves. The code stops working too."""
        with saves_of(request).store.writing() as db:
            db.execute(f"DELETE {_OTHERS}", _asker(request))
        return Json({})

    @router.post("/tidy", response_model=schemas.Done)
    def tidy(request: Request) -> Json:
        """Make room: delete the runs that are finished, never played or trials. Scores stay."""
        saves_of(request).tidy()
        return Json({})

    return router


_OTHERS = "FROM secrets WHERE player = ? AND digest != ?"


def _asker(request: Request) -> tuple[str, str]:
    return saves_of(request).player, _digest(request.scope["token"])


def _others(db: sqlite3.Connection, request: Request) -> list[str]:
    """The kind of each secret, besides this browser's, that opens its saves."""
    return [kind for (kind,) in db.execute(f"SELECT kind {_OTHERS}", _asker(request))]


def _holder(db: sqlite3.Connection, kind: str, secret: str) -> str | None:
    query = "SELECT player FROM secrets WHERE digest = ? AND kind = ?"
    row = db.execute(query, (_digest(secret), kind)).fetchone()
    return row[0] if row else None


def _grant(db: sqlite3.Connection, kind: str, secret: str, player: str) -> None:
    db.execute("INSERT INTO secrets VALUES (?, ?, ?)", (_digest(secret), player, kind))


def _revoke(db: sqlite3.Connection, request: Request) -> None:
    db.execute("DELETE FROM secrets WHERE player = ? AND digest = ?", _asker(request))


def _new_token() -> str:
    return secrets.token_urlsafe(32)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
