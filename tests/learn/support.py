"""Small helpers for the learning kit's tests."""

import json
from math import isqrt
from unittest import mock

import gymnasium
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from gridproof import learn
from gridproof.contracts.shown import environment_id
from gridproof.games import game_named
from gridproof.learn import constants

NO_WARNINGS = pytest.mark.filterwarnings("error")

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


def make(name, **options):
    return gymnasium.make(environment_id(name), **options)


def make_vec(name, count, mode="vector_entry_point", **options):
    return gymnasium.make_vec(environment_id(name), count, mode, **options)


def readable(name, count, **options):
    """A vector environment that plays by the readable rules, as that of a game with no kernels."""
    with mock.patch.dict(vars(game_named(name)), native=None):
        return make_vec(name, count, **options)


def planes_of(name, flat):
    """Flat observations of a square grid, with their planes apart."""
    count = {"rockets": constants.ROCKETS_PLANES, "forest": constants.FOREST_PLANES}[name]
    side = isqrt(flat.shape[-1] // count)
    return flat.reshape(*flat.shape[:-1], count, side, side)


def on(document, **options):
    return make(document["game"], corpus=[document], split="all", **options).unwrapped


def everything(corpus, **options):
    return joined(learn.Loader(corpus, "all", **options))
