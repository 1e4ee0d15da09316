"""Pyodide, with one archive of the standard library and the wheels, less what no game uses."""

import re
from collections.abc import Sequence

from gridproof.publish.archives import unzipped
from gridproof.publish.bytecode import compiled
from gridproof.publish.downloads import PINS, from_npm, from_wheel
from gridproof.publish.tools import Files

_FOR_IMPORTING = ("attrs", "charset_normalizer", "defusedxml", "pytiled_parser")
"""The wheels that only the reading of a player's own files needs."""

_UNUSED = re.compile(
    r"""
    (__phello__|_pyrepl|_pydatetime|_pyio|argparse|bdb|cProfile|cmd|configparser|doctest|ftplib
      |getopt|http/server|imaplib|mailbox|modulefinder|multiprocessing|optparse|pdb|pickletools|plistlib
      |poplib|profile|pstats|pyclbr|pydoc|smtplib|socketserver|tarfile|trace|unittest|wave|wsgiref
      |xmlrpc|logging/config|logging/handlers|ctypes/macholib)\b
    | numpy/(_pyinstaller|char|ctypeslib|f2py|fft|linalg|ma|polynomial|random|testing)/
    | numpy/(.*/)?(tests/|conftest|_simd|\w+_tests\.)
    | pydantic/(v1/|experimental/|mypy)
    | charset_normalizer/(cli/|.*\.so$)
    """,
    re.VERBOSE,
)
_EMPTIED = {
    # NumPy imports these as it starts. One takes a few names from `linalg`, and calls none of them.
    "numpy/linalg.py": b"eigvals = inv = lstsq = matrix_power = None",
    "numpy/_core/_add_newdocs.py": b"",
    "numpy/_core/_add_newdocs_scalars.py": b"",
}
# Not every file server knows `.mjs`, and a module with the wrong type is refused.
_RENAMED = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}


def wheels_for(*, imports_files: bool) -> list[str]:
    return [name for name in PINS["wheels"] if imports_files or name not in _FOR_IMPORTING]


def runtime_files(wheels: Sequence[str]) -> Files:
    files = {new: from_npm("pyodide")[old] for old, new in _RENAMED.items()}
    return files | {"libraries.bin": compiled("libraries", _libraries(wheels))}


def _libraries(wheels: Sequence[str]) -> Files:
    files = unzipped(from_npm("pyodide")["python_stdlib.zip"])
    for name in wheels:
        files |= from_wheel(name)
    code = (name for name in files if name.endswith((".py", ".so")) and not _UNUSED.match(name))
    return {name: files[name] for name in code} | _EMPTIED
