"""Every refusal as the same JSON: `{"error": {"code": ..., "message": ...}}`."""

from __future__ import annotations

import json
import logging
from collections.abc import Mapping
from typing import Any, NamedTuple

from gridproof.core.documents import Document
from gridproof.core.errors import GridproofError, IllegalMoveError, quoted

_KINDS = {"int_parsing": "a whole number", "bool_parsing": "true or false"}


class Reply(NamedTuple):
    body: Document
    status: int = 200


def as_json(body: object) -> str:
    """In ASCII, which any text survives, even half of a surrogate pair in a level's name."""
    return json.dumps(body, separators=(",", ":"), allow_nan=False)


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


def refusal(status: int, code: str, message: str, **more: object) -> Reply:
    return Reply({"error": {"code": code, "message": message}, **more}, status)


def reply_to(error: GridproofError) -> Reply:
    if isinstance(error, StaleError):
        return refusal(error.status, error.code, str(error), run=error.run)
    if isinstance(error, StorageError):
        logging.getLogger("gridproof").error("%s", error)
        cause = "the saved games cannot be read or written just now; the server's log says why"
        return refusal(error.status, error.code, cause)
    if isinstance(error, RefusedError):
        return refusal(error.status, error.code, str(error))
    code = "illegal_move" if isinstance(error, IllegalMoveError) else "bad_input"
    return refusal(422, code, str(error))


def malformed(problem: Mapping[str, Any]) -> Reply:
    """From Pydantic's first complaint, whose `loc` begins with a part of the request."""
    cause = {"code": "bad_input", "message": _describe(problem), "plain": _plainly(problem)}
    return Reply({"error": cause}, 422)


def _describe(problem: Mapping[str, Any]) -> str:
    if problem["type"] == "json_invalid":
        return f"the body is not valid JSON ({problem['ctx']['error']})"
    field = ".".join(str(step)[:40] for step in problem["loc"][1:]) or "the body"
    if problem["type"] == "missing":
        return f"{field}: missing"
    cause = problem["msg"].removeprefix("Value error, ")[:200]
    return f"{field}: {cause[:1].lower()}{cause[1:]}; found {quoted(problem.get('input'))}"


def _plainly(problem: Mapping[str, Any]) -> str:
    """The same for a player, who knows a value only by its name in a link or a form."""
    name = str(problem["loc"][-1])[:40]
    _, should, rule = problem["msg"].partition(" should ")
    if not should or not name.isalpha():
        return "that link or request makes no sense here"
    if problem["type"] in _KINDS:
        rule = f"be {_KINDS[problem['type']]}"
    return f"the {name} should {rule[:200]}, not {quoted(problem.get('input'))}"
