"""A pack is a run of slots. Each slot has its own theme, arrows and name, and its own search."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import lcm
from typing import TYPE_CHECKING, NamedTuple

from gridproof.core.random import Random
from gridproof.rockets.designer.compose.pen import Pen, Scene
from gridproof.rockets.designer.compose.themes import THEMES
from gridproof.rockets.designer.ideas import IDEAS
from gridproof.rockets.designer.settings import DesignSettings
from gridproof.rockets.level import Arrow, Level
from gridproof.rockets.solve.rating import rate

if TYPE_CHECKING:
    from gridproof.rockets.designer.compose.search import Search

SKETCH = "sketch"
"""The theme of a level that was completed from a sketch alone."""
Stop = Callable[[], bool] | None

_ADJECTIVES = (
    "Amber", "Brisk", "Busy", "Clever", "Copper", "Cosy", "Crooked", "Dizzy", "Dusty", "Early",
    "Frosty", "Gentle", "Golden", "Grand", "Hasty", "Hidden", "Hollow", "Jolly", "Lazy", "Lonely",
    "Lucky", "Mellow", "Midnight", "Misty", "Mossy", "Nimble", "Old", "Patient", "Proud", "Quiet",
    "Restless", "Royal", "Rusty", "Secret", "Silver", "Sleepy", "Sly", "Stubborn", "Sunny",
    "Tangled", "Velvet",
)  # fmt: skip
_CAT_WISHES = ("break", "trap", "decoy", "twice", "merge", "dodge")
_MOUSE_WISHES = ("twice", "split", "merge", "detour")


class Designed(NamedTuple):
    """A level from `design`. Its name is `level.name`, and `solutions` are all the shortest."""

    level: Level
    solution: tuple[Arrow, ...]
    theme: str
    idea: str
    rating: float
    solutions: tuple[tuple[Arrow, ...], ...]


def design_slot(
    settings: DesignSettings, slot: int, stop: Stop = None, wish: str | None = None
) -> Designed | None:
    """The slot's level, or None if its search found none. It must have the idea `wish`."""
    search = search_of(settings, slot, stop, wish)
    if (found := search.run()) is None or (rating := rate(found.level)) is None:
        return None
    theme, solutions = _theme(settings, slot), tuple(found.solutions)
    level = replace(found.level, name=_name(settings, slot))
    idea = search.request.wish if search.request.wish in found.ideas else found.ideas[0]
    return Designed(level, solutions[0], theme, IDEAS[idea], rating, solutions)


def search_of(
    settings: DesignSettings, slot: int, stop: Stop = None, wish: str | None = None
) -> Search:
    from gridproof.rockets.designer.compose.search import Request, Search

    random, sketch = Random(settings.seed, 1 + slot), settings.sketch
    theme, (fewest, most), cats = _theme(settings, slot), settings.arrows, settings.cats

    def scene(dials: tuple[int, ...]) -> Scene:
        if sketch and theme == SKETCH:
            return sketch.scene()
        pen = Pen(settings.size, dials)
        THEMES[theme].draw(pen)
        return sketch.scene(pen.scene()) if sketch else pen.scene()

    # The second term lets every theme meet every number of arrows.
    turn = slot + slot // lcm(len(settings.themes) or 1, most - fewest + 1)
    if cats.low == 0 < cats.high and not sketch:
        cats = cats._replace(low=1) if random.below(10) < 7 else cats._replace(high=0)
    request = Request(
        scene,
        arrows=fewest + turn % (most - fewest + 1),
        cats=range(cats.low, cats.high + 1),
        rules=settings.rules,
        stock=settings.stock,
        wish=wish or random.choice(_CAT_WISHES if cats.low else _MOUSE_WISHES),
        insists=wish is not None,
        sketched=sketch.marks if sketch else None,
    )
    return Search(request, random, stop)


def _theme(settings: DesignSettings, slot: int) -> str:
    themes = Random(settings.seed).shuffled(settings.themes or (SKETCH,))
    return themes[slot % len(themes)]


def _name(settings: DesignSettings, slot: int) -> str:
    """No two slots share one: the number of adjectives is prime, and each theme has its nouns."""
    theme = _theme(settings, slot)
    if settings.sketch and (settings.sketch.level.name or theme == SKETCH):
        return f"{settings.sketch.level.name[:60] or 'Sketch'} {slot + 1}"
    nouns, visit = THEMES[theme].nouns, slot // len(settings.themes)
    adjective = Random(settings.seed).shuffled(_ADJECTIVES)[slot % len(_ADJECTIVES)]
    again = visit // (len(_ADJECTIVES) * len(nouns))
    return f"{adjective} {nouns[(visit + settings.seed) % len(nouns)]}" + f" {again + 1}" * (
        again > 0
    )
