"""Levels from seeds. A seed's level depends on the settings alone, never on the planner."""

from dataclasses import dataclass

from gridproof.core.arguments import checked
from gridproof.core.constants import MAX_SEED
from gridproof.core.errors import BuildError
from gridproof.core.random import Random, check_seed
from gridproof.dungeon.build.fairness import fair_plan
from gridproof.dungeon.level import FIRST_STEPS, SOLO, Level, thirds
from gridproof.dungeon.settings import Settings, oil_for
from gridproof.dungeon.solve.solver import Plan, Planner, Watcher
from gridproof.dungeon.table.heroes import HEROES
from gridproof.dungeon.table.tiles import initialize_tile_deck

PATIENCE = 200
"""Seeds in a row without a win, after which the search for one stops."""

# Each choice has a stream of its own, so that a seed's deck is the same for every party.
_RELICS, _HEROES, _TILES, _DIFFICULTY, _PARTY = range(1, 6)


@dataclass(frozen=True)
class Proved:
    """A seed's level with the plan that wins it."""

    seed: int
    level: Level
    difficulty: str
    plan: Plan


class BoardBuilder:
    """Deals levels and proves them."""

    @checked
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = Settings() if settings is None else settings

    def build(self, seed: int) -> Level:
        """The level of a seed. Raises BuildError if it is not proved."""
        return self.prove(seed).level

    @checked
    def prove(self, seed: int, *, watch: Watcher | None = None) -> Proved:
        """`build`, with the plan and its par. A fair level's plan is the line of the hints."""
        level = self.deal(seed)
        plan = fair_plan(level, watch) if self.settings.fair else Planner(attempts=1).solve(level)
        if not plan.solved:
            raise BuildError(f"{self._prover} found no win for seed {seed}; try the next seed")
        return Proved(check_seed(seed), level, self.difficulty(seed), plan)

    @checked
    def first_from(self, seed: int, *, watch: Watcher | None = None) -> Proved:
        """The first seed from this one on that can be proved."""
        first = check_seed(seed)
        for tried in range(first, min(first + PATIENCE, MAX_SEED + 1)):
            try:
                return self.prove(tried, watch=watch)
            except BuildError:
                continue
        raise BuildError(f"{self._prover} found no win for seeds {first} to {tried}")

    @checked
    def deal(self, seed: int) -> Level:
        """The level of a seed, with no promise that it can be won."""
        settings = self.settings
        if settings.scenario == FIRST_STEPS:
            return Level(FIRST_STEPS, SOLO, initialize_tile_deck(seed))
        roster = Random(seed, _PARTY).shuffled(HEROES) if settings.assorted else HEROES
        heroes = Random(seed, _HEROES).between(*settings.party_sizes)
        party = settings.party or tuple(roster)[:heroes]
        tiles = Random(seed, _TILES).between(*settings.deck_sizes)
        oil = oil_for(len(party), tiles, self.difficulty(seed))
        deck = initialize_tile_deck(seed, tiles)
        return Level(settings.scenario, party, deck, hide_relics(seed, tiles), oil)

    @checked
    def difficulty(self, seed: int) -> str:
        return Random(seed, _DIFFICULTY).choice(self.settings.difficulties)

    @property
    def _prover(self) -> str:
        return "the hints" if self.settings.fair else "the planner"


def hide_relics(seed: int, tiles: int) -> tuple[int, ...]:
    """One place in each third of a deck."""
    random = Random(seed, _RELICS)
    return tuple(random.choice(third) for third in thirds(tiles))
