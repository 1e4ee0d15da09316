"""The cache of compiled kernels, in the user's cache folder, as a package may be read-only.

It stands in for Numba's own, which has three faults. That one notices a change only in the file
that defines a function, so here each module's folder is named after a digest of its source and of
all that it imports from Gridproof. It loads damaged files, so here each has a checksum. And it
numbers its files through an unlocked index, so that two machines can take each other's code. Here
a file is named after all that its code depends on, the processor included, and there is no index.

This module changes no compiled code, so it is no part of any digest.
"""

import ast
import hashlib
import logging
import pickle
import secrets
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import caching, compiler, config, event, serialize
from numba.core.runtime import rtsys

from gridproof.core.errors import GridproofError
from gridproof.core.outputs import cache_root

_ROOT = Path(__file__).parents[3]
_CHECKSUM_BYTES = 32
_log = logging.getLogger("gridproof")


def keep_on_disk(compiled: Any, function: Callable[..., Any]) -> None:
    if config.DISABLE_JIT:
        raise GridproofError("the solvers need Numba's compiler; unset NUMBA_DISABLE_JIT")
    compiled._cache = _KernelCache(function)


class _KernelCache(caching.NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._folder = _cache_folder(function.__module__)
        self._name = function.__name__
        self._origin = (
            function.__qualname__,
            function.__code__.co_firstlineno,
            # The folder's name covers only Gridproof's own modules.
            hashlib.sha256(Path(function.__code__.co_filename).read_bytes()).hexdigest(),
            (sys.implementation.cache_tag, llvmlite.__version__, np.__version__),
        )
        if function.__closure__:
            raise TypeError(f"{self._name} is a closure, whose values the cache would not notice")

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The compiled function, or None to have it compiled again."""
        rtsys.initialize(context)  # All that loading needs of the much slower `context.refresh()`.
        path = self._path(signature, context.codegen())
        try:
            data = path.read_bytes()
        except OSError:
            return None
        body = data[_CHECKSUM_BYTES:]
        if data[:_CHECKSUM_BYTES] != _checksum(path, body):
            return None
        compiled_for, payload = pickle.loads(body)
        if compiled_for != signature:  # Two types can have one name.
            return None
        return compiler.CompileResult._rebuild(context, *payload)

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:
            _log.warning("%s holds addresses of this process, and cannot be cached.", self._name)
            return
        path = self._path(signature, result.codegen)
        body = serialize.dumps((signature, result._reduce()))
        draft = path.with_suffix(f".{secrets.token_hex(8)}.tmp")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(_checksum(path, body) + body)
            draft.replace(path)
        except OSError as error:
            _cannot_keep(self._folder.parent, error.strerror)
        finally:
            with suppress(OSError):
                draft.unlink()

    def _path(self, signature: Any, codegen: Any) -> Path:
        key = repr((self._origin, str(signature), codegen.magic_tuple()))
        return self._folder / f"{self._name}-{hashlib.sha256(key.encode()).hexdigest()[:32]}.kernel"


def _checksum(path: Path, body: bytes) -> bytes:
    """It covers the name too, so that a file is of no use under another's."""
    return hashlib.sha256(path.name.encode() + body).digest()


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
    shapes_kernels = module.startswith("gridproof.") and module != __name__
    text = path.read_bytes() if shapes_kernels and path.is_file() else b""
    names: list[str] = []
    for node in ast.parse(text).body:
        if isinstance(node, ast.ImportFrom):
            names += [str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
    return text, names


@cache
def _cache_folder(module: str) -> Path:
    return _writable(cache_root()) / f"{module.removeprefix('gridproof.')}-{source_digest(module)}"


@cache
def _writable(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        _cannot_keep(folder, error.strerror)
        return Path(_scratch().name)
    return folder


@cache
def _cannot_keep(folder: Path, reason: str | None) -> None:
    _log.warning(
        "Compiled code cannot be kept in %s (%s). Set GRIDPROOF_CACHE to a writable folder.",
        folder,
        reason,
    )


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="gridproof-")


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Says once that the pause is compilation. A kernel loaded from the cache raises no event."""

    said = False

    def on_start(self, started: Any) -> None:
        # Any program's functions come by, and not all of those have a module.
        module = getattr(getattr(started.data["dispatcher"], "py_func", None), "__module__", None)
        if not self.said and str(module).startswith("gridproof."):
            self.said = True
            _log.warning("Compiling the fast path. This happens once; later runs use the cache.")

    def on_end(self, ended: Any) -> None:
        """Numba requires this method."""


event.register("numba:compile", _CompileNotice())
