"""What keeps other web sites, and oversized requests, away from a server on the user's machine."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridproof.core.errors import SettingsError, quoted
from gridproof.web.errors import refused

MAX_BODY_BYTES = 512 * 2**10
LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")
EVERY_ADDRESS = ("0.0.0.0", "::")

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)


class Guards:
    """ASGI middleware that checks Host, Origin and the body's size, and adds security headers."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str], policy: str) -> None:
        self.app = app
        self.hosts = {*LOOPBACK_HOSTS, *(host.lower() for host in hosts)}
        self.headers = {
            "Content-Security-Policy": policy,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Back and Forward reuse an answer that is only marked `no-cache`.
                caching = "no-store" if "/api/" in scope["path"] else "no-cache"
                MutableHeaders(scope=message).update(self.headers | {"Cache-Control": caching})
            await send(message)

        answer: ASGIApp | None = self._refuse(scope)
        if answer is None:
            body = await _read_body(receive)
            answer = _too_large() if body is None else self.app
            receive = _replaying(body or b"", receive)
        await answer(scope, receive, send_with_headers)

    def _refuse(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return refused(403, "host", f"this server does not answer to the name {quoted(host)}")
        origin = headers.get("origin")
        is_foreign = origin is not None and origin.lower() not in _origins_of(host)
        # A browser sends no Origin when another site merely embeds one of our addresses.
        is_embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if is_foreign or (is_embedded and scope["path"].startswith("/api/")):
            return refused(403, "origin", "only this server's own pages may call it")
        length = headers.get("content-length", "")
        if length.isdecimal() and (len(length) > 12 or int(length) > MAX_BODY_BYTES):
            return _too_large()
        return None

    def _is_ours(self, host: str) -> bool:
        match = _HOST.fullmatch(host)
        if match is None:
            return False
        name = match[1] or match[2]
        # DNS rebinding needs a name, so a server on every address may answer to any number.
        return name in self.hosts or (not self.hosts.isdisjoint(EVERY_ADDRESS) and _is_ip(name))


def content_policy(embedders: Iterable[str]) -> str:
    """The Content-Security-Policy, under which these origins may show the games in a frame."""
    origins = [origin.lower().removesuffix("/") for origin in embedders]
    for origin in origins:
        scheme, _, host = origin.partition("://")
        if scheme not in ("http", "https") or not _HOST.fullmatch(host):
            raise SettingsError(f"{quoted(origin)} is not an origin like https://example.org")
    return " ".join([_POLICY, *origins])


def _origins_of(host: str) -> tuple[str, str]:
    return f"http://{host}", f"https://{host}"


def _is_ip(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _too_large() -> Response:
    return refused(413, "too_large", f"a request may hold at most {MAX_BODY_BYTES // 2**10} KiB")


async def _read_body(receive: Receive) -> bytes | None:
    """The body, or None once it passes the limit. A chunked one states no length beforehand."""
    body = bytearray()
    while True:
        message = await receive()
        body += message.get("body", b"")
        if len(body) > MAX_BODY_BYTES:
            return None
        if not message.get("more_body"):
            return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
