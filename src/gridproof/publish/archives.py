"""Archives that are the same, byte for byte, whenever their content is."""

import io
import json
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gridproof.publish.tools import Files, digest, kept

_READABLE = 0o100644 << 16


def zipped(files: Files) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)
            entry.external_attr = _READABLE
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return data.getvalue()


def unzipped(data: bytes) -> Files:
    with ZipFile(io.BytesIO(data)) as archive:
        return {one.filename: archive.read(one) for one in archive.filelist if not one.is_dir()}


def bundled(files: Files) -> bytes:
    """For a worker, which unpacks this far sooner than a zip.

    It is one zlib stream: a line of JSON with each file's name and size, and then their bytes.
    """
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names]).encode()
    return zlib.compress(b"".join([index, b"\n", *map(files.__getitem__, names)]))


def unbundled(data: bytes) -> Files:
    stream = io.BytesIO(zlib.decompress(data))
    return {name: stream.read(size) for name, size in json.loads(stream.readline())}


def kept_bundle(name: str, inputs: Iterable[bytes | str], make: Callable[[Path], Files]) -> bytes:
    """A bundle of what `make` returns, given an empty folder to work in.

    It is cached for these inputs, which must hold all that it depends on, its maker's code too.
    """

    def write(path: Path) -> None:
        path.write_bytes(bundled(make(path.parent)))

    key = digest([*inputs, Path(__file__).read_bytes()])
    return kept(f"{name}-{key}.bin", write, _is_whole).read_bytes()


def _is_whole(path: Path) -> bool:
    try:
        return bool(zlib.decompress(path.read_bytes()))
    except zlib.error:
        return False
