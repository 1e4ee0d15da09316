"""Writing files so that a crash leaves the old content or the new, and never a mixture."""

import filecmp
import hashlib
import os
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from gridproof.core.errors import GridproofError, SettingsError
from gridproof.core.interrupts import finally_run, uninterrupted


def cache_root() -> Path:
    """Where work is kept that can be done again."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("GRIDPROOF_CACHE") or user_cache_path("gridproof")).absolute()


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
    refuse_if_input(path, inputs)
    check_writable(path, force)


def refuse_if_input(path: Path, inputs: Sequence[str | os.PathLike[str] | None]) -> None:
    for given in filter(None, inputs):
        with suppress(OSError):  # One of the two is no file.
            if path.samefile(given):
                raise GridproofError(f"{path} is an input; write to another file")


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
        with finally_run(lambda: draft.unlink(missing_ok=True)):
            yield draft
            publish(draft, path, force)
    except OSError as error:
        # An error that names another file is of an input, which the block was reading.
        name = path if error.filename in (None, str(draft)) else error.filename
        raise OSError(error.errno, error.strerror, str(name)) from None


@contextmanager
def drafted_set(
    folder: Path, force: bool, is_earlier: Callable[[Path], bool] = lambda path: False
) -> Iterator[Path]:
    """A folder to write in, whose files then all move into `folder`, or else none of them.

    An equal file is not in the way. `is_earlier` tells the files of a set that this one replaces.
    """
    if folder.exists() and not folder.is_dir():
        raise GridproofError(f"{folder} is a file; name a folder to write into")
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=folder) as scratch:
        yield Path(scratch)
        drafts = {folder / draft.name: draft for draft in sorted(Path(scratch).iterdir())}
        stale = [
            path for path in sorted(folder.iterdir()) if path not in drafts and is_earlier(path)
        ]
        changed = [
            path
            for path, draft in drafts.items()
            if not (path.is_file() and filecmp.cmp(draft, path, shallow=False))
        ]
        for path in (*changed, *stale):
            check_writable(path, force)
        with uninterrupted():
            for path in changed:
                publish(drafts[path], path, force)
            for path in stale:
                path.unlink()


def write_whole(path: Path, data: bytes, force: bool = True) -> None:
    with drafted(path, force) as draft:
        draft.write_bytes(data)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
