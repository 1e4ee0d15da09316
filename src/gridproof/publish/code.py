"""Gridproof's own Python for a site: what the worker and the site's games import, and no more."""

import ast
from collections.abc import Iterator, Sequence
from pathlib import Path

from gridproof.publish.archives import unbundled
from gridproof.publish.bytecode import compiled
from gridproof.publish.tools import Files

PACKAGE = Path(__file__).parents[1]
_WORKER = "gridproof.publish.browser.start"
_REPLACED = {"gridproof/core/kernels/jit.py": "gridproof/publish/browser/jit.py"}
_NOT_FOR_PLAY = {"api", "learning", "tracks", "packing", "samples", "native", "encoding"}
"""Parts that load on first use, and that no request uses."""
_FOR_EDITING = {"designer", "workshop"}


def code_of(games: Sequence[str], *, has_editor: bool) -> Files:
    left_out = _NOT_FOR_PLAY if has_editor else _NOT_FOR_PLAY | _FOR_EDITING
    sources: Files = {}
    wanted = [_WORKER, *(f"gridproof.{game}.game" for game in games)]
    for module in wanted:
        stem = module.replace(".", "/")
        for name in (f"{stem}.py", f"{stem}/__init__.py"):
            path = PACKAGE.parent / _REPLACED.get(name, name)
            if name not in sources and path.is_file() and left_out.isdisjoint(stem.split("/")):
                sources[name] = path.read_bytes()
                wanted += [module.rpartition(".")[0], *_imports(sources[name])]
    return unbundled(compiled("code", sources))


def _imports(source: bytes) -> Iterator[str]:
    """Gridproof's modules are imported with `from`, and any imported name may be a module too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith("gridproof"):
            yield from (str(node.module), *(f"{node.module}.{one.name}" for one in node.names))
