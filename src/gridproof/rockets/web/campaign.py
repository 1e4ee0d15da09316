"""The campaigns. Links and stars name a puzzle by its number, so their files never change."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from gridproof import rockets
from gridproof.core.documents import Document
from gridproof.core.errors import SettingsError
from gridproof.rockets.web.chapters import CLASSIC_CHAPTERS, VOYAGE_CHAPTERS, Chapter


class Stop(NamedTuple):
    """A puzzle of a campaign."""

    chapter: str
    level: rockets.Level
    solution: tuple[rockets.Arrow, ...]


@dataclass(frozen=True)
class Campaign:
    mode: str
    chapters: dict[str, Chapter]

    @property
    def file(self) -> Path:
        return Path(__file__).with_name(f"{self.mode}.jsonl")

    @cached_property
    def stops(self) -> tuple[Stop, ...]:
        documents = map(json.loads, self.file.read_text(encoding="utf-8").splitlines())
        puzzles = ((document.pop("chapter"), rockets.read(document)) for document in documents)
        return tuple(Stop(chapter, one.level, one.solution or ()) for chapter, one in puzzles)

    def stop(self, number: int) -> Stop:
        """Players count from 1."""
        if not 1 <= number <= len(self.stops):
            raise SettingsError(f"the campaign has puzzles 1 to {len(self.stops)}, but no {number}")
        return self.stops[number - 1]

    def numbers_in(self, chapter: str) -> list[int]:
        return [number for number, one in enumerate(self.stops, start=1) if one.chapter == chapter]

    def listing(self) -> Document:
        """The campaign's chapters, with the numbers of their puzzles."""
        listed = [
            {"key": key, "title": title, "about": about, "numbers": self.numbers_in(key)}
            for key, (title, about, _) in self.chapters.items()
        ]
        return {"chapters": listed}

    def tip(self, number: int) -> str:
        chapter = self.stop(number).chapter
        tips = self.chapters[chapter].tips
        return tips[min(self.numbers_in(chapter).index(number), len(tips) - 1)]


VOYAGE = Campaign("voyage", VOYAGE_CHAPTERS)
"""Designed levels, from `scripts/make_levels.py`."""
CLASSIC = Campaign("campaign", CLASSIC_CHAPTERS)
"""Random boards, from the picks of `pack`."""
CAMPAIGNS = {campaign.mode: campaign for campaign in (VOYAGE, CLASSIC)}
