"""A level's two keys, and its split. Corpora depend on all three staying fixed.

The `id` covers all that changes the puzzle or its answer, and names the level. The `hash` covers
only what a learner could memorise, and decides the split.
"""

from hashlib import sha256
from typing import NamedTuple

from gridproof.core.documents import Document, dump_json

HASH_MARK = 0b11 << 62
"""Set in every key, so that its text starts with a letter and no spreadsheet reads a number."""
SPLITS = ("train", "valid", "test")
SPLIT_OF_REMAINDER = (0,) * 18 + (1, 2)
"""The split for each value of `hash % 20`: 90%, 5% and 5%."""


class Identity(NamedTuple):
    id: str
    hash: str
    split: str

    @staticmethod
    def of(document: Document, digest: int) -> "Identity":
        """From a level as its game writes it, and its game's digest of it."""
        return Identity(hash_text(id_of(document)), hash_text(digest), split_of(digest))


def id_of(document: Document) -> int:
    text = dump_json(_nameless(document)).encode()
    return int.from_bytes(id_bytes(text)) | HASH_MARK


def id_bytes(text: bytes) -> bytes:
    """The id, less its mark, of a level's JSON with no name, solution or spaces."""
    return sha256(text).digest()[:8]


def hash_text(digest: int) -> str:
    """A 64-bit digest as the 16 characters of an `id` or a `hash`."""
    return f"{digest | HASH_MARK:016x}"


def split_of(digest: int) -> str:
    return SPLITS[SPLIT_OF_REMAINDER[(digest | HASH_MARK) % len(SPLIT_OF_REMAINDER)]]


def _nameless(document: Document) -> Document:
    return {
        key: _nameless(value) if isinstance(value, dict) else value
        for key, value in document.items()
        if key not in ("name", "solution")
    }
