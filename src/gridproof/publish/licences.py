"""The licences of everything that a site holds."""

import json
import re
from collections.abc import Iterator, Sequence
from importlib import metadata

from gridproof.publish.downloads import PINS, from_npm, from_wheel

_IS_LICENCE = re.compile(r".*\.dist-info/(licenses/|LICENSE)")
_IN_THE_RUNTIME = {
    "MPL-2.0": "Pyodide, whose source is at https://github.com/pyodide/pyodide",
    "Python-2.0.1": "CPython, copyright the Python Software Foundation and others. Its standard"
    " library is compiled to bytecode here, and unused modules are left out",
    "MIT": "Emscripten, copyright the Emscripten authors; musl, copyright Rich Felker and others;"
    " libffi, copyright Anthony Green, Red Hat and others; Expat, copyright the Thai Open Source"
    " Software Center and the Expat maintainers; HACL*, copyright INRIA, CMU and Microsoft",
    "Apache-2.0": "LLVM's libc++ and compiler-rt, with the LLVM exception",
    "BSD-2-Clause": "mpdecimal, copyright Stefan Krah",
    "BSD-3-Clause": "Zstandard, copyright Meta Platforms",
    "Zlib": "zlib, copyright Jean-loup Gailly and Mark Adler",
    "bzip2-1.0.6": "bzip2, copyright Julian Seward",
    "0BSD": "liblzma, by the authors of XZ Utils",
    "blessing": "SQLite",
}
"""By the name of their licence. Pyodide's package holds none of the texts."""


def licences(wheels: Sequence[str]) -> str:
    opening = "This site holds the software below, each part under its own licence.\n"
    parts = (f"\n{'=' * 80}\n{name}\n\n{text.strip()}\n" for name, text in _parts(wheels))
    return opening + "".join(parts)


def _parts(wheels: Sequence[str]) -> Iterator[tuple[str, str]]:
    # Numba wrote the kernels, which hold some of its code.
    for name in ("gridproof", "numba"):
        installed = metadata.distribution(name)
        yield f"{name} {installed.version}", str(installed.read_text("licenses/LICENSE"))
    for name in wheels:
        for path, text in from_wheel(name).items():
            if _IS_LICENCE.match(path):
                yield path.replace(".dist-info", ""), text.decode()
    for licence, holders in _IN_THE_RUNTIME.items():
        text = json.loads(from_npm("spdx-license-list")[f"licenses/{licence}.json"])["licenseText"]
        yield f"In Pyodide {PINS['npm']['pyodide']['version']}: {holders}", text
