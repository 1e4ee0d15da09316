"""Python sources as bytecode, which halves the time that a site takes to start.

Only the runtime's own version of Python can write it, so Node.js runs the runtime once.
"""

from pathlib import Path

from gridproof.publish.downloads import from_npm
from gridproof.publish.tools import Files, files_in, run, write_files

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


def compiled(files: Files, scratch: Path) -> Files:
    """Each `.py` file becomes a `.pyc` without docstrings or assertions, and the rest stay."""
    write_files(from_npm("pyodide"), scratch / "runtime")
    write_files(files, scratch / "sources")
    (scratch / "compile.mjs").write_bytes(_PROGRAM)
    run("compile the Python files", "node", "compile.mjs", folder=scratch)
    made = files_in(scratch / "sources")
    return {name: data for name, data in made.items() if not name.endswith(".py")}
