"""The five heroes and their abilities."""

from dataclasses import dataclass
from enum import StrEnum

from gridproof.core.errors import LevelError, quoted
from gridproof.core.grid import Cell
from gridproof.core.values import word
from gridproof.dungeon.constants import RUN, WALK


class Ability(StrEnum):
    """What sets a hero apart on an expedition."""

    SWAP = "swap"
    RUN = "run"
    CLEAR = "clear"


ABILITY_TEXTS = {
    Ability.SWAP: "May swap the drawn tile for the one below it, once a turn.",
    Ability.RUN: f"Moves up to {RUN} squares.",
    Ability.CLEAR: "Before moving, may clear rubble between this tile and the next.",
}
HEROES = {
    "quinn": Ability.SWAP,
    "sable": Ability.RUN,
    "orrin": Ability.CLEAR,
    "pike": Ability.RUN,
    "maud": Ability.CLEAR,
}
START_SQUARES = (Cell(1, 1), Cell(2, 2), Cell(2, 1), Cell(1, 2), Cell(0, 0))


@dataclass(frozen=True)
class Hero:
    """A hero in play. In first steps there are no abilities."""

    name: str
    square: Cell
    ability: Ability | None = None

    @property
    def title(self) -> str:
        return self.name.capitalize()

    @property
    def speed(self) -> int:
        return RUN if self.ability is Ability.RUN else WALK


def read_party(names: object) -> tuple[str, ...]:
    """One to five different heroes, named in any case."""
    if not isinstance(names, list | tuple) or not 1 <= len(names) <= len(HEROES):
        raise LevelError(f"expected a list of 1 to {len(HEROES)} names, found {quoted(names)}")
    party: list[str] = []
    for name in names:
        key = word(name)
        if key not in HEROES:
            raise LevelError(f"{quoted(name)} is not a hero; the heroes are {', '.join(HEROES)}")
        if key in party:
            raise LevelError(f"{key} is in the party twice")
        party.append(key)
    return tuple(party)
