"""Levels that arrive in a request as the bytes of a file."""

import base64

from gridproof.contracts.game import Game
from gridproof.contracts.playable import Upload
from gridproof.core.documents import Document
from gridproof.core.errors import LevelError
from gridproof.core.files import UserFile
from gridproof.core.options import read_number
from gridproof.corpus.read.entries import checked_options, source_records


def uploaded_level(upload: Upload, game: Game) -> Document:
    """The level in an upload, checked, with any solution that came with it."""
    try:
        data = base64.b64decode(upload.data, validate=True)
    except ValueError:
        raise LevelError("file.data: not Base64") from None
    # A few bytes of Parquet can unpack to gigabytes.
    if data.startswith(b"PAR1"):
        raise LevelError(f"{upload.name}: open a Parquet corpus with `play --corpus`")
    options = dict(upload.options)
    row = options.pop("row", None)
    records = list(source_records(UserFile(upload.name, data, checked_options(options))))
    if not records:
        raise LevelError(f"{upload.name}: the file holds no level")
    if row is None and len(records) > 1:
        raise LevelError(
            f"{upload.name} holds {len(records):,} levels; choose one with the option --row, "
            f"from --row 0 to --row {len(records) - 1}"
        )
    record = records[read_number("row", row or 0, 0, len(records) - 1)]
    entry = record.entry()
    if entry.game is not game:
        found = f"a {entry.game.name} level"
        raise LevelError(f"{upload.name}: this is {found}, not a {game.name} level")
    puzzle = entry.puzzle()
    return game.rules.write(puzzle.level, puzzle.solution)
