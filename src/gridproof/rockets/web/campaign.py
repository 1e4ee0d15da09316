"""The campaign: puzzles that `scripts/make_campaign.py` made, in chapters."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gridproof import rockets
from gridproof.core.errors import SettingsError

CAMPAIGN_FILE = Path(__file__).with_name("campaign.jsonl")


class Chapter(NamedTuple):
    title: str
    about: str
    tips: tuple[str, ...]
    """One for each of its first puzzles. The last serves for the rest."""


CHAPTERS = {
    "turns": Chapter(
        "Turns",
        "Learn how a mouse thinks.",
        (
            "Click a tile on the mouse's way, until the arrow aims at the rocket. Then Start.",
            "At a wall a mouse turns right if it can, else left, else back.",
            "One arrow can steer every mouse. Look for a tile that they all cross.",
            "Not sure where they go? Press Start and watch. Trying is free.",
            "Walls steer for nothing. Let them do most of the work.",
        ),
    ),
    "holes": Chapter(
        "Holes",
        "Mind the drop.",
        (
            "One mouse down a hole, and the launch is off.",
            "Find the mouse that falls first, and save that one first.",
            "An arrow may lie under a mouse, and turns it at once.",
            "A good arrow does two jobs: away from a hole, and towards the rocket.",
        ),
    ),
    "cats": Chapter(
        "Cats",
        "Slow, hungry and obedient.",
        (
            "A cat eats any mouse that it meets. Mice run three tiles to its two.",
            "Cats obey arrows too. Send one away, or down a hole.",
            "Paths may cross, as long as cat and mouse are not there at the same time.",
        ),
    ),
    "breaking": Chapter(
        "Breakages",
        "Some arrows are made to be broken.",
        (
            "A cat that meets an arrow head-on cracks it. A second hit breaks it.",
            "A cat still obeys the arrow that it breaks.",
            "An arrow will break here. What happens once it has gone?",
        ),
    ),
    "stocks": Chapter(
        "Stocks",
        "Make do with what you are dealt.",
        (
            "Now each direction has its own stock of arrows. The tray shows what you have.",
            "An arrow that points at a wall turns a mouse to the arrow's right.",
            "You will need every arrow in the tray. Their directions are a clue.",
        ),
    ),
    "gaps": Chapter(
        "Gaps",
        "Out one side, in the other.",
        (
            "Whoever leaves through a gap in the border comes in at the far side.",
            "The short way to the rocket may lead off the board.",
        ),
    ),
}


class Stop(NamedTuple):
    """A puzzle of the campaign."""

    chapter: str
    level: rockets.Level
    solution: tuple[rockets.Arrow, ...]


@cache
def stops() -> tuple[Stop, ...]:
    documents = map(json.loads, CAMPAIGN_FILE.read_text(encoding="utf-8").splitlines())
    puzzles = ((document.pop("chapter"), rockets.read(document)) for document in documents)
    return tuple(Stop(chapter, one.level, one.solution or ()) for chapter, one in puzzles)


def stop(number: int) -> Stop:
    """Players count from 1."""
    if not 1 <= number <= len(stops()):
        raise SettingsError(f"the campaign has puzzles 1 to {len(stops())}, but no {number}")
    return stops()[number - 1]


def numbers_in(chapter: str) -> list[int]:
    return [number for number, one in enumerate(stops(), start=1) if one.chapter == chapter]


def tip(number: int) -> str:
    chapter = stop(number).chapter
    tips = CHAPTERS[chapter].tips
    return tips[min(numbers_in(chapter).index(number), len(tips) - 1)]
