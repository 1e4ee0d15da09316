"""`FILE.manifest.json`: how a corpus was made and what it holds.

It records no time, host or worker count, so that equal runs write equal manifests.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, NonNegativeInt

from gridproof.contracts.game import Game
from gridproof.core.constants import MAX_SEED
from gridproof.core.documents import Document, parse_json, validate
from gridproof.core.errors import LevelError, located
from gridproof.core.files import read_file
from gridproof.core.outputs import beside, write_whole
from gridproof.games import game_named
from gridproof.upgrade.manifest import upgrade_manifest


class Recipe(BaseModel):
    """What decides a corpus's rows."""

    format: str
    game: str
    settings: dict[str, Any]
    versions: dict[str, int]
    count: int = Field(ge=1, le=MAX_SEED + 1)
    start_seed: int = Field(ge=0, le=MAX_SEED)
    balance_by: str | None = None
    shard: str | None = None


class Manifest(Recipe):
    format: Literal["gridproof-manifest/2"] = "gridproof-manifest/2"
    rows: NonNegativeInt
    complete: bool
    seeds_tried: NonNegativeInt
    discards: dict[str, NonNegativeInt]
    labels: dict[str, NonNegativeInt]
    splits: dict[str, NonNegativeInt]
    written_by: dict[str, str]
    sha256: str

    def maker(self) -> Game:
        return game_named(self.game).maker(self.settings)

    def game_settings(self) -> Any:
        return self.maker().source.settings(self.settings)


def manifest_path(corpus: Path) -> Path:
    return beside(corpus, ".manifest.json")


def read_manifest(corpus: Path) -> Manifest | None:
    """The manifest beside a corpus, if there is one."""
    path = manifest_path(corpus)
    if not path.exists():
        return None
    with located(str(path)):
        manifest = validate(Manifest, upgrade_manifest(read_json_object(path)))
        # No setting may come from today's defaults, which need not be those of its release.
        for name in manifest.maker().source.describe(manifest.game_settings()):
            if name not in manifest.settings:
                raise LevelError(f"settings.{name}: missing")
    return manifest


def write_manifest(corpus: Path, manifest: Manifest) -> None:
    text = json.dumps(manifest.model_dump(), indent=2) + "\n"
    write_whole(manifest_path(corpus), text.encode())


def read_json_object(path: Path) -> Document:
    document = parse_json(read_file(path).text)
    if not isinstance(document, dict):
        raise LevelError("expected a JSON object")
    return document
