"""A user's file, opened: what its first bytes say about it, and its lines or rows as a stream."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from typing import IO, Any

from gridproof.core.documents import parse_json
from gridproof.core.errors import LevelError
from gridproof.core.files import MAX_LEVEL_BYTES, UserFile, decoding_of
from gridproof.corpus.read.batches import parquet_batches

_HEAD_BYTES = 2**16
_LIST_OF_LINES = re.compile(r"\s*\[[ \t]*\n\s*\{[ \t]*\"")
_OTHER_PROGRAMS = {
    b"PK\x03\x04": "a zip file or a workbook; unpack it, or save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "a workbook; save the sheet as CSV",
    b"\x1f\x8b\x08": "compressed with gzip; unpack it first",
}


class Opened:
    """Read it once, by one of `whole`, `lines` and `parquet_rows`."""

    def __init__(self, name: str, file: IO[bytes]) -> None:
        if not file.seekable():
            # The head is read twice, which a pipe does not allow.
            file = io.BytesIO(UserFile(name, file.read(MAX_LEVEL_BYTES + 1)).data)
        self._file = file
        self.head = UserFile(name, file.read(_HEAD_BYTES))
        self._size = file.seek(0, io.SEEK_END)
        file.seek(0)
        for magic, what in _OTHER_PROGRAMS.items():
            if self.head.data.startswith(magic):
                raise LevelError(f"this is {what}")

    @property
    def is_parquet(self) -> bool:
        return self.head.data.startswith(b"PAR1")

    @property
    def is_json(self) -> bool:
        return self.head.text.lstrip().startswith(("{", "["))

    @property
    def is_json_lines(self) -> bool:
        lines = [line.strip() for line in self.head.text.lstrip().split("\n", 20) if line.strip()]
        if self.head.suffix in (".jsonl", ".ndjson"):
            return not lines or lines[0] not in ("{", "[")
        return len(lines) > 1 and lines[0][0] + lines[0][-1] + lines[1][0] == "{}{"

    @property
    def is_long_list(self) -> bool:
        """Whether it is a JSON list too large to be read whole, with one object to a line."""
        return self._size > MAX_LEVEL_BYTES and bool(_LIST_OF_LINES.match(self.head.text))

    def whole(self) -> bytes:
        """The content, or enough of it to show that it is too large for a level."""
        return self._file.read(MAX_LEVEL_BYTES + 1)

    def lines(self) -> Iterator[str]:
        with io.TextIOWrapper(self._file, *decoding_of(self.head.data)) as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LEVEL_BYTES + 1), ""), 1):
                if len(line) > MAX_LEVEL_BYTES:
                    raise LevelError(f"line {number}: longer than {MAX_LEVEL_BYTES // 2**20} MiB")
                yield line.lstrip("\ufeff").rstrip("\x1a")

    def parquet_rows(self, wanted: Callable[[str], bool] = bool) -> Iterator[dict[str, Any]]:
        """Each row, with the columns whose names are wanted."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        try:
            table = pq.ParquetFile(self._file, pre_buffer=False)
            names = list(filter(wanted, table.schema_arrow.names))
            for group in range(table.num_row_groups):
                for batch in parquet_batches(self._file, table, group, names, 256):
                    kind = pa.struct(batch.schema)
                    has_json = "arrow.json" in str(kind)
                    yield from (
                        _parsed(row, kind) if has_json else row for row in batch.to_pylist()
                    )
        except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
            raise LevelError(f"damaged or cut short: not readable as Parquet ({error})") from None


def _parsed(value: Any, kind: Any) -> Any:
    """DuckDB stores the items of a list that mixes numbers and words as JSON, and marks them so."""
    if isinstance(value, dict):
        return {name: _parsed(one, kind.field(name).type) for name, one in value.items()}
    if isinstance(value, list) and hasattr(kind, "value_type"):
        return [_parsed(one, kind.value_type) for one in value]
    is_json = getattr(kind, "extension_name", None) == "arrow.json"
    return parse_json(value, None) if is_json and value is not None else value
