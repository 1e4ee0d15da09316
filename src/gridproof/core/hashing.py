"""A level's identity, and the split that follows from it. Corpora depend on both staying fixed."""

HASH_MARK = 0b11 << 62
"""Set in every hash, so that its text starts with a letter and no spreadsheet reads a number."""

SPLITS = ("train", "valid", "test")
SPLIT_OF_REMAINDER = (0,) * 18 + (1, 2)
"""The split for each value of `hash % 20`: 90%, 5% and 5%."""


def hash_text(digest: int) -> str:
    """A game's 64-bit layout digest as the 16 characters of a `hash` column."""
    return f"{digest | HASH_MARK:016x}"


def split_of(digest: int) -> str:
    return SPLITS[SPLIT_OF_REMAINDER[(digest | HASH_MARK) % len(SPLIT_OF_REMAINDER)]]
