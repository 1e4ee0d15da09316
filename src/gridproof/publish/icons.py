"""A site's icon for a tab or a home screen: a mirrored pattern of tiles, in its own colours."""

import hashlib
import struct
import zlib

import numpy as np

_TILES, _MARGIN = 5, 2
"""A phone may cut an icon to a circle, which the margin survives."""


def icon(name: str, background: str, accent: str, pixels: int) -> bytes:
    """As a PNG, with a pattern that depends only on the name."""
    chances = np.frombuffer(hashlib.sha256(name.encode()).digest(), np.uint8)
    half = (chances[: _TILES * 3].argsort() < 9).reshape(_TILES, 3)
    tiles = np.pad(np.hstack([half, half[:, 1::-1]]), _MARGIN)
    place, within = np.divmod(np.arange(pixels) * len(tiles), pixels)
    is_face = abs(within / pixels - 0.5) < 0.44
    rows = tiles[np.ix_(place, place)] & np.outer(is_face, is_face)
    chunks = {
        b"IHDR": struct.pack(">2I5B", pixels, pixels, 8, 3, 0, 0, 0),
        b"PLTE": bytes.fromhex(background[1:] + accent[1:]),
        b"IDAT": zlib.compress(np.pad(rows, ((0, 0), (1, 0))).astype(np.uint8).tobytes()),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
