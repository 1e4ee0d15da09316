"""A user's file as bytes, and as text however it was saved."""

import codecs
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath

from gridproof.core.errors import LevelError
from gridproof.core.options import Options

MAX_LEVEL_BYTES = 4 * 2**20
"""The most that a level file, or one row of a corpus, may hold."""

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def decoding_of(head: bytes) -> tuple[str, str]:
    """The encoding of text that starts with these bytes, and what to do with bytes outside it.

    Windows-1252 looks like UTF-8 until its first accent, which may come anywhere in the file, so
    it is read as UTF-8's exceptions. Only text with zero bytes is wider, and needs to be detected.
    """
    if head.count(0, 0, 512) > 1:
        from charset_normalizer import from_bytes

        # A grid of marks is chaos by the measure of prose, so no amount of it rules text out.
        if found := from_bytes(head, cp_isolation=_WIDE, threshold=1.0).best():
            return found.encoding, "replace"
    return "utf-8", "windows-1252"


@dataclass(frozen=True)
class UserFile:
    """The content of one level file, upload or command-line argument."""

    name: str
    data: bytes
    options: Options = field(default_factory=dict)
    """What the user gave for the games' `read_options`."""

    def __post_init__(self) -> None:
        if len(self.data) > MAX_LEVEL_BYTES:
            raise LevelError(f"a level file may hold at most {MAX_LEVEL_BYTES // 2**20} MiB")

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def text(self) -> str:
        return text_of(self.data)


def text_of(data: bytes) -> str:
    """Text with plain newlines. Bytes that are not text become U+FFFD."""
    text = data.decode(*decoding_of(data))
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def read_file(path: Path) -> UserFile:
    """Read a file, but no more of it than it takes to see that it is too large."""
    with path.open("rb") as file:
        return UserFile(str(path), file.read(MAX_LEVEL_BYTES + 1))
