"""Computing blocks on a Dask cluster. The reducer and the files stay on this machine."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any
from uuid import uuid4

from gridproof.contracts.columns import Need
from gridproof.core.documents import Document
from gridproof.core.errors import GridproofError, located
from gridproof.core.extras import import_extra
from gridproof.core.version import __version__
from gridproof.corpus.make import blocks
from gridproof.corpus.make.plan import Plan
from gridproof.corpus.make.workers import Crew

CONNECT_SECONDS = 5
WORKER_WAIT_SECONDS = 15

_CALL = "__import__('pkgutil').resolve_name(name)(*arguments)"

_log = logging.getLogger("gridproof")


@contextmanager
def cluster_crew(plan: Plan, address: str) -> Iterator[Crew]:
    distributed = import_extra("distributed", "cluster")
    document = plan.to_document()
    with ExitStack() as stack:
        stack.enter_context(_impatient_and_quiet())
        with located(f"scheduler {address}"):
            client = stack.enter_context(_connect(distributed, address))
            _wait_for_a_worker(client)
            _check_workers(client, document)
        try:
            yield Crew(
                lambda n, need: _Remote(
                    client.submit(
                        _by_name(_compute, document, n, tuple(need)), key=f"block-{uuid4()}"
                    )
                ),
                lambda: 2 * max(1, sum(client.nthreads().values())),
            )
        except (
            CancelledError,
            distributed.KilledWorker,
            distributed.comm.CommClosedError,
        ) as error:
            raise _lost(address, error) from None
        except Exception as error:
            # Dask reports a scheduler that has gone in many ways, some of them bare exceptions.
            if client.status != "running" or client.scheduler is None:
                raise _lost(address, error) from None
            if isinstance(error, ImportError | AttributeError | GridproofError):
                # The likely cause is a worker that joined after the first check.
                with located(f"scheduler {address}"):
                    _check_workers(client, document, ", then run again with --resume")
            raise


def _by_name(function: Callable[..., Any], *arguments: Any) -> Callable[[], Any]:
    """A call that any worker can unpickle, and that imports Gridproof only when it is made.

    A task that cannot be unpickled is never answered, so the run would wait for it for good.
    """
    name = f"{function.__module__}:{function.__name__}"
    return partial(eval, _CALL, {"name": name, "arguments": (__version__, *arguments)})


@contextmanager
def _impatient_and_quiet() -> Iterator[None]:
    """Dask would retry a lost scheduler for long, and log tracebacks beside our one message."""
    chatter = logging.getLogger("distributed")
    loggers = {log: log.level for log in (chatter, chatter.getChild("client"))}
    dask = import_extra("dask", "cluster")
    with dask.config.set({"distributed.comm.timeouts.connect": CONNECT_SECONDS}):
        for log in loggers:
            log.setLevel(logging.CRITICAL)
        try:
            yield
        finally:
            for log, level in loggers.items():
                log.setLevel(level)


class _Remote(Future[bytes]):
    """A standard future for a Dask one, whose result is fetched by the thread that asks for it.

    Dask's own executor logs tracebacks when it is cut off. And a fetch on Dask's callback thread
    never returns if the client closes meanwhile, which keeps the process from exiting.
    """

    def __init__(self, remote: Any) -> None:
        super().__init__()
        self._remote = remote
        remote.add_done_callback(lambda _: self.set_result(b""))

    def result(self, timeout: float | None = None) -> bytes:
        data: bytes = self._remote.result(timeout)
        return data


def _lost(address: str, error: BaseException) -> GridproofError:
    return GridproofError(
        f"the cluster at {address} failed ({type(error).__name__}); "
        "finished blocks are kept, so run again with --resume"
    )


def _connect(distributed: Any, address: str) -> Any:
    if not address.strip():
        # Dask would take an empty address as a wish for a new cluster.
        raise GridproofError("the address is empty; write it like tcp://HOST:8786")
    if address.startswith(("tls://", "wss://")):
        _check_certificates(distributed)
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except distributed.comm.core.FatalCommClosedError as error:
        raise GridproofError(f"TLS failed ({error.__cause__ or error})") from None
    except OSError:
        raise GridproofError(f"no answer in {CONNECT_SECONDS} s; is Dask running there?") from None
    except ValueError as error:
        raise GridproofError(f"not an address like tcp://HOST:8786 ({error})") from None


def _check_certificates(distributed: Any) -> None:
    try:
        if distributed.Security().get_connection_args("client")["ssl_context"]:
            return
        problem = "none are set"
    except (OSError, ValueError) as error:
        problem = f"they cannot be used ({error})"
    raise GridproofError(
        f"TLS needs certificates, but {problem}; set ca-file, client.cert and client.key "
        "under distributed.comm.tls in Dask's configuration"
    )


def _wait_for_a_worker(client: Any) -> None:
    if not client.nthreads():
        _log.warning("Waiting up to %d s for a worker to join.", WORKER_WAIT_SECONDS)
    try:
        client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
    except TimeoutError:
        raise GridproofError("it has no workers; start some with `dask worker`") from None


def _check_workers(client: Any, plan: Document, then: str = "") -> None:
    for worker, answer in client.run(_by_name(_vet, plan), on_error="return").items():
        if isinstance(answer, Exception):
            raise GridproofError(
                f"worker {worker} cannot do this run ({answer}); "
                f"install Gridproof {__version__} on every worker{then}"
            )


def _accept(version: str, plan: Document) -> Plan:
    if version != __version__:
        raise GridproofError(f"a worker has Gridproof {__version__}, not {version}")
    return Plan.from_document(plan)


def _vet(version: str, plan: Document) -> None:
    """`_accept`, with nothing to send back."""
    _accept(version, plan)


def _compute(version: str, plan: Document, number: int, need: tuple[Any, ...]) -> bytes:
    """Checks again, since a worker may join after the run has begun."""
    return blocks.compute(_accept(version, plan), number, Need(*need))
