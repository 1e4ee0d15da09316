"""A block: the outcomes of a run of seeds and the rows of those kept, as bytes that can travel."""

from __future__ import annotations

import hashlib
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from gridproof.contracts.columns import EVERYTHING, Block, Need
from gridproof.contracts.game import Game
from gridproof.core.constants import KEPT
from gridproof.core.hashing import HASH_MARK, SPLIT_OF_REMAINDER, SPLITS
from gridproof.corpus.columns import ids_of, key_texts, schema_of
from gridproof.corpus.make.plan import Plan

_CHECKSUM_BYTES = 32


class FinishedBlock(NamedTuple):
    outcomes: NDArray[np.uint8]
    digests: NDArray[np.uint64]
    """For each row, what no other row of the corpus may share: its hash, or else its id."""
    rows: pa.Table
    ceilings: NDArray[np.uint8] | None = None
    shortest: int = 0
    """Rows with a shorter solution than this were left out."""

    def narrowed(self, need: Need) -> FinishedBlock | None:
        """The block with just the needed columns, or None if it lacks something."""
        names = need.columns or self.rows.column_names
        if self.shortest > need.shortest or not set(names).issubset(self.rows.column_names):
            return None
        return self._replace(rows=self.rows.select(names))


def compute(plan: Plan, number: int, need: Need = EVERYTHING) -> bytes:
    """A worker's whole job. It knows nothing of duplicates or quotas."""
    seeds, game = plan.seeds(number), plan.game
    block = game.rows.build_needed(plan.settings, seeds.start, len(seeds), need)
    return _encode(finish(game, plan.settings, block, np.arange(seeds.start, seeds.stop), need))


def finish(
    game: Game, settings: Any, block: Block, seeds: NDArray[np.int64], need: Need
) -> FinishedBlock:
    """What a game made of these seeds, with the columns that every game shares."""
    outcomes = np.asarray(block.outcomes, dtype=np.uint8)
    digests = np.asarray(block.digests, dtype=np.uint64) | np.uint64(HASH_MARK)
    splits = np.array(SPLIT_OF_REMAINDER)[digests % np.uint64(len(SPLIT_OF_REMAINDER))]
    values = {
        **block.columns,
        "seed": seeds[outcomes == KEPT],
        "hash": key_texts(digests),
        "split": pa.array(SPLITS).take(splits),
    }
    if need.has("id") or game.rows.keeps_variants:
        values["id"] = key_texts(ids := ids_of(_array(block.columns["level"], pa.string())))
        digests = ids if game.rows.keeps_variants else digests
    schema = schema_of(column for column in game.columns(settings) if need.has(column.name))
    rows = pa.table([_array(values[field.name], field.type) for field in schema], schema=schema)
    if block.ceilings is None:
        return FinishedBlock(outcomes, digests, rows)
    return FinishedBlock(outcomes, digests, rows, block.ceilings.astype(np.uint8), need.shortest)


def decode(data: bytes) -> FinishedBlock | None:
    """The block, or None if the bytes are damaged, as they can be after a power cut."""
    body = memoryview(data)[_CHECKSUM_BYTES:]
    if hashlib.sha256(body).digest() != data[:_CHECKSUM_BYTES]:
        return None
    options = pa.ipc.IpcReadOptions(use_threads=False)
    rows = pa.ipc.open_stream(pa.py_buffer(body), options=options).read_all()
    extras = rows.schema.metadata
    return FinishedBlock(
        np.frombuffer(extras[b"outcomes"], np.uint8),
        np.frombuffer(extras[b"digests"], "<u8"),
        rows.replace_schema_metadata(),
        np.frombuffer(extras[b"ceilings"], np.uint8) if b"ceilings" in extras else None,
        int(extras.get(b"shortest", 0)),
    )


def _encode(block: FinishedBlock) -> bytes:
    extras = {
        "outcomes": block.outcomes.tobytes(),
        "digests": block.digests.astype("<u8").tobytes(),
    }
    if block.ceilings is not None:
        extras |= {"ceilings": block.ceilings.tobytes(), "shortest": b"%d" % block.shortest}
    rows = block.rows.replace_schema_metadata(extras)
    sink = pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
    with pa.ipc.new_stream(sink, rows.schema, options=options) as writer:
        writer.write_table(rows)
    body: bytes = sink.getvalue().to_pybytes()
    return hashlib.sha256(body).digest() + body


def _array(values: Any, kind: pa.DataType) -> pa.Array:
    is_arrow = isinstance(values, pa.Array | pa.ChunkedArray)
    return values.cast(kind) if is_arrow else pa.array(values, kind)
