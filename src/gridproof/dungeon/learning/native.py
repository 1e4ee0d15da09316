"""Many games of Dungeon at once. The expert is the encoding's, who is asked game by game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from gridproof import dungeon
from gridproof.contracts.encoding import Array, Encoding
from gridproof.contracts.native import Native
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.core.kernels.constants import LOST, STATUS, WON
from gridproof.dungeon import Edge, Level, State
from gridproof.dungeon.constants import MOST_TILES, SIDE, SPOTS
from gridproof.dungeon.learning import kernels
from gridproof.dungeon.learning.kernels import (
    FIRST_HERO,
    FIRST_KIND,
    FIRST_RELIC,
    OIL,
    RECORD,
    WORD,
    WORDS,
)
from gridproof.dungeon.learning.table import KINDS
from gridproof.dungeon.level import EXPEDITION, FIRST_STEPS
from gridproof.dungeon.solve.kernels.layout import GAME
from gridproof.dungeon.solve.records import Table
from gridproof.dungeon.state import Phase, Status, Warden
from gridproof.dungeon.table.board import DungeonState
from gridproof.dungeon.table.heroes import HEROES, Hero
from gridproof.dungeon.table.tiles import SHAPES, START, Edges, PlacedTile

_NAMES, _TYPES = tuple(HEROES), ("", *KINDS)


def column_of(field: str) -> int:
    """Where a field of the record starts in a row."""
    return int(RECORD + dict(GAME.fields or {})[field][1] // WORD.itemsize)


_DECK, _DECK_RELIC = column_of("deck"), column_of("deck_relic")
_KEPT = [name for name in GAME.names or () if column_of(name) < RECORD + WORDS]


class DungeonGames(Native):
    def __init__(self, encoding: Encoding) -> None:
        super().__init__(encoding)
        self._records = np.zeros(1, GAME)
        self._blanks: dict[object, Array] = {}

    def start(self, levels: Iterable[Level]) -> Array:
        return np.stack([self._deal(level) for level in levels])

    def step(self, games: Array, actions: Array, observations: Array, masks: Array) -> None:
        tables, records = observations.reshape(len(games), MOST_TILES, -1), self._records
        kernels.step_games(records, records.view(WORD), games, actions, tables, masks)

    def redeal(self, games: Array, random: np.random.Generator) -> None:
        stream = random.integers(2**63, size=1, dtype=np.uint64)
        kernels.redeal(self._records, self._records.view(WORD), games, stream)

    def state_of(self, game: Array) -> State:
        """A row does not say how each tile was turned, or in what order the wardens woke."""
        self._records.view(WORD)[:WORDS] = game[RECORD : RECORD + WORDS]
        record = {name: self._records[name][0].tolist() for name in _KEPT}
        facts, placed, size = game[:RECORD].tolist(), record["tiles"], record["deck_size"]
        types = [_TYPES[kind] for kind in facts[FIRST_KIND : FIRST_KIND + size + 1]]
        names = tuple(_NAMES[hero] for hero in facts[FIRST_HERO : FIRST_HERO + record["heroes"]])
        if record["expedition"]:
            relics = tuple(facts[FIRST_RELIC:FIRST_KIND])
            level = Level(EXPEDITION, names, tuple(types[1:]), relics, facts[OIL])
        else:
            level = Level(FIRST_STEPS, names, tuple(types[1:]))
        tiles = tuple(_tile(record, number, types[number]) for number in range(placed))

        def square(number: int) -> Cell:
            return tiles[number // SPOTS].square((number % SIDE, number % SPOTS // SIDE))

        party = zip(dungeon.start(level).heroes, record["square"], strict=False)
        wardens = zip(record["warden"][: record["wardens"]], record["warden_step"], strict=False)
        return State(
            level,
            DungeonState(tiles, tuple(types[placed:])),
            tuple(Hero(hero.name, square(number), hero.ability) for hero, number in party),
            tuple(map(bool, record["deck_relic"][placed - 1 : size])),
            tuple(map(square, record["relic"][: record["relics"]])),
            record["carried"],
            tuple(
                Warden(number, tiles[at].position, tiles[to].position)
                for number, (at, to) in enumerate(wardens, start=1)
            ),
            record["spent"],
            record["turn"],
            Phase.EXPLORATION if record["exploring"] else Phase.HERO,
            bool(record["swapped"]),
            {WON: Status.WON, LOST: Status.LOST}.get(facts[STATUS], Status.PLAYING),
        )

    def _deal(self, level: Level) -> Array:
        """Writing a record is slow, so each party's is dealt again."""
        party, size = (level.scenario, level.heroes, len(level.deck)), len(level.deck)
        if party not in self._blanks:
            blank = self._blanks[party] = np.zeros(RECORD + WORDS, np.int16)
            blank[RECORD:] = Table(dungeon.start(level)).games.view(WORD)[:WORDS]
            blank[FIRST_HERO:][: len(level.heroes)] = list(map(_NAMES.index, level.heroes))
        game = self._blanks[party].copy()
        game[OIL], game[FIRST_RELIC:FIRST_KIND] = level.oil or 0, level.relics or 0
        game[FIRST_KIND:][: size + 1] = [KINDS[tile] for tile in (START, *level.deck)]
        game[_DECK:][:size] = [SHAPES[tile] for tile in level.deck]
        game[_DECK_RELIC:][:size] = [place in level.relics for place in range(size)]
        return game


def _tile(record: dict[str, Any], number: int, tile_type: str) -> PlacedTile:
    def sides(field: str) -> frozenset[Any]:
        return frozenset(side for side in DIRECTIONS if record[field][number] >> side & 1)

    edges = dict.fromkeys(sides("open"), Edge.OPEN) | dict.fromkeys(
        sides("unexplored"), Edge.UNEXPLORED
    )
    position = Cell(record["x"][number], record["y"][number])
    walled = Edges(*(edges.get(side, Edge.WALL) for side in DIRECTIONS))
    return PlacedTile(f"tile-{number}", tile_type, position, 0, walled, sides("rubble"))
