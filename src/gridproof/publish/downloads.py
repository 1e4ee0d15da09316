"""The pinned packages, fetched by npm and pip from wherever those are set to look."""

import sys
import tarfile
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from gridproof.core.errors import GridproofError
from gridproof.core.outputs import sha256_of
from gridproof.publish.archives import unzipped
from gridproof.publish.tools import Files, kept, run, say

PINS: dict[str, dict[str, Any]] = tomllib.loads(Path(__file__).with_name("pins.toml").read_text())
_PIP = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
_FOR_PYODIDE = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
_FETCHERS = {
    "npm": (("npm", "pack", "--ignore-scripts"), "@"),
    "wheels": ((*_PIP, *_FOR_PYODIDE), "=="),
    "tools": (_PIP, "=="),
}


def fetched(kind: str, name: str) -> Path:
    """The package's file. Its hash is checked each time, so a damaged copy is fetched again."""
    version, hashes = PINS[kind][name]["version"], PINS[kind][name]["hashes"]
    command, joint = _FETCHERS[kind]

    def fetch(path: Path) -> None:
        say(f"Fetching {name} {version}.")
        run(f"fetch {name} {version}", *command, f"{name}{joint}{version}", folder=path.parent)
        (file,) = path.parent.iterdir()
        if sha256_of(file) not in hashes:
            raise GridproofError(f"{file.name} is not the file that was pinned: its hash differs")
        file.replace(path)

    return kept(f"{name}-{version}", fetch, lambda path: sha256_of(path) in hashes)


@cache
def from_npm(name: str) -> Files:
    with tarfile.open(fetched("npm", name)) as archive:
        opened = ((member.name, archive.extractfile(member)) for member in archive)
        return {path.removeprefix("package/"): file.read() for path, file in opened if file}


@cache
def from_wheel(name: str) -> Files:
    return unzipped(fetched("wheels", name).read_bytes())
