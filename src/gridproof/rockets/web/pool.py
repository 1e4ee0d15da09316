"""Designed levels for endless and daily play, from a file in rising rating.

Links depend on the files and on the picks made here, so neither may change. Add a pool instead.
"""

from __future__ import annotations

import json
from datetime import date, datetime
from functools import cache
from pathlib import Path

from gridproof.core.documents import Document
from gridproof.core.random import Random

LATEST_POOL = 2
_BANDS, _GENTLE_BANDS = 30, 10


def pool_file(pool: int) -> Path:
    return Path(__file__).with_name(f"pool-{pool}.jsonl")


def for_stage(pool: int, seed: int, stage: int) -> Document:
    """Each stage draws from the next band of ratings. After the last, the harder bands return."""
    lines, band = _lines(pool), stage - 1
    if band >= _BANDS:
        band = _GENTLE_BANDS + (band - _BANDS) % (_BANDS - _GENTLE_BANDS)
    size = len(lines) // _BANDS
    return _document(lines[band * size + Random(seed, stream=stage).below(size)])


def for_day(pool: int, seed: int) -> Document:
    """The days take turns through all but the hardest fifth, so that none repeats for months."""
    lines, day = _lines(pool), day_of(seed)
    turns = Random(pool).shuffled(lines[: len(lines) * 4 // 5])
    return _document(turns[(day.toordinal() if day else seed) % len(turns)])


def day_of(seed: int) -> date | None:
    """The date that a seed like 20261225 spells."""
    try:
        return datetime.strptime(str(seed), "%Y%m%d").date()
    except ValueError:
        return None


@cache
def _lines(pool: int) -> list[str]:
    return pool_file(pool).read_text(encoding="utf-8").splitlines()


def _document(line: str) -> Document:
    document: Document = json.loads(line)
    return document
