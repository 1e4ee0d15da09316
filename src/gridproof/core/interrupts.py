"""Making Ctrl-C end a command promptly and without a traceback, whatever it is doing.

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
"""The exit status."""
GRACE_SECONDS = 2


@contextmanager
def ended_by_ctrl_c() -> Iterator[None]:
    """For the main thread of a process that is ours. It stays in effect until the process ends."""
    pressed = False

    def interrupt(*_: object) -> None:
        nonlocal pressed
        # A second signal, as `timeout` and some launchers send, must not cut the tidying short.
        if not pressed:
            pressed = True
            sys.excepthook = lambda *_: None
            sys.unraisablehook = lambda _: None
            raise KeyboardInterrupt

    try:
        # A shell starts a background job with Ctrl-C ignored.
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, interrupt)
            _watch(interrupt)
        yield
    except BaseException as error:
        if not pressed or isinstance(error, SystemExit):
            raise
        sys.exit(INTERRUPTED)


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
        while signal.SIGINT not in ours.recv(64) or signal.getsignal(signal.SIGINT) is not handler:
            pass
        time.sleep(GRACE_SECONDS)
        threading.Thread(target=_leave, args=(GRACE_SECONDS,), daemon=True).start()
        atexit._run_exitfuncs()  # These remove temporary files and folders.
        _leave(0)

    threading.Thread(target=wait, daemon=True).start()


def _leave(seconds: float) -> None:
    time.sleep(seconds)
    os._exit(INTERRUPTED)
