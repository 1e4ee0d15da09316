"""Refusals as HTTP responses."""

from __future__ import annotations

from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, Response
from starlette.exceptions import HTTPException

from gridproof.core.errors import GridproofError
from gridproof.play.errors import LimitError, as_json, malformed, refusal, reply_to

_MISSING_PAGE = Path(__file__).parent / "static" / "menu" / "missing.html"


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        return as_json(content).encode()


def refused(status: int, code: str, message: str) -> Json:
    return Json(*refusal(status, code, message))


def answer_to(error: GridproofError) -> Json:
    response = Json(*reply_to(error))
    if isinstance(error, LimitError) and error.seconds:
        response.headers["Retry-After"] = str(error.seconds)
    return response


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(GridproofError)
    async def ours(_: Request, error: GridproofError) -> Json:
        return answer_to(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Json:
        return Json(*malformed(error.errors()[0]))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == HTTPStatus.NOT_FOUND and _wants_a_page(request):
            return FileResponse(_MISSING_PAGE, error.status_code)
        code = HTTPStatus(error.status_code).name.lower()
        response = refused(error.status_code, code, str(error.detail))
        response.headers.update(error.headers or {})
        return response


def _wants_a_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")
