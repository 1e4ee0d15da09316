"""Python sources as bytecode, which halves the time that a site takes to start.

Only the runtime's own version of Python can write it, so Node.js runs the runtime once.
"""

from pathlib import Path

from gridproof.publish.archives import kept_bundle
from gridproof.publish.downloads import PINS, from_npm
from gridproof.publish.tools import Files, digest_of, files_in, run, say, write_files

_PROGRAM = b"""
import { loadPyodide } from "./runtime/pyodide.mjs";
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.mountNodeFS("/sources", "sources");
python.runPython(`
import os, py_compile, pathlib
os.chdir("/sources")
for path in sorted(pathlib.Path().rglob("*.py")):
    py_compile.compile(
        str(path), f"{path}c", doraise=True, optimize=2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
`);
"""


def compiled(name: str, files: Files) -> bytes:
    """A bundle in which each `.py` file has become a `.pyc` without docstrings or assertions."""
    inputs = digest_of(files), str(PINS["npm"]), Path(__file__).read_bytes()
    return kept_bundle(name, inputs, lambda scratch: _compile(name, files, scratch))


def _compile(name: str, files: Files, scratch: Path) -> Files:
    say(f"Compiling the Python {name} for the browser. Later runs use the cache.")
    write_files(from_npm("pyodide"), scratch / "runtime")
    write_files(files, scratch / "sources")
    (scratch / "compile.mjs").write_bytes(_PROGRAM)
    run("compile the Python files", "node", "compile.mjs", folder=scratch)
    made = files_in(scratch / "sources")
    return {path: data for path, data in made.items() if not path.endswith(".py")}
