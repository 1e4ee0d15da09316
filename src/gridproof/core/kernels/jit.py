"""The decorators that compile kernels, and the cache that keeps them.

Numba's own cache notices a change only in the file that defines a function, not in its callees or
in constants that it imports. So each module of kernels has a cache folder named after a digest of
its source and of all that it imports from Gridproof, directly or not. The folder lies in the user's
cache, because an installed package may be read-only.
"""

import ast
import hashlib
import logging
import os
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import config, event
from numpy.typing import NDArray
from platformdirs import user_cache_path

Array = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

_ROOT = Path(__file__).parents[3]
_setting_lock = threading.Lock()
_log = logging.getLogger("gridproof")


def kernel(function: F) -> F:
    """Compile an entry point: called from Python, cached on disk, run without the GIL."""
    # Numba reads its cache folder from a global setting, which is put back afterwards.
    with _setting_lock:
        users_folder = config.CACHE_DIR
        config.CACHE_DIR = _cache_folder(function.__module__)
        try:
            return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
        finally:
            config.CACHE_DIR = users_folder


def helper(function: F) -> F:
    """Compile a function that only other kernels call, and that allocates no array.

    It is built without a Python wrapper, which shortens compilation, and without reference
    counting, which otherwise costs two atomic operations per array passed. Calling it from Python
    crashes the interpreter: test it through a kernel.
    """
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(F, numba.njit(error_model="numpy", **options)(function))


def source_digest(module: str, root: Path = _ROOT) -> str:
    """A digest of the sources that the kernels of a module can reach."""
    reached = [module]
    for name in reached:
        reached += [found for found in _source(name, root)[1] if found not in reached]
    digest = hashlib.sha256(f"{numba.__version__} {config.BOUNDSCHECK}".encode())
    for name in reached:
        digest.update(_source(name, root)[0])
    return digest.hexdigest()[:16]


@cache
def _source(module: str, root: Path) -> tuple[bytes, list[str]]:
    """A module's text, and the names that it imports, any of which may be another module."""
    path = root.joinpath(*module.split(".")).with_suffix(".py")
    text = path.read_bytes() if module.startswith("gridproof.") and path.is_file() else b""
    names: list[str] = []
    for node in ast.parse(text).body:
        if isinstance(node, ast.ImportFrom):
            names += [str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
    return text, names


@cache
def _cache_folder(module: str) -> str:
    base = Path(os.environ.get("GRIDPROOF_CACHE") or user_cache_path("gridproof"))
    return _writable(base) + f"/{module.removeprefix('gridproof.')}-{source_digest(module)}"


@cache
def _writable(folder: Path) -> str:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        _log.warning(
            "Compiled code cannot be kept in %s (%s). Set GRIDPROOF_CACHE to a writable folder.",
            folder,
            error.strerror,
        )
        return _scratch().name
    return str(folder)


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="gridproof-")


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Says once that the pause is compilation. A kernel loaded from the cache raises no event."""

    said = False

    def on_start(self, started: Any) -> None:
        module = started.data["dispatcher"].py_func.__module__
        if not self.said and module.startswith("gridproof."):
            self.said = True
            _log.warning("Compiling the fast path. This happens once; later runs use the cache.")

    def on_end(self, ended: Any) -> None:
        """Numba requires this method."""


event.register("numba:compile", _CompileNotice())
