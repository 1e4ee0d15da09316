"""A pack is a run of slots. Each slot has its own brief and name, and its own search."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from gridproof.core.errors import SettingsError
from gridproof.core.random import Random
from gridproof.rockets.designer.compose.briefs import SKETCH, brief_of
from gridproof.rockets.designer.compose.themes import THEMES
from gridproof.rockets.designer.ideas import IDEAS
from gridproof.rockets.designer.settings import DESIGNER_VERSION, DesignSettings
from gridproof.rockets.level import Arrow, Level
from gridproof.rockets.solve.rating import rate

if TYPE_CHECKING:
    from gridproof.rockets.designer.compose.search import Search

Stop = Callable[[], bool] | None

_ADJECTIVES = (
    "Amber", "Brisk", "Busy", "Clever", "Copper", "Cosy", "Crooked", "Dizzy", "Dusty", "Early",
    "Frosty", "Gentle", "Golden", "Grand", "Hasty", "Hidden", "Hollow", "Jolly", "Lazy", "Lonely",
    "Lucky", "Mellow", "Midnight", "Misty", "Mossy", "Nimble", "Old", "Patient", "Proud", "Quiet",
    "Restless", "Royal", "Rusty", "Secret", "Silver", "Sleepy", "Sly", "Stubborn", "Sunny",
    "Tangled", "Velvet",
)  # fmt: skip
_MICE = (
    "Ada", "Bean", "Bo", "Brie", "Clove", "Crumb", "Dot", "Edam", "Fern", "Feta", "Fig", "Hazel",
    "Ivy", "Juno", "Kit", "Lark", "Mab", "Milo", "Nib", "Oat", "Olive", "Otto", "Pip", "Poppy",
    "Quill", "Rue", "Sage", "Tam", "Tuck", "Una", "Wren", "Zed",
)  # fmt: skip


class Designed(NamedTuple):
    """A level from `design`. Its name is `level.name`, and `solutions` are all the shortest."""

    level: Level
    solution: tuple[Arrow, ...]
    theme: str
    idea: str
    rating: float
    solutions: tuple[tuple[Arrow, ...], ...]
    catch: str = ""
    """Why the most natural try fails. A first lesson may have no catch."""


def design_slot(settings: DesignSettings, slot: int, stop: Stop = None) -> Designed | None:
    """The slot's level, or None if its search found none."""
    search = search_of(settings, slot, stop)
    if (found := search.run()) is None or (rating := rate(found.level)) is None:
        return None
    theme, solutions = found.theme, tuple(found.solutions)
    level = replace(found.level, name=name_of(settings, slot, theme))
    idea, catch = IDEAS[found.idea].sentence, found.catch.sentence if found.catch else ""
    return Designed(level, solutions[0], theme, idea, rating, solutions, catch)


def search_of(settings: DesignSettings, slot: int, stop: Stop = None) -> Search:
    from gridproof.rockets.designer.compose.search import Search

    if settings.designer != DESIGNER_VERSION:
        raise SettingsError(f"the packs of designer {settings.designer} can be read, but not made")
    briefs = brief_of(settings, slot), brief_of(settings, slot, is_modest=True)
    return Search(settings, briefs, Random(settings.seed, 1 + slot), stop)


def name_of(settings: DesignSettings, slot: int, theme: str) -> str:
    """No two slots of a pack share one, since the two lists' lengths have no common factor."""
    given = settings.sketch or settings.like
    if given and (given.level.name or theme == SKETCH):
        return f"{given.level.name[:60] or 'Sketch'} {slot + 1}"
    random, again = Random(settings.seed), slot // (len(_MICE) * len(_ADJECTIVES))
    mouse, adjective, noun = (
        random.shuffled(words)[slot % len(words)]
        for words in (_MICE, _ADJECTIVES, THEMES[theme].nouns)
    )
    return f"{mouse}'s {adjective} {noun}" + f" {again + 1}" * (again > 0)
