"""A campaign with its levels read. A plain pack is a campaign of one chapter."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from gridproof.campaign.plan import (
    COVERS,
    FILE_NAME,
    FORMAT,
    MAX_LEVELS,
    CampaignTable,
    ChapterTable,
    LevelTable,
    Listed,
    Plan,
    checked,
    choices,
    read_plan,
)
from gridproof.contracts.campaigning import Table
from gridproof.contracts.game import Game
from gridproof.core.documents import Document
from gridproof.core.errors import LevelError, counted, located, quoted
from gridproof.core.hashing import hash_text, id_of
from gridproof.core.puzzle import Puzzle
from gridproof.corpus.read.entries import found_records
from gridproof.corpus.read.records import Entry, Record
from gridproof.games import GAMES, game_named


@dataclass(frozen=True)
class Stop:
    """A level of a campaign. Its `id` is the level's own, by which progress is kept."""

    number: int
    id: str
    listed: Listed
    entry: Entry
    name: str
    tip: str
    adventure: Table

    @property
    def puzzle(self) -> Puzzle[Any, Any]:
        return self.entry.puzzle()

    @property
    def file(self) -> str:
        table = self.listed.table
        return table.file if table.row is None else f"{table.file}, row {table.row}"

    def named_entry(self) -> Entry:
        """With the name and the tip that the campaign gives it."""
        named = {"name": self.name} if self.name else {}
        row = {**self.entry.row, "tip": self.tip} if self.tip else self.entry.row
        return replace(self.entry, document=self.entry.document | named, row=row)

    @property
    def title(self) -> str:
        return f"Level {self.number}" + f", {self.name}" * bool(self.name)


@dataclass(frozen=True)
class Campaign:
    table: CampaignTable
    game: Game
    stops: tuple[Stop, ...]
    cover: Path | None
    files: tuple[Path, ...]
    """All that it was read from."""

    def stop(self, number: int) -> Stop:
        """Players count from 1."""
        if not 1 <= number <= len(self.stops):
            raise LevelError(f"the campaign has levels 1 to {len(self.stops)}, but no {number}")
        return self.stops[number - 1]


def read_campaign(path: Path) -> Campaign:
    """From a campaign file, a folder that holds one, or any file of levels."""
    path = path / FILE_NAME if path.is_dir() else path
    plan = read_plan(path) if path.suffix.lower() == ".toml" else _plan_of_pack(path)
    with located(str(path)):
        files = _Files(plan)
        entries = [(listed, files.entry(listed)) for listed in plan.levels()]
        game = game_of(plan, files)
        stops = tuple(_stops(plan, game, entries))
        cover = _cover(plan)
    return Campaign(plan.table, game, stops, cover, (path, *files.paths))


def game_of(plan: Plan, files: _Files | None = None) -> Game:
    """The game that the file names, or else that of its first level."""
    if (name := plan.table.game) is not None:
        if name.lower() not in GAMES:
            raise LevelError(f"game: {quoted(name)} is not a game{choices(name, list(GAMES))}")
        return game_named(name)
    for listed in plan.levels():
        with located(listed.place):
            is_made = listed.table.design is None or plan.file(listed.table.file).exists()
        if is_made:
            return (files or _Files(plan)).entry(listed).game
    raise LevelError(f"game: missing, and no level shows it; choose from {', '.join(GAMES)}")


def pack_records(path: Path) -> list[Record]:
    records = list(islice(found_records(path), MAX_LEVELS + 1))
    if not 0 < len(records) <= MAX_LEVELS:
        raise LevelError(
            f"{path}: a campaign has 1 to {MAX_LEVELS:,} levels; "
            "`play --corpus` browses a file of any size"
        )
    return records


class _Files:
    """Reads each file once, and no further than the last row that is asked of it."""

    def __init__(self, plan: Plan) -> None:
        self.paths: list[Path] = []
        self._plan = plan
        self._rows: dict[str, set[int]] = {}
        self._read: dict[str, tuple[dict[int, Record], int]] = {}
        for _, _, table in plan.levels():
            self._rows.setdefault(table.file, set()).add(table.row or 0)

    def entry(self, listed: Listed) -> Entry:
        table = listed.table
        with located(listed.place):
            if table.design is not None and not self._plan.file(table.file).exists():
                raise LevelError(f"{table.file} is not made yet; run `design {self._plan.path}`")
            records, count = self._records(table.file)
            if table.row is None and count > 1:
                raise LevelError(f"{table.file} holds several levels; choose one, as in row = 0")
            if (record := records.get(table.row or 0)) is None:
                held = f"it holds {counted(count, 'level')}, counted from 0"
                raise LevelError(f"row: {table.file} has no row {table.row or 0}; {held}")
            return record.entry()

    def _records(self, name: str) -> tuple[dict[int, Record], int]:
        if name not in self._read:
            self.paths.append(path := self._plan.existing(name))
            rows, kept, count = self._rows[name], {}, 0
            for count, record in enumerate(islice(found_records(path), max(rows) + 2), start=1):
                if count - 1 in rows:
                    kept[count - 1] = record
            self._read[name] = kept, count
        return self._read[name]


def _stops(plan: Plan, game: Game, entries: list[tuple[Listed, Entry]]) -> Iterator[Stop]:
    part = game.playable().campaigning
    for listed, entry in entries:
        with located(listed.place):
            entry.check_game(game)
    with located("adventure"):
        checked(part.adventure, plan.table.adventure)
    for number, chapter in enumerate(plan.table.chapter, start=1):
        with located(f"chapter {number}, adventure"):
            checked(part.adventure, chapter.adventure)
        if (emblem := chapter.emblem) and emblem not in part.emblems:
            cause = f"unknown emblem {quoted(emblem)}{choices(emblem, part.emblems)}"
            raise LevelError(f"chapter {number}: {cause}")
    for number, (listed, entry) in enumerate(entries, start=1):
        chapter, table = plan.table.chapter[listed.chapter], listed.table
        with located(listed.place):
            document = game.rules.write(entry.puzzle().level)
        with located(f"{listed.place}, adventure"):
            terms = _merged(plan.table.adventure, chapter.adventure, table.adventure)
            adventure = checked(part.adventure, terms)
        name, tip = table.name or document.get("name", ""), table.tip or chapter.tip
        yield Stop(number, hash_text(id_of(document)), listed, entry, name, tip, adventure)


def _merged(*tables: Document) -> Document:
    """A later table changes only the keys that it has, also in a table within it."""
    merged: Document = {}
    for table in tables:
        for key, value in table.items():
            are_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
            merged[key] = merged[key] | value if are_tables else value
    return merged


def _cover(plan: Plan) -> Path | None:
    if plan.table.cover is None:
        return None
    with located("cover"):
        path = plan.existing(plan.table.cover)
        if path.suffix.lower() not in COVERS:
            raise LevelError(f"a picture's name ends in one of {', '.join(COVERS)}")
    return path


def _plan_of_pack(path: Path) -> Plan:
    count, path = len(pack_records(path)), path.resolve() if path.is_symlink() else path
    rows = range(count) if count > 1 else [None]
    chapter = ChapterTable(title="Levels", level=[LevelTable(file=path.name, row=n) for n in rows])
    written = {"format": FORMAT, "title": title_from(path.stem), "chapter": [chapter]}
    return Plan(path, checked(CampaignTable, written))


def title_from(file_name: str) -> str:
    words = file_name.replace("-", " ").replace("_", " ").strip()[:100]
    return words[:1].upper() + words[1:] or "My campaign"
