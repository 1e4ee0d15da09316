"""States as the kernels' records. Importing this module loads Numba."""

from collections import Counter

import numpy as np
from numpy.typing import ArrayLike

from gridproof.core.errors import LevelError
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.core.kernels.jit import Array
from gridproof.core.random import Random
from gridproof.dungeon import constants
from gridproof.dungeon.constants import CLEAR, NOWHERE, PLACE, RELICS, SIDE, SPOTS, SWAP
from gridproof.dungeon.moves import Clear, Move, Place, Swap, Walk
from gridproof.dungeon.solve.kernels import search
from gridproof.dungeon.solve.kernels.layout import GAME, Game
from gridproof.dungeon.state import Phase, State
from gridproof.dungeon.table.board import DungeonState
from gridproof.dungeon.table.heroes import Ability
from gridproof.dungeon.table.tiles import BASIC_DECK, HOME, SHAPES, Edge, PlacedTile, position_of

_ABILITIES = {
    None: constants.NO_ABILITY,
    Ability.SWAP: constants.SWAPPER,
    Ability.RUN: constants.RUNNER,
    Ability.CLEAR: constants.CLEARER,
}
_WALKS = np.zeros(2**16, np.int64)


class Table:
    """A game that kernels play on."""

    def __init__(self, state: State) -> None:
        check_state(state)
        self._words = np.zeros((2, GAME.itemsize // 8), np.int64)
        self.games = self._words.reshape(-1).view(GAME)
        self.game: Game = self.games[0]
        numbers = {tile.position: number for number, tile in enumerate(state.dungeon.tiles)}
        _write_tiles(self.game, state.dungeon, numbers)
        _write_pieces(self.game, state, numbers)
        search.resume(self.games)

    def candidates(self, styles: int) -> Array:
        moves = np.empty(SWAP + 1, np.int64)
        return moves[: search.list_candidates(self.games, styles, moves)]

    def costs(self, moves: Array, trials: ArrayLike) -> Array:
        """The cost of a playout, for each move and trial."""
        trials = np.asarray(trials, np.int64)
        costs = np.empty((len(moves), len(trials)), np.int64)
        search.play_outs(self.games, self._words, _WALKS, moves, trials, costs)
        return costs

    def play(self, code: int) -> None:
        search.play(self.games, code)

    def quick_move(self, style: int) -> int:
        return search.quick_move(self.games, style, _WALKS)

    def true_deck(self) -> list[int]:
        """The deck as a trial holds it."""
        size = self.game["deck_size"]
        return [*self.game["deck"][:size].tolist(), *self.game["deck_relic"][:size].tolist()]

    def cheapest(self, styles: int) -> tuple[int, int, int]:
        """The move, style and cost of the cheapest playout. The sum over styles breaks ties."""
        moves, deck = self.candidates(styles), self.true_deck()
        costs = self.costs(moves, [[style, *deck] for style in range(styles)])
        best = np.lexsort((costs.sum(axis=1), costs.min(axis=1)))[0]
        return int(moves[best]), int(costs[best].argmin()), int(costs[best].min())

    def move(self, code: int) -> Move:
        """The move that a kernel's number stands for."""
        if code < PLACE:
            tile, spot = divmod(code, SPOTS)
            x, y = int(self.game["x"][tile]), int(self.game["y"][tile])
            return Walk(Cell(x * SIDE + spot % SIDE, y * SIDE + spot // SIDE))
        if code < CLEAR:
            return Place(90 * (code - PLACE))
        return Clear(DIRECTIONS[code - CLEAR]) if code < SWAP else Swap()


def guessed_trials(state: State, count: int) -> Array:
    """Decks that agree with the view: the placed tiles, the next, and one swapped aside."""
    size, is_expedition = len(state.level.deck), state.level.is_expedition
    shown, placed = (1 + state.swapped) * is_expedition, state.dungeon.tiles[1:]
    seen = [*(tile.tile_type for tile in placed), *state.dungeon.tile_deck[:shown]]
    seen_relics = [False] * len(placed) + [bool(one) for one in state.deck_relics[:shown]]
    found = state.carried + len(state.relics) + sum(seen_relics) if is_expedition else RELICS
    sets, copies = size // len(BASIC_DECK), Counter(seen)
    certain = [SHAPES[tile] for tile in BASIC_DECK for _ in range(sets - copies[tile])]
    cards = certain + [SHAPES[tile] for tile in BASIC_DECK if copies[tile] <= sets]
    trials = np.zeros((count, 1 + 2 * size), np.int64)
    trials[:, 1 : 1 + len(seen)] = [SHAPES[tile] for tile in seen]
    trials[:, 1 + size : 1 + size + len(seen)] = seen_relics
    stream = np.array([Random(state.turn).state], np.uint64)
    search.guess_decks(
        stream, np.array([cards] * 2, np.int64), len(seen), len(certain), found, trials
    )
    return trials


def check_state(state: State) -> None:
    """Kernels check no index, so refuse a state made by hand that they could not play."""
    dungeon, level = state.dungeon, state.level
    squares = [hero.square for hero in state.heroes] + list(state.relics)
    stood_on = {*map(position_of, squares), *(w.position for w in state.wardens)}
    stood_on |= {warden.next_step for warden in state.wardens}
    relics = state.carried + len(state.relics) + sum(map(bool, state.deck_relics))
    is_sound = (
        len(dungeon.tiles) - 1 + len(dungeon.tile_deck) == len(level.deck)
        and len(state.deck_relics) == len(dungeon.tile_deck)
        and set(dungeon.tile_deck) <= SHAPES.keys()
        and _is_sound(dungeon)
        and len(state.heroes) == len(level.heroes)
        and stood_on <= dungeon.at.keys()
        and relics == len(level.relics)
        and len(state.wardens) <= state.carried
        and 1 <= state.turn <= state.spent + 1 < 2**31
        and (state.phase is Phase.HERO or state.exploring is not None)
        and (state.phase is Phase.EXPLORATION or not state.swapped)
        and len(dungeon.tile_deck) >= 2 * state.swapped
    )
    if not is_sound:
        raise LevelError("this state cannot come about by playing its level")


def _is_sound(dungeon: DungeonState) -> bool:
    return (
        bool(dungeon.tiles)
        and dungeon.tiles[0].position == HOME
        and bool(dungeon.tile_deck) == bool(dungeon.unexplored_edges)
        and all(_agrees(dungeon, tile, side) for tile in dungeon.tiles for side in DIRECTIONS)
        and len(dungeon.tiles_away([HOME])) == len(dungeon.tiles)
    )


def _agrees(dungeon: DungeonState, tile: PlacedTile, side: Direction) -> bool:
    other, edge = dungeon.at.get(tile.position.step(side)), tile.edges[side]
    if other is None:
        return edge is not Edge.OPEN
    return edge is other.edges[side.opposite] and edge is not Edge.UNEXPLORED


def _write_tiles(game: Game, dungeon: DungeonState, numbers: dict[Cell, int]) -> None:
    tiles = dungeon.tiles
    game["tiles"] = len(tiles)
    _fill(game["x"], [tile.position.x for tile in tiles])
    _fill(game["y"], [tile.position.y for tile in tiles])
    _fill(game["open"], [_mask(tile.sides(Edge.OPEN)) for tile in tiles])
    _fill(game["unexplored"], [_mask(tile.sides(Edge.UNEXPLORED)) for tile in tiles])
    _fill(game["rubble"], [_mask(list(tile.rubble)) for tile in tiles])
    game["beyond"][: len(tiles)] = [
        [numbers.get(tile.position.step(side), NOWHERE) for side in DIRECTIONS] for tile in tiles
    ]
    game["horizon"] = constants.FAR
    game["deck_size"] = len(tiles) - 1 + len(dungeon.tile_deck)
    _fill(game["deck"][len(tiles) - 1 :], [SHAPES[tile_type] for tile_type in dungeon.tile_deck])


def _write_pieces(game: Game, state: State, numbers: dict[Cell, int]) -> None:
    def number(square: Cell) -> int:
        return numbers[position_of(square)] * SPOTS + square.y % SIDE * SIDE + square.x % SIDE

    game["expedition"] = state.level.is_expedition
    game["spent"], game["turn"], game["carried"] = state.spent, state.turn, state.carried
    game["exploring"], game["swapped"] = state.phase is Phase.EXPLORATION, state.swapped
    game["heroes"], game["relics"] = len(state.heroes), len(state.relics)
    game["acting"] = state.acting
    game["wardens"] = len(state.wardens)
    _fill(game["deck_relic"][len(numbers) - 1 :], list(map(int, map(bool, state.deck_relics))))
    _fill(game["square"], [number(hero.square) for hero in state.heroes])
    _fill(game["ability"], [_ABILITIES[hero.ability] for hero in state.heroes])
    _fill(game["relic"], [number(square) for square in state.relics])
    _fill(game["warden"], [numbers[warden.position] for warden in state.wardens])
    _fill(game["warden_step"], [numbers[warden.next_step] for warden in state.wardens])


def _fill(array: Array, values: list[int]) -> None:
    array[: len(values)] = values


def _mask(sides: list[Direction]) -> int:
    return sum(1 << side for side in sides)
