"""Running the application on a socket."""

from __future__ import annotations

import errno
import gc
import ipaddress
import os
import socket
import sys
from collections.abc import Sequence

import uvicorn
from fastapi import FastAPI

from gridproof.core.errors import GridproofError, SettingsError
from gridproof.web.guards import EVERY_ADDRESS

DEFAULT_PORT = 8642

# A move takes the GIL back a dozen times. At Python's default of 5 ms a turn, a hint or a
# compilation in another thread would make it late.
_SWITCH_SECONDS = 0.0003


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. With no port given: the usual one, or any if that is taken."""
    try:
        return _bound(host, DEFAULT_PORT if port is None else port)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            raise GridproofError(f"cannot listen on {host}: {error}") from None
        if port is not None:
            raise GridproofError(f"port {port} is in use; choose another --port") from None
        return listen(host, 0)


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in EVERY_ADDRESS:
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def checked_proxies(addresses: Sequence[str]) -> list[str]:
    """A name would match no request, and every visitor would then seem to come from the proxy."""
    try:
        networks = [ipaddress.ip_network(address, strict=False) for address in addresses]
    except ValueError as error:
        raise SettingsError(f"--proxy takes an address such as 127.0.0.1 ({error})") from None
    # A socket for both kinds of address sees an IPv4 peer as an IPv6 one.
    mapped = (f"::ffff:{one[0]}/{96 + one.prefixlen}" for one in networks if one.version == 4)
    return [*map(str, networks), *mapped]


def serve(app: FastAPI, listener: socket.socket, proxies: Sequence[str] = ()) -> None:
    """Answer requests until interrupted. Only `proxies` are believed about whom they forward."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    app.state.warm_up.afterwards = _keep_what_is_loaded
    config = uvicorn.Config(
        app,
        log_level="warning",
        ws="none",
        proxy_headers=bool(proxies),
        forwarded_allow_ips=list(proxies),
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])


def _keep_what_is_loaded() -> None:
    """On a busy server the collector would walk it all every few seconds, while players wait."""
    gc.collect()
    gc.freeze()


def _bound(host: str, port: int) -> socket.socket:
    # asyncio turns off Nagle's delay, 40 ms an answer, only if the protocol is named.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except BaseException:
        listener.close()
        raise
    return listener
