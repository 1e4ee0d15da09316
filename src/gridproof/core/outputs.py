"""Writing files so that a crash leaves the old content or the new, and never a mixture."""

import hashlib
import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gridproof.core.errors import GridproofError, SettingsError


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


def check_output(
    path: Path,
    suffixes: Sequence[str],
    force: bool,
    inputs: Sequence[str | os.PathLike[str] | None],
) -> None:
    if path.suffix.lower() not in suffixes:
        raise SettingsError(f"{path} must end in {' or '.join(suffixes)}")
    if any(given is not None and Path(given).resolve() == path.resolve() for given in inputs):
        raise GridproofError(f"{path} is an input; write to another file")
    check_writable(path, force)


def publish(draft: Path, path: Path, force: bool) -> None:
    """Move a draft into place. Without force, a file that has appeared there meanwhile stays."""
    if not force:
        try:
            os.link(draft, path)  # Unlike a rename, this fails if the name is taken.
        except OSError:  # It is taken, or this file system has no links.
            check_writable(path, force)
        else:
            draft.unlink()
            return
    draft.replace(path)


@contextmanager
def drafted(path: Path, force: bool) -> Iterator[Path]:
    """A file to write in, which takes the place of `path` unless the block raises."""
    draft = beside(path, f".{secrets.token_hex(4)}.tmp")
    try:
        yield draft
        publish(draft, path, force)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes, force: bool = True) -> None:
    with drafted(path, force) as draft:
        draft.write_bytes(data)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
