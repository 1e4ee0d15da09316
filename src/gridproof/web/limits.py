"""What one visitor may use of a shared server."""

from __future__ import annotations

import ipaddress
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from gridproof.core.errors import SettingsError, counted, quoted
from gridproof.play.errors import BusyError, LimitError

_SOLVER_MINUTES = 10
_MOVE_SECONDS = 10

Job = Callable[..., Any]


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The limits of a server that tells its visitors apart. The defaults admit several classes."""

    solver_seconds: int = 120
    """Processor time for a visitor's hints, new levels and editing, in ten minutes."""
    runs: int = 1000
    """How many games a visitor may have stored."""
    new_visitors: int = 300
    """How many may arrive from one address in an hour."""
    moves: int = 200
    """A visitor's moves, and other requests that change something, in ten seconds."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, int) or value < 1:
                raise SettingsError(f"{name} takes a whole number from 1, not {quoted(value)}")


class Meters:
    """Counts use against the limits. The counts are in memory, so a restart clears them."""

    def __init__(self, limits: Limits) -> None:
        from limits import RateLimitItemPerHour, RateLimitItemPerMinute, RateLimitItemPerSecond
        from limits.storage import MemoryStorage
        from limits.strategies import FixedWindowRateLimiter

        self.limits = limits
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._arrivals = RateLimitItemPerHour(limits.new_visitors)
        self._solver_ms = RateLimitItemPerMinute(limits.solver_seconds * 1000, _SOLVER_MINUTES)
        self._moves = RateLimitItemPerSecond(limits.moves, _MOVE_SECONDS)
        self._jobs: set[tuple[str, str]] = set()

    def admit(self, address: str) -> None:
        network = _network_of(address)
        if not self._limiter.hit(self._arrivals, network):
            allowed = counted(self.limits.new_visitors, "new visitor")
            cause = f"this server admits {allowed} an hour from one address"
            raise self._refusal("too_many_visitors", cause, self._arrivals, network)

    def count_move(self, player: str) -> None:
        if not self._limiter.hit(self._moves, player):
            cause = (
                f"this server takes {counted(self.limits.moves, 'move')} from you in ten seconds"
            )
            raise self._refusal("too_many_moves", cause, self._moves, player)

    @contextmanager
    def solver_turn(self, player: str, lane: str, job: Job) -> Iterator[Job]:
        """The job, timed. A visitor has one at a time in a lane, and so never all its threads."""
        if not self._limiter.test(self._solver_ms, player):
            allowed = counted(self.limits.solver_seconds, "second")
            cause = f"you have used the {allowed} of solver time that you get in ten minutes"
            raise self._refusal("solver_time", cause, self._solver_ms, player)
        if (player, lane) in self._jobs:
            raise BusyError("the solver is still working for you; try again in a moment")

        def timed(*arguments: object) -> object:
            began = time.thread_time()
            try:
                return job(*arguments)
            finally:
                spent = math.ceil(1000 * (time.thread_time() - began))
                self._limiter.hit(self._solver_ms, player, cost=spent)

        self._jobs.add((player, lane))
        try:
            yield timed
        finally:
            self._jobs.discard((player, lane))

    def _refusal(self, code: str, cause: str, limit: Any, key: str) -> LimitError:
        reset = self._limiter.get_window_stats(limit, key).reset_time
        seconds = max(math.ceil(reset - time.time()), 1)
        wait = counted(seconds, "second") if seconds < 60 else counted(-(-seconds // 60), "minute")
        return LimitError(code, f"{cause}; try again in {wait}", seconds)


def _network_of(address: str) -> str:
    """One machine has a whole /64 of IPv6 addresses to choose from."""
    try:
        six = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(six.ipv4_mapped or int(six) >> 64)
