"""Gridproof's own Python for a site: what the worker and the site's games import, and no more."""

import ast
from collections.abc import Iterator, Sequence
from pathlib import Path

from gridproof.publish.archives import kept_bundle, unbundled
from gridproof.publish.bytecode import compiled
from gridproof.publish.downloads import PINS
from gridproof.publish.tools import Files, digest, digest_of

PACKAGE = Path(__file__).parents[1]
_WORKER = "gridproof.publish.browser.start"
_REPLACED = {"gridproof/core/kernels/jit.py": "gridproof/publish/browser/jit.py"}
_NOT_FOR_PLAY = {"api", "learning", "tracks", "packing", "samples", "native", "encoding"}
"""Parts that load on first use, and that no request uses."""


def code_of(games: Sequence[str]) -> Files:
    sources: Files = {}
    wanted = [_WORKER, *(f"gridproof.{game}.game" for game in games)]
    for module in wanted:
        stem = module.replace(".", "/")
        for name in (f"{stem}.py", f"{stem}/__init__.py"):
            path = PACKAGE.parent / _REPLACED.get(name, name)
            if name not in sources and path.is_file() and _NOT_FOR_PLAY.isdisjoint(stem.split("/")):
                sources[name] = path.read_bytes()
                wanted += [module.rpartition(".")[0], *_imports(sources[name])]
    key = digest([digest_of(sources), str(PINS["npm"])])
    return unbundled(kept_bundle(f"code-{key}", lambda scratch: compiled(sources, scratch)))


def _imports(source: bytes) -> Iterator[str]:
    """Gridproof's modules are imported with `from`, and any imported name may be a module too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith("gridproof"):
            yield from (str(node.module), *(f"{node.module}.{one.name}" for one in node.names))
