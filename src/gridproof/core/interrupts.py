"""Making Ctrl-C or SIGTERM end a command promptly and tidily, whatever it is doing.

KeyboardInterrupt is not enough. It cannot be raised while the compiler or a kernel runs, callbacks
from C swallow it, imports turn it into other errors, and Python then waits for busy threads. So a
command has a moment to stop by itself, after which a watching thread ends the process.
"""

import atexit
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

INTERRUPTED = 130
"""The exit status after Ctrl-C."""
GRACE_SECONDS = 2


_USUAL = {signal.SIGINT: signal.default_int_handler, signal.SIGTERM: signal.SIG_DFL}
_received: list[int] = []
_finishing = threading.Lock()


def _exit_status() -> int:
    """Of a command that was stopped: 130 after Ctrl-C, and 143 after SIGTERM."""
    return 128 + (_received[0] if _received else signal.SIGINT)


@contextmanager
def ended_by_ctrl_c() -> Iterator[None]:
    """For the main thread of a process that is ours. It stays in effect until the process ends."""

    def interrupt(number: int, _: object) -> None:
        # A second signal, as `timeout` and some launchers send, must not cut the tidying short.
        _received.append(number)
        if len(_received) == 1:
            sys.excepthook = lambda *_: None
            sys.unraisablehook = lambda _: None
            if not _finishing.locked():
                raise KeyboardInterrupt

    try:
        # A shell starts a background job with Ctrl-C ignored.
        for number, usual in _USUAL.items():
            if signal.getsignal(number) is usual:
                signal.signal(number, interrupt)
        _watch(interrupt)
        yield
    except BaseException as error:
        if not _received or (isinstance(error, SystemExit) and error.code != INTERRUPTED):
            raise
        sys.exit(_exit_status())


@contextmanager
def uninterrupted() -> Iterator[None]:
    """For a few quick steps that must all happen. A command that is stopped ends after them."""
    before = len(_received)
    with _finishing:
        yield
    if _received and not before:
        raise KeyboardInterrupt


@contextmanager
def finally_run(tidy: Callable[[], object]) -> Iterator[None]:
    """Like `finally`, but it also runs if Ctrl-C has to end the process from another thread."""
    atexit.register(tidy)
    try:
        yield
    finally:
        tidy()
        atexit.unregister(tidy)


def _watch(handler: object) -> None:
    # Python writes a signal's number to this socket at once, even while the main thread is in C.
    ours, pythons = socket.socketpair()
    pythons.setblocking(False)
    signal.set_wakeup_fd(pythons.detach(), warn_on_full_buffer=False)

    def wait() -> None:
        # The server takes Ctrl-C over while it runs, and passes it on when it has shut down.
        while not (ending := [n for n in ours.recv(64) if signal.getsignal(n) is handler]):
            pass
        time.sleep(GRACE_SECONDS)
        _finishing.acquire()
        threading.Thread(target=_leave, args=(GRACE_SECONDS, ending[0]), daemon=True).start()
        atexit._run_exitfuncs()  # These remove temporary files and folders.
        _leave(0, ending[0])

    threading.Thread(target=wait, daemon=True).start()


def _leave(seconds: float, number: int) -> None:
    time.sleep(seconds)
    os._exit(128 + number)
