"""Every refusal as the same JSON: `{"error": {"code": ..., "message": ...}}`."""

from __future__ import annotations

import json
import logging
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, Response
from starlette.exceptions import HTTPException

from gridproof.core.documents import Document
from gridproof.core.errors import GridproofError, IllegalMoveError, quoted

_MISSING_PAGE = Path(__file__).parent / "static" / "menu" / "missing.html"
_KINDS = {"int_parsing": "a whole number", "bool_parsing": "true or false"}


class Json(JSONResponse):
    """JSON in ASCII, which any text survives, even half of a surrogate pair in a level's name."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, separators=(",", ":"), allow_nan=False).encode()


class RefusedError(GridproofError):
    """A request that is well formed, but that the server will not or cannot serve."""

    status = 400
    code = "refused"


class NotFoundError(RefusedError):
    status = 404
    code = "not_found"


class BusyError(RefusedError):
    status = 429
    code = "busy"


class LimitError(RefusedError):
    """A visitor has used up an allowance. Unlike a busy solver, this does not pass in a moment."""

    status = 429

    def __init__(self, code: str, message: str, seconds: int | None = None) -> None:
        super().__init__(message)
        self.code, self.seconds = code, seconds


class StorageError(RefusedError):
    status = 507
    code = "storage"


class StaleError(RefusedError):
    """The run has moved on since the page last saw it. The answer carries the run as it is."""

    status = 409
    code = "stale"

    def __init__(self, run: Document) -> None:
        super().__init__(f"the run is at revision {run['revision']}, so nothing was changed")
        self.run = run


def refusal(status: int, code: str, message: str, **more: object) -> Json:
    return Json({"error": {"code": code, "message": message}, **more}, status)


def answer_to(error: GridproofError) -> Json:
    if isinstance(error, StaleError):
        return refusal(error.status, error.code, str(error), run=error.run)
    if isinstance(error, StorageError):
        logging.getLogger("gridproof").error("%s", error)
        cause = "the saved games cannot be read or written just now; the server's log says why"
        return refusal(error.status, error.code, cause)
    if not isinstance(error, RefusedError):
        code = "illegal_move" if isinstance(error, IllegalMoveError) else "bad_input"
        return refusal(422, code, str(error))
    response = refusal(error.status, error.code, str(error))
    if isinstance(error, LimitError) and error.seconds:
        response.headers["Retry-After"] = str(error.seconds)
    return response


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(GridproofError)
    async def ours(_: Request, error: GridproofError) -> Json:
        return answer_to(error)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Json:
        problem = error.errors()[0]
        cause = {"code": "bad_input", "message": _describe(problem), "plain": _plainly(problem)}
        return Json({"error": cause}, 422)

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == HTTPStatus.NOT_FOUND and _wants_a_page(request):
            return FileResponse(_MISSING_PAGE, error.status_code)
        code = HTTPStatus(error.status_code).name.lower()
        response = refusal(error.status_code, code, str(error.detail))
        response.headers.update(error.headers or {})
        return response


def _wants_a_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")


def _describe(problem: Document) -> str:
    if problem["type"] == "json_invalid":
        return f"the body is not valid JSON ({problem['ctx']['error']})"
    field = ".".join(str(step)[:40] for step in problem["loc"][1:]) or "the body"
    if problem["type"] == "missing":
        return f"{field}: missing"
    cause = problem["msg"].removeprefix("Value error, ")[:200]
    return f"{field}: {cause[:1].lower()}{cause[1:]}; found {quoted(problem.get('input'))}"


def _plainly(problem: Document) -> str:
    """The same for a player, who knows a value only by its name in a link or a form."""
    name = str(problem["loc"][-1])[:40]
    _, should, rule = problem["msg"].partition(" should ")
    if not should or not name.isalpha():
        return "the server cannot make sense of that link or request"
    if problem["type"] in _KINDS:
        rule = f"be {_KINDS[problem['type']]}"
    return f"the {name} should {rule[:200]}, not {quoted(problem.get('input'))}"
