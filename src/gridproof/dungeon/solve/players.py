"""Simple players, as baselines. Each uses only what the view shows."""

from collections.abc import Callable

from gridproof.core.errors import IllegalMoveError
from gridproof.core.grid import Cell
from gridproof.dungeon.constants import RELICS, SIDE
from gridproof.dungeon.level import Level
from gridproof.dungeon.moves import Move, Place, Walk
from gridproof.dungeon.rules import apply, start
from gridproof.dungeon.state import State

Player = Callable[[State], Move]


def greedy_move(state: State) -> Move:
    """Go to the nearest doorway or relic, then home. Take the best fit, and ignore wardens.

    Doorways stop being of interest once every relic has been found. No ability is chosen.
    """
    if state.is_over:
        raise IllegalMoveError(f"the game is over: it was {state.status}")
    if state.fits:
        return Place(state.fits[0].tile.rotation)
    goals = _goals(state)
    for square in state.reachable:
        if square in goals:
            return Walk(square)
    paths = state.dungeon.paths(state.hero.square)
    path = next((path for square, path in paths.items() if square in goals), ())
    return Walk(
        next((step for step in reversed(path) if step in state.reachable), state.hero.square)
    )


def play_through(level: Level, player: Player) -> State:
    """The state in which a player ends a level."""
    state = start(level)
    while not state.is_over:
        state, _ = apply(state, player(state))
    return state


def _goals(state: State) -> set[Cell]:
    dungeon = state.dungeon
    if state.carried == RELICS:
        goals = {Cell(x, y) for x in range(SIDE) for y in range(SIDE)}
    else:
        goals = set(state.relics)
    if state.carried + len(state.relics) < RELICS:
        for tile_id, side in dungeon.unexplored_edges:
            goals.update(dungeon.tile(tile_id).doorway(side))
    return goals - {hero.square for hero in state.heroes if hero is not state.hero}
