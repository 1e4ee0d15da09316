"""Putting a site in its place, which is never that of anything but an earlier site."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from gridproof.core.errors import GridproofError
from gridproof.core.interrupts import uninterrupted
from gridproof.core.outputs import check_writable, write_whole
from gridproof.publish.archives import zipped
from gridproof.publish.tools import Files, write_files

MARK = "gridproof-site.json"
"""Every site has this file, which tells it from a folder of anything else."""
_DRAFT = ".gridproof-draft-"
_KEPT = (".git", "CNAME")
"""These belong to the host: the repository that is pushed to it, and its domain."""


def is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip"


def check_place(out: Path, force: bool, inputs: Sequence[Path] = ()) -> None:
    if inside := [path for path in inputs if path.resolve().is_relative_to(out.resolve())]:
        raise GridproofError(f"{out} holds the campaign's own {inside[0].name}; name another place")
    if is_zip(out):
        check_writable(out, force)
    elif out.exists() and not out.is_dir():
        raise GridproofError(f"{out} is a file; name a folder, or a file that ends in .zip")
    elif out.exists() and any(not path.name.startswith(_DRAFT) for path in _contents(out)):
        if not (out / MARK).is_file():
            raise GridproofError(f"{out} holds files that are no published site; name a new folder")
        if not force:
            raise GridproofError(f"{out} holds an earlier site; give --force to replace it")


def write_site(files: Files, out: Path, force: bool) -> None:
    check_place(out, force)
    if is_zip(out):
        write_whole(out, zipped(files), force)
        return
    out.mkdir(parents=True, exist_ok=True)
    earlier = _contents(out)
    with TemporaryDirectory(prefix=_DRAFT, dir=out) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        write_files(files, new)
        old.mkdir()
        with uninterrupted():
            for path in earlier:
                path.rename(old / path.name)
            # The mark comes first, so that what a crash leaves can be replaced, and the page last.
            for path in sorted(new.iterdir(), key=lambda one: (one.name != MARK, one.is_file())):
                path.rename(out / path.name)


def _contents(out: Path) -> list[Path]:
    return [path for path in out.iterdir() if path.name not in _KEPT]
