"""States as the kernels' records. Importing this module loads Numba."""

import numpy as np

from gridproof.core.errors import LevelError
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.core.kernels.jit import Array
from gridproof.dungeon import constants
from gridproof.dungeon.constants import CLEAR, NOWHERE, PLACE, SIDE, SPOTS, SWAP
from gridproof.dungeon.moves import Clear, Move, Place, Swap, Walk
from gridproof.dungeon.solve.kernels import search
from gridproof.dungeon.solve.kernels.layout import GAME, Game
from gridproof.dungeon.state import Phase, State
from gridproof.dungeon.table.board import DungeonState
from gridproof.dungeon.table.heroes import Ability
from gridproof.dungeon.table.tiles import HOME, SHAPES, Edge, PlacedTile, position_of

_ABILITIES = {
    None: constants.NO_ABILITY,
    Ability.SWAP: constants.SWAPPER,
    Ability.RUN: constants.RUNNER,
    Ability.CLEAR: constants.CLEARER,
}


class Table:
    """A game that kernels play on."""

    def __init__(self, state: State) -> None:
        check_state(state)
        self.games = np.zeros(2, GAME)
        self.game: Game = self.games[0]
        numbers = {tile.position: number for number, tile in enumerate(state.dungeon.tiles)}
        _write_tiles(self.game, state.dungeon, numbers)
        _write_pieces(self.game, state, numbers)
        search.resume(self.games)

    def candidates(self, styles: int) -> Array:
        moves = np.empty(SWAP + 1, np.int64)
        return moves[: search.list_candidates(self.games, styles, moves)]

    def costs(self, moves: Array, trials: list[list[int]]) -> Array:
        """The cost of a playout, for each move and trial."""
        costs = np.empty((len(moves), len(trials)), np.int64)
        search.play_outs(self.games, moves, np.array(trials, np.int64), costs)
        return costs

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
