"""Zip files that are the same, byte for byte, whenever their content is."""

import io
import zlib
from collections.abc import Callable
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from gridproof.publish.tools import Files, kept

_READABLE = 0o100644 << 16


def zipped(files: Files, level: int = 9) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)
            entry.external_attr = _READABLE
            archive.writestr(entry, files[name], ZIP_DEFLATED, level)
    return data.getvalue()


def unzipped(data: bytes) -> Files:
    with ZipFile(io.BytesIO(data)) as archive:
        return {one.filename: archive.read(one) for one in archive.filelist if not one.is_dir()}


def kept_archive(name: str, make: Callable[[Path], Files]) -> bytes:
    """A cached zip of what `make` returns. It is given an empty folder to work in."""

    def write(path: Path) -> None:
        path.write_bytes(zipped(make(path.parent)))

    return kept(f"{name}.zip", write, _is_whole).read_bytes()


def _is_whole(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return archive.testzip() is None
    except (BadZipFile, zlib.error):
        return False
