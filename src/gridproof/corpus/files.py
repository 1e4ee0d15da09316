"""Writing files so that a crash leaves the old content or the new, and never a mixture."""

import hashlib
import os
from pathlib import Path

from gridproof.core.errors import GridproofError


def beside(path: Path, ending: str) -> Path:
    """`puzzles.csv` and `.parts` give `puzzles.csv.parts`."""
    return path.with_name(path.name + ending)


def check_writable(path: Path, force: bool) -> None:
    """Refuse to replace a file unasked, or to start work whose result has nowhere to go."""
    if path.is_dir():
        raise GridproofError(f"{path} is a folder; name a file to write")
    if path.exists() and not force:
        raise GridproofError(f"{path} exists; give --force to replace it")
    path.parent.mkdir(parents=True, exist_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    draft = beside(path, f".{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
