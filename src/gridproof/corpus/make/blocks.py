"""A block: the outcomes of a run of seeds and the rows of those kept, as bytes that can travel."""

from __future__ import annotations

import hashlib
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from gridproof.contracts.columns import Block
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


def compute(plan: Plan, number: int) -> bytes:
    """A worker's whole job. It knows nothing of duplicates or quotas."""
    return _encode(build(plan, plan.seeds(number)))


def build(plan: Plan, seeds: range) -> FinishedBlock:
    block = plan.game.rows.build_block(plan.settings, seeds.start, len(seeds))
    return table_of(plan, block, np.arange(seeds.start, seeds.stop))


def table_of(plan: Plan, block: Block, seeds: NDArray[np.int64]) -> FinishedBlock:
    """What a game made of these seeds, with the columns that every game shares."""
    outcomes = np.asarray(block.outcomes, dtype=np.uint8)
    digests = np.asarray(block.digests, dtype=np.uint64) | np.uint64(HASH_MARK)
    splits = np.array(SPLIT_OF_REMAINDER)[digests % np.uint64(len(SPLIT_OF_REMAINDER))]
    ids = ids_of(_array(block.columns["level"], pa.string()))
    values = {
        **block.columns,
        "seed": seeds[outcomes == KEPT],
        "id": key_texts(ids),
        "hash": key_texts(digests),
        "split": pa.array(SPLITS).take(splits),
    }
    schema = schema_of(plan.game.columns(plan.settings))
    rows = pa.table([_array(values[field.name], field.type) for field in schema], schema=schema)
    return FinishedBlock(outcomes, ids if plan.game.rows.keeps_variants else digests, rows)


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
    )


def _encode(block: FinishedBlock) -> bytes:
    extras = {
        "outcomes": block.outcomes.tobytes(),
        "digests": block.digests.astype("<u8").tobytes(),
    }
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
