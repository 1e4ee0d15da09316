"""Small helpers for the learning kit's tests."""

import json

import gymnasium
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from gridproof import learn
from gridproof.contracts.shown import environment_id

NO_WARNINGS = pytest.mark.filterwarnings("error", "ignore:.*gridproof/.*-v0 is out of date")
"""Importing the kit ignores that one too, but pytest sets filters of its own."""

PLAIN = {"size": 5, "walls": 5, "mice": 2, "rockets": 1, "cats": "0-2", "holes": "0-6", "arrows": 3}
"""Rockets settings that the eleven-column CSV can hold, and that reach three labels."""

# M . .    The mouse runs east and then round the border, for ever.
# . R .    One arrow on its way, pointing at the rocket, wins.
# . . .
RING = {
    "format": "gridproof/1",
    "game": "rockets",
    "width": 3,
    "height": 3,
    "mice": [[0, 0, "east"]],
    "rockets": [[1, 1]],
    "arrows": 2,
    "solution": [[1, 0, "south"]],
}


def joined(batches):
    return learn.Batch(*map(np.concatenate, zip(*batches, strict=True)))


def rows_of(corpus):
    return pq.read_table(corpus).to_pylist()


def write_parquet(path, rows, **options):
    pq.write_table(pa.Table.from_pylist(rows), path, **options)
    return path


def write_lines(path, *documents):
    path.write_text("".join(json.dumps(document) + "\n" for document in documents))
    return path


def make(name, version=0, **options):
    return gymnasium.make(environment_id(name, version), **options)


def on(tmp_path, document, **options):
    path = write_lines(tmp_path / "level.jsonl", document)
    return make(document["game"], corpus=path, split="all", **options).unwrapped


def everything(corpus, **options):
    return joined(learn.Loader(corpus, "all", **options))
