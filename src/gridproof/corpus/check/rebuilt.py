"""The quick way through `verify`: rows that are just what their seeds give when built again.

A game that offers `rebuild` builds and solves a batch of seeds at once. Every other row, and a
sample of these, is left to the readable rules.
"""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from gridproof.contracts.columns import Need, Row
from gridproof.contracts.game import Game
from gridproof.core.constants import MAX_SEED
from gridproof.core.errors import SettingsError
from gridproof.core.random import mix
from gridproof.corpus.make import blocks
from gridproof.corpus.make.write import json_lines
from gridproof.corpus.manifest import Manifest
from gridproof.corpus.read.records import CsvRecord, LineRecord, ParquetRecord, Record

SAMPLE_ONE_IN = 50
LEAST_SAMPLE = 200
"""A smaller corpus has a larger share of its rows sampled, so that about this many are."""
_SEED_IN_JSON = re.compile(r'"seed":(\d{1,10}),')


def rebuilt_rows(manifest: Manifest, settings: Any, records: list[Record]) -> dict[int, Row]:
    """By their places in the batch, the `hash`, `split` and `label` of the records that pass."""
    game, first = manifest.maker(), records[0]
    one_in = max(1, min(SAMPLE_ONE_IN, manifest.rows // LEAST_SAMPLE))
    seeds = {place: _seed_of(record) for place, record in enumerate(records)}
    seeds = {at: seed for at, seed in seeds.items() if 0 <= seed <= MAX_SEED and mix(seed) % one_in}
    keys, need = ("seed", "hash", "split", game.rows.label_column), Need()
    if isinstance(first, CsvRecord):
        if tuple(first.header.names) != game.rows.csv_columns or not _fits_csv(game, settings):
            return {}
        need = Need(game.rows.csv_columns + keys)
    block = game.rows.rebuild(settings, [*seeds.values()], need) if seeds else None
    if block is None:
        return {}
    table = blocks.finish(game, settings, block, np.array([*seeds.values()]), need).rows
    if isinstance(first, CsvRecord):
        cells = (table[name].cast("string").to_pylist() for name in game.rows.csv_columns)
        contents: list[Any] = list(map(list, zip(*cells, strict=True)))
    elif isinstance(first, LineRecord):
        contents = json_lines(game.columns(settings), table, '{"format"' not in first.content[:9])
    else:
        contents = table.to_pylist()
    rows = table.select(keys).rename_columns([*keys[:-1], "label"]).to_pylist()
    made = {row["seed"]: (row, content) for row, content in zip(rows, contents, strict=True)}
    return {
        place: made[seed][0]
        for place, seed in seeds.items()
        if seed in made and _is_same(records[place].content, made[seed][1])
    }


def _fits_csv(game: Game, settings: Any) -> bool:
    try:
        game.rows.check_csv(settings)
    except SettingsError:
        return False
    return True


def _seed_of(record: Record) -> int:
    """Its seed, if that stands as Gridproof writes it, or else -1."""
    seed: Any = None
    if isinstance(record, ParquetRecord):
        seed = record.content.get("seed")
    elif isinstance(record, CsvRecord) and re.fullmatch("[0-9]{1,10}", record.content[0]):
        seed = int(record.content[0])
    elif isinstance(record, LineRecord) and (found := _SEED_IN_JSON.search(record.content)):
        seed = int(found[1])
    return seed if type(seed) is int else -1


def _is_same(found: Any, made: Any) -> bool:
    if isinstance(found, dict):  # 1 equals True, but a column of the wrong type is a fault.
        return found == made and [*map(type, found.values())] == [*map(type, made.values())]
    return bool((found.rstrip() if isinstance(found, str) else found) == made)
