"""The campaigns of one game that can be played, and what a page is told about them."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from gridproof.campaign.read import Campaign, Stop, read_campaign
from gridproof.contracts.game import Game
from gridproof.contracts.playable import level_key
from gridproof.core.documents import Document
from gridproof.core.errors import LevelError, quoted


class Watched:
    """A campaign that is read again once anything in its folders has changed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.last = read_campaign(path)
        self._stamp = _stamp(self.last)
        file = self.last.files[0].resolve()
        name = self.last.table.id or (file.parent.name if file.stem == "campaign" else file.stem)
        self.key = "my-" + re.sub(r"\W+", "-", name.lower())[:60]

    def latest(self) -> Campaign:
        if (stamp := _stamp(self.last)) != self._stamp:
            found = read_campaign(self._path)
            if found.game is not self.last.game:
                raise LevelError("the campaign is now of another game; start `play` again")
            self.last, self._stamp = found, stamp
        return self.last


class Shelf:
    def __init__(self, game: Game, opened: Watched | None = None) -> None:
        self._opened = opened if opened and opened.last.game is game else None
        self.opened = self._opened.key if self._opened else None
        """The key of the campaign that takes the place of the game's lobby."""
        self._shipped = {path.parent.name: path for path in game.playable().campaigning.shipped()}
        self._read: dict[str, Campaign] = {}

    def find(self, key: str, *, looks_again: bool = True) -> Campaign | None:
        if self._opened and key == self.opened:
            return self._opened.latest() if looks_again else self._opened.last
        if key in self._shipped and key not in self._read:
            self._read[key] = read_campaign(self._shipped[key])
        return self._read.get(key)

    def get(self, key: str) -> Campaign:
        if (campaign := self.find(key)) is None:
            raise LevelError(f"there is no campaign {quoted(key)} here")
        return campaign

    def listings(self, points: Mapping[str, int]) -> list[Document]:
        """Each campaign with the player's stars, and without its levels."""
        keys = [self.opened] if self.opened else self._shipped
        return [_listing(key, self.get(key), points) for key in keys]

    def locate(self, source: Document) -> tuple[Campaign, Stop] | None:
        """Where a run's level now stands. If it was edited, the level that its file now holds."""
        if (campaign := self.find(source.get("campaign", ""), looks_again=False)) is None:
            return None
        stops = campaign.stops
        same = [stop for stop in stops if stop.id == source["level"]]
        found = same or [stop for stop in stops if stop.file == source.get("file")]
        nearest = min(found, key=lambda stop: abs(stop.number - source["number"]), default=None)
        return None if nearest is None else (campaign, nearest)

    def place(self, source: Document) -> Document | None:
        """What a run's page shows of its campaign, as `schemas.Place` describes."""
        if (found := self.locate(source)) is None:
            return None
        campaign, stop = found
        hints, given = stop.listed.table.hints, source.get("hints", 0)
        return {
            "key": source["campaign"],
            "is_opened": source["campaign"] == self.opened,
            "title": campaign.table.title,
            "colours": campaign.table.colours.model_dump(exclude_none=True),
            "chapter": campaign.table.chapter[stop.listed.chapter].title,
            "number": stop.number,
            "count": len(campaign.stops),
            "name": stop.name,
            "tip": stop.tip,
            "hints": hints[:given],
            "hints_left": len(hints[given:]),
            "file": _download_name(stop),
            "is_edited": stop.id != source["level"],
        }


def source_of(key: str, stop: Stop) -> Document:
    """What a run remembers, to find its level again."""
    return {"campaign": key, "number": stop.number, "level": stop.id, "file": stop.file}


def _listing(key: str, campaign: Campaign, points: Mapping[str, int]) -> Document:
    table = campaign.table
    chapters: list[Document] = [
        chapter.model_dump(include={"title", "about", "emblem"}) | {"levels": []}
        for chapter in table.chapter
    ]
    for stop in campaign.stops:
        stars = points.get(level_key(stop.id), 0)
        level = {"number": stop.number, "name": stop.name, "stars": stars}
        chapters[stop.listed.chapter]["levels"].append(level)
    told = table.model_dump(
        include={"title", "author", "about", "ending", "colours"}, exclude_none=True
    )
    return told | {"key": key, "has_cover": campaign.cover is not None, "chapters": chapters}


def _download_name(stop: Stop) -> str:
    """A row must never be saved over the file that holds the other rows."""
    table = stop.listed.table
    path = PurePosixPath(table.file.replace("\\", "/"))
    return path.name if table.row is None else f"{path.stem}-row-{table.row}.json"


def _stamp(campaign: Campaign) -> list[object]:
    """Whole folders count, since a map may name a file beside it."""
    stamp: list[object] = []
    for folder in dict.fromkeys(path.parent for path in campaign.files):
        with suppress(OSError), os.scandir(folder) as found:
            for file in found:
                with suppress(OSError):
                    facts = file.stat()
                    stamp.append((file.path, facts.st_mtime_ns, facts.st_size))
    return stamp
