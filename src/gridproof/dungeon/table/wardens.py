"""The Warden phase. Wardens go from tile to tile, and nothing about them is left to chance."""

from dataclasses import replace

from gridproof.core.grid import Cell
from gridproof.dungeon.constants import DRAIN
from gridproof.dungeon.events import Event, WardenStepped, WardenStruck, WardenWoke
from gridproof.dungeon.state import State, Warden
from gridproof.dungeon.table.tiles import position_of


def strikes(state: State, square: Cell) -> int:
    """How many wardens the acting hero would meet by ending this turn on a square."""
    tile = position_of(square)
    return sum(tile in (warden.position, warden.next_step) for warden in state.wardens)


def warden_phase(state: State, wake: bool) -> tuple[State, list[Event]]:
    """Wardens take the steps that they showed, one may wake, and all show their next steps."""
    lantern = position_of(state.hero.square)
    events: list[Event] = []
    positions, spent = {}, state.spent
    for warden in state.wardens:
        position = warden.position
        if position not in (lantern, warden.next_step):
            position = warden.next_step
            events.append(WardenStepped(warden.id, warden.position, position))
        if position == lantern:
            spent += DRAIN
            events.append(WardenStruck(warden.id, position, state.hero.name, DRAIN))
        else:
            positions[warden.id] = position
    away = state.dungeon.tiles_away(position_of(hero.square) for hero in state.heroes)
    if wake:
        newest_first = [tile.position for tile in reversed(state.dungeon.tiles)]
        positions[state.carried] = max(newest_first, key=away.__getitem__)
        events.append(WardenWoke(state.carried, positions[state.carried]))
    wardens = tuple(
        Warden(number, position, _next_step(state, position, away))
        for number, position in positions.items()
    )
    return replace(state, wardens=wardens, spent=spent), events


def _next_step(state: State, position: Cell, away: dict[Cell, int]) -> Cell:
    """Towards the nearest hero, by the first such doorway clockwise from the north."""
    nearer = (tile for tile in state.dungeon.ways_on(position) if away[tile] < away[position])
    return next(nearer, position)
