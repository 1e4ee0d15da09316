"""What goes into a board: the campaign's level table, and the same for a custom size."""

from functools import lru_cache
from typing import NamedTuple

from gridproof.core.random import Random

MAX_LEVEL = 1_000_000
GEM_EVERY = 2
_CELLS_PER_OBSTACLE = 10


class Recipe(NamedTuple):
    """The exact contents of one board."""

    width: int
    height: int
    traps: int
    elites: int = 0
    """Among the traps."""
    obstacles: int = 0
    treasures: int = 0
    chests: int = 0
    """Among the treasures."""
    gems: int = 0
    doors: int = 0
    exits: int = 0
    min_tier: int = 1
    max_tier: int = 3
    buries_finds: bool = False
    """Whether every find must lie outside the opening flood."""
    guards_exit: bool = False
    """Whether unlocking the exit must take a step of the board's tier, as builder 2 promises."""
    level_number: int = 0
    """0 outside the campaign. It also picks the seed's random stream."""

    def classic(self) -> "Recipe":
        """The same with traps only."""
        return self._replace(elites=0, obstacles=0, treasures=0, chests=0, gems=0, doors=0, exits=0)


class Band(NamedTuple):
    """A row of the level table. Counts rise evenly from level `first` to level `last`."""

    first: int
    last: int
    side: int
    traps: tuple[int, int]
    treasures: tuple[int, int]


BANDS = (
    Band(1, 5, side=5, traps=(3, 5), treasures=(2, 3)),
    Band(6, 10, side=6, traps=(6, 8), treasures=(3, 4)),
    Band(11, 20, side=7, traps=(8, 12), treasures=(4, 5)),
    Band(21, 30, side=8, traps=(12, 16), treasures=(5, 6)),
    Band(31, 70, side=9, traps=(16, 24), treasures=(6, 8)),
)
PAIR_LESSON, OBSTACLES_FROM, CHEST_FROM, DOOR_FROM, ELITES_FROM = 4, 6, 11, 21, 31

ROOM = Recipe(5, 5, traps=4, treasures=2, gems=1, buries_finds=True)


@lru_cache(maxsize=1024)
def campaign_recipe(number: int) -> Recipe:
    band = next(band for band in reversed(BANDS) if number >= band.first)
    min_tier, max_tier = _tiers(number)
    return Recipe(
        width=band.side,
        height=band.side,
        traps=_rising(number, band.first, band.last, *band.traps),
        elites=_rising(number, ELITES_FROM, BANDS[-1].last, 2, 6),
        obstacles=_rising(number, OBSTACLES_FROM, 31, 2, 5),
        treasures=_rising(number, band.first, band.last, *band.treasures),
        chests=int(number >= CHEST_FROM),
        gems=int(number % GEM_EVERY == 0),
        doors=int(number >= DOOR_FROM),
        exits=1,
        min_tier=min_tier,
        max_tier=max_tier,
        buries_finds=True,
        level_number=number,
    )


@lru_cache(maxsize=1024)
def custom_recipe(width: int, height: int, traps: int) -> Recipe:
    """A forest of any size, furnished about as thickly as the campaign's."""
    area = width * height
    return Recipe(
        width,
        height,
        traps,
        obstacles=area // 30 if min(width, height) >= 5 else 0,
        treasures=max(1, min(area // 14, traps)),
        gems=int(area >= 25),
        exits=1,
    )


def assorted_recipe(plain: Recipe, random: Random) -> Recipe:
    """A forest of the same size, traps and bounds on the tier, with features drawn by chance."""
    tier = random.between(plain.min_tier, plain.max_tier)
    recipe = plain._replace(min_tier=tier, max_tier=tier)
    if min(plain.width, plain.height) < ROOM.width:
        return recipe
    return recipe._replace(
        elites=random.below(2) * random.between(1, max(1, plain.traps // 3)),
        obstacles=random.between(0, plain.width * plain.height // _CELLS_PER_OBSTACLE),
        chests=random.below(2),
        gems=random.below(2),
        doors=int(random.below(3) == 0),
    )


def _rising(number: int, first: int, last: int, low: int, high: int) -> int:
    """Nothing before `first`, then the whole number nearest to a straight line, then `high`."""
    if number < first:
        return 0
    span = last - first
    return low + (2 * (high - low) * (min(number, last) - first) + span - 1) // (2 * span)


def _tiers(number: int) -> tuple[int, int]:
    if number < PAIR_LESSON:
        return 1, 1
    if number <= 10:
        return 2 if number == PAIR_LESSON else 1, 2
    return 3 if number >= ELITES_FROM and number % 5 == 0 else 2, 3
