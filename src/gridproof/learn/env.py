"""The environment that a Minari dataset names if it was made with an earlier release.

Its observations keep their shape. Its episode i is level i: of those that the dataset carries
(`gridproof-carried/1`), or else of the rows that its corpus stores in the split, from the first on.
"""

from __future__ import annotations

import base64
import json
import zlib
from itertools import islice
from typing import Any

from gridproof.contracts.shown import encoding_for
from gridproof.core.documents import Document, parse_json
from gridproof.core.errors import LevelError, quoted
from gridproof.corpus.read.levels import ALL, Levels
from gridproof.games import game_named
from gridproof.learn.envs.games import Games
from gridproof.learn.envs.pool import Pool, make_pool
from gridproof.learn.envs.single import SingleEnv
from gridproof.upgrade.rows import STORED

_CHOOSING = ("corpus", "split", "label", "pool_size", "side")


def _stored_pool(name: str, carried: Document | None = None, **keywords: Any) -> Pool:
    if keywords.get("corpus") is None:
        return make_pool(name, **keywords)
    game = game_named(name)
    corpus, split, label, most, side = chosen = [keywords.pop(key, None) for key in _CHOOSING]
    if keywords:
        raise LevelError(f"an exported dataset's environment takes no {quoted(min(keywords))}")
    if carried and carried["format"] != "gridproof-carried/1":
        raise LevelError(f"{quoted(carried['format'])} needs a newer Gridproof")
    if carried and carried["keywords"] == json.dumps(chosen, default=str):
        lines = zlib.decompress(base64.b64decode(carried["levels"])).decode().split("\n")
        levels = [game.rules.read(parse_json(line)).level for line in lines]
        return Pool(game, encoding_for(game, side, side), len(levels), levels)
    source, wanted = Levels(corpus, ALL, label), (split or "train").lower()
    rows = (
        row
        for row in source.rows(["level", STORED["split"]])
        if wanted in (ALL, (row.get(STORED["split"]) or row["split"]).lower())
    )
    levels = [source.puzzle(row).level for row in islice(rows, most)]
    return Pool(game, source.encoding(side), len(levels), levels)


class Stored(Games):
    _make_pool = staticmethod(_stored_pool)

    def _open(self, count: int, render_mode: str | None, game: str, levels: Document) -> None:
        """A dataset that its user collected in a version 1 environment says so, and is flat."""
        is_flat = levels.pop("env_version", 0)
        super()._open(count, render_mode, game, levels)
        self._space = self._space if is_flat else self._encoding.space


class GameEnv(Stored, SingleEnv):
    pass
