"""The shape of a saved run. It is apart from `saves` so that Pydantic loads only when needed."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from gridproof.core.constants import MAX_SEED
from gridproof.forest.build.recipe import MAX_LEVEL
from gridproof.forest.rules import MAX_LIVES
from gridproof.forest.settings import LATEST_BUILDER

Count = Annotated[int, Field(ge=0, le=10**12)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class SavedState(_Strict):
    forest: list[str]
    room: list[str] | None
    in_room: bool
    lives: Annotated[int, Field(ge=0, le=MAX_LIVES)]
    maps: Count
    picks: Count
    coins: Count
    gems: Count
    treasure_value: Count
    took_exit: bool


class SavedRewards(_Strict):
    coins: Count
    gems: Count
    medals: list[Literal["no_trap", "no_hint", "full_clear"]]
    item: Literal["map", "pick"] | None
    points: Count


class SavedPrices(_Strict):
    map: Count
    pick: Count
    gem: Count


class SavedTerms(_Strict):
    prices: SavedPrices
    gift_percent: Annotated[int, Field(ge=0, le=100)]
    has_shop: bool


class SavedRun(_Strict):
    level: dict[str, Any]
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    number: Annotated[int, Field(ge=0, le=MAX_LEVEL)]
    state: SavedState
    coins: Count
    gems: Count
    levels_cleared: Count
    coins_gathered: Count
    gems_gathered: Count
    medals: Count
    was_hinted: bool
    was_continued: bool
    in_shop: bool
    rewards: SavedRewards | None
    builder: Annotated[int, Field(ge=1, le=LATEST_BUILDER)]
    terms: SavedTerms | None = None
