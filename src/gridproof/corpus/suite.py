"""The benchmark suite: the games' tracks, from the package's packed files to corpora."""

from __future__ import annotations

import json
import lzma
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa
from pydantic import BaseModel, Field

from gridproof.contracts.game import Game
from gridproof.contracts.tracks import Track
from gridproof.core.documents import Document, validate
from gridproof.core.errors import GridproofError, located
from gridproof.core.options import read_choice
from gridproof.core.outputs import drafted_set, sha256_of
from gridproof.core.puzzle import Puzzle
from gridproof.core.version import __version__
from gridproof.corpus.columns import ids_of, key_texts, schema_of
from gridproof.corpus.manifest import Manifest, read_json_object, write_manifest
from gridproof.corpus.read.records import ParquetRecord
from gridproof.games import all_games
from gridproof.upgrade.manifest import upgrade_manifest

INDEX, VERSION = "suite.json", 2


class Listed(BaseModel):
    """A track as a suite's folder lists it."""

    name: str = Field(pattern=r"^[\w-]+$")
    game: str
    about: str
    base: str | None
    rows: int = Field(ge=1)
    sha256: str

    def file(self, folder: Path) -> Path:
        return folder / f"{self.name}.parquet"


class Index(BaseModel):
    format: Literal["gridproof-suite/1"] = "gridproof-suite/1"
    version: int
    """Of the levels. A suite with other levels gets another number."""
    tracks: list[Listed] = Field(min_length=1)


def all_tracks() -> dict[str, tuple[Game, Track]]:
    offering = (game for game in all_games() if game.tracks)
    return {track.name: (game, track) for game in offering for track in game.tracks()}


def track_named(name: str) -> tuple[Game, Track]:
    tracks = all_tracks()
    return tracks[read_choice("track", name, list(tracks))]


def unpack(game: Game, track: Track) -> tuple[Document, pa.Table]:
    """A track's manifest, short of what depends on the file, and its rows. Nothing is solved."""
    packed = json.loads(lzma.decompress(track.file.read_bytes()))
    manifest, columns = packed["manifest"], packed["columns"]
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    rows = [{**row, **track.derive(row, manifest["settings"])} for row in rows]
    kinds = {column.name: column for column in game.columns(None)}
    schema = schema_of(tuple(kinds[name] for name in packed["order"]))
    table = pa.Table.from_pylist(rows, schema).drop_columns(set(schema.names) & {"id"})
    return upgrade_manifest(manifest), table.append_column("id", key_texts(ids_of(table["level"])))


def track_puzzles(name: str) -> Iterator[Puzzle[Any, Any]]:
    rows = unpack(*track_named(name))[1].to_pylist()
    return (ParquetRecord(f"{name}: row {n}", row).entry().puzzle() for n, row in enumerate(rows))


def write_suite(folder: Path, force: bool = False) -> Index:
    """Write every track as a corpus with its manifest, and their index."""
    tracks = all_tracks()
    with drafted_set(folder, force) as drafts:
        listed = [_write_track(*one, drafts / f"{name}.parquet") for name, one in tracks.items()]
        index = Index(version=VERSION, tracks=listed)
        (drafts / INDEX).write_text(json.dumps(index.model_dump(), indent=2) + "\n")
    return index


def read_suite(folder: Path, wanted: Collection[str] = ()) -> Index:
    """A written suite, with its files checked. `wanted` names tracks or games to keep."""
    if not (folder / INDEX).is_file():
        raise GridproofError(f"{folder} holds no {INDEX}; `suite --out DIR` writes a suite")
    with located(str(folder / INDEX)):
        index = validate(Index, read_json_object(folder / INDEX))
    known = list(dict.fromkeys(name for one in index.tracks for name in (one.game, one.name)))
    if names := {read_choice("track", name, known) for name in wanted}:
        index.tracks = [one for one in index.tracks if names & {one.game, one.name}]
    for track in index.tracks:
        if not (path := track.file(folder)).is_file() or sha256_of(path) != track.sha256:
            raise GridproofError(
                f"{path} is missing or was changed; `suite --out {folder} --force` restores it"
            )
    return index


def _write_track(game: Game, track: Track, path: Path) -> Listed:
    import pyarrow.parquet as pq

    manifest, rows = unpack(game, track)
    pq.write_table(rows, path, compression="zstd")
    sha256, writers = sha256_of(path), {"gridproof": __version__, "pyarrow": pa.__version__}
    write_manifest(path, Manifest(**manifest, written_by=writers, sha256=sha256))
    about = {"name": track.name, "game": game.name, "about": track.about, "base": track.base}
    return Listed.model_validate(about | {"rows": len(rows), "sha256": sha256})
