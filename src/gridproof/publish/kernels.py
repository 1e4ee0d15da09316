"""Each game's kernels as a WebAssembly library, with the list of its entries."""

import os
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from gridproof.publish.archives import kept_bundle, unbundled
from gridproof.publish.code import PACKAGE
from gridproof.publish.downloads import PINS, fetched
from gridproof.publish.tools import Files, run, say

_ENDINGS = ("so", "json")
_UNOPTIMISED = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
_LINK = ("wasm-ld", "-shared", "--experimental-pic", "--import-memory", "--export-dynamic")
# The runtime supplies the few functions of C's library that kernels call.
_IMPORTS = "--unresolved-symbols=import-dynamic"


def kernels_of(game: str) -> Files:
    sources = [*(PACKAGE / game).rglob("*.py"), *(PACKAGE / "core").rglob("*.py")]
    sources += [Path(__file__).parent / name for name in ("translate.py", "browser/jit.py")]
    sources += [Path(__file__), PACKAGE / "contracts" / "playable.py"]
    tools = [version("numba"), version("llvmlite"), str(PINS["tools"])]
    inputs: list[bytes | str] = [*tools, *(path.read_bytes() for path in sorted(sources))]
    return unbundled(kept_bundle(f"{game}-kernels", inputs, lambda folder: _compile(game, folder)))


def _compile(game: str, folder: Path) -> Files:
    say(f"Compiling the kernels of {game} to WebAssembly. Later runs use the cache.")
    # An empty cache has every kernel compiled, and keeps the unoptimised ones out of the user's.
    settings = _UNOPTIMISED | {"GRIDPROOF_CACHE": str(folder), "NUMBA_BOUNDSCHECK": "0"}
    command = (sys.executable, "-m", "gridproof.publish.translate", game)
    run(f"compile {game}", *command, folder=folder, environment=os.environ | settings)
    with TemporaryDirectory(dir=folder) as tools, ZipFile(fetched("tools", "ziglang")) as wheel:
        linker = Path(wheel.extract("ziglang/zig" + ".exe" * (os.name == "nt"), tools))
        linker.chmod(0o700)
        files = ("--strip-all", "kernels.o", "-o", "kernels.so")
        run(f"link {game}", linker, *_LINK, _IMPORTS, *files, folder=folder)
    return {f"kernels/{game}.{end}": (folder / f"kernels.{end}").read_bytes() for end in _ENDINGS}
