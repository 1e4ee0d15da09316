"""Other programs, and the folder in which their work is kept for the next time."""

import hashlib
import logging
import shutil
import subprocess
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from gridproof.core.errors import GridproofError
from gridproof.core.outputs import beside, cache_root

Files = dict[str, bytes]
"""By their paths, with forward slashes."""

say = logging.getLogger("gridproof").warning


def run(
    doing: str, *command: str | Path, folder: Path, environment: Mapping[str, str] | None = None
) -> None:
    if (program := shutil.which(command[0])) is None:
        raise GridproofError(
            f"`publish` needs {command[0]}, which is not on the PATH;"
            " install Node.js 20 or later with npm, and try again"
        )
    done = subprocess.run(
        [program, *command[1:]],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        ending = "\n".join(line[:200] for line in done.stderr.strip().splitlines()[-6:])
        raise GridproofError(f"could not {doing}:\n{ending}")


def digest(parts: Iterable[bytes | str]) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return hashed.hexdigest()[:16]


def digest_of(files: Files) -> str:
    return digest(part for pair in sorted(files.items()) for part in pair)


def files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(files: Files, folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def kept(name: str, make: Callable[[Path], None], is_sound: Callable[[Path], bool]) -> Path:
    """The cached file of this name. If it is missing or damaged, `make` writes it at a path."""
    path = cache_root() / "publish" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(beside(path, ".lock")):
        if not (path.is_file() and is_sound(path)):
            with TemporaryDirectory(prefix=".draft-", dir=path.parent) as scratch:
                make(Path(scratch, name))
                Path(scratch, name).replace(path)
    return path
