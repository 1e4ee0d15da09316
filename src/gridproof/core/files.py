"""A user's file as bytes, and as text however it was saved."""

import codecs
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath

from gridproof.core.errors import LevelError
from gridproof.core.options import Options

MAX_LEVEL_BYTES = 4 * 2**20
"""The most that a level file, or one row of a corpus, may hold."""

# UTF-32's marks begin with UTF-16's, so they come first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def decoding_of(head: bytes) -> tuple[str, str]:
    """The encoding of text that starts with these bytes, and what to do with bytes outside it.

    Windows-1252 looks like UTF-8 until its first accent, which may come anywhere in the file.
    """
    encoding = _encoding_of(head)
    return encoding, "windows-1252" if encoding == "utf-8" else "replace"


def _encoding_of(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if len(head) >= 4 and head[0] and head[2] and not head[1] and not head[3]:
        return "utf-16-le"
    if len(head) >= 4 and head[1] and head[3] and not head[0] and not head[2]:
        return "utf-16-be"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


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
