"""What the page may ask for."""

from typing import Annotated, Literal

from pydantic import Field

from gridproof.contracts.playable import Strict
from gridproof.forest.build.recipe import MAX_LEVEL
from gridproof.forest.constants import MAX_SIDE
from gridproof.forest.settings import DEFAULT_SIDE, LATEST_BUILDER, MIN_SIDE

Side = Annotated[int, Field(ge=MIN_SIDE, le=MAX_SIDE)]
Coordinate = Annotated[int, Field(ge=0, lt=MAX_SIDE, strict=True)]


class ForestOptions(Strict):
    """`builder` is for every mode, `level` for the campaign, and the rest are for free play."""

    builder: int = Field(LATEST_BUILDER, ge=1, le=LATEST_BUILDER)
    level: int = Field(1, ge=1, le=MAX_LEVEL, description="The level to begin at.")
    width: Side = DEFAULT_SIDE
    height: Side = DEFAULT_SIDE
    traps: int | None = Field(None, ge=1, le=MAX_SIDE**2, description="By default, 16 in 81 cells.")
    classic: bool = Field(False, description="Traps only: no exit, treasure, obstacle or item.")
    tier: int = Field(0, ge=0, le=3, description="The tier of the hardest step, or 0 for any.")


class ForestCellMove(Strict):
    kind: Literal["dig", "flag", "unflag", "chord", "map", "pick"]
    x: Coordinate
    y: Coordinate


class ForestPlainMove(Strict):
    """The view's `actions` say which of these are legal."""

    kind: Literal["exit", "enter", "leave", "next", "continue", "buy_map", "buy_pick", "sell_gem"]


ForestMove = ForestCellMove | ForestPlainMove
