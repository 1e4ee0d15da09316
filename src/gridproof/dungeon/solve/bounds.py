"""The fewest turns in which an expedition could still be won, were every card a lucky one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise, permutations, product

from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.dungeon.constants import RELICS
from gridproof.dungeon.level import thirds
from gridproof.dungeon.state import State
from gridproof.dungeon.table.board import DungeonState
from gridproof.dungeon.table.heroes import Ability
from gridproof.dungeon.table.tiles import HOME, START_TILE, Edge, Edges, position_of


def fewest_turns(state: State) -> int:
    """No win takes fewer, this turn included. It uses only what the player sees."""
    return max(_turns_to_search(state), _turns_to_walk(state))


def _turns_to_search(state: State) -> int:
    """A turn draws one tile or takes one relic, and whoever takes the last must still go home."""
    missing = RELICS - state.carried
    if not missing:
        return 1
    draws = int(state.exploring is not None)
    if hidden := missing - len(state.relics):
        can_swap = _has(state, Ability.SWAP)
        last_third = thirds(len(state.level.deck))[-1].start
        before_it = last_third - (len(state.dungeon.tiles) - 1)
        draws = max(hidden + (not (can_swap or state.deck_relics[0])), before_it + 1 - can_swap)
    return draws + missing + len(state.heroes)


def _turns_to_walk(state: State) -> int:
    """The relics in sight are shared out in the best way, and nobody is ever in anyone's way."""
    paths = cache(_at_best(state).paths)
    party = len(state.heroes)

    @cache
    def steps(start: Cell, goal: Cell | None) -> int:
        ways = paths(start)
        return len(ways[goal or next(end for end in ways if position_of(end) == HOME)])

    def home_by(index: int, relics: Sequence[Cell]) -> int:
        hero = state.heroes[index]
        own = min(_moves(steps, hero.square, order, hero.speed) for order in permutations(relics))
        wait = (index - state.acting) % party or party * (state.exploring is not None)
        return own and wait + (own - 1) * party + 1

    return min(
        max(
            home_by(index, [r for r, by in zip(state.relics, takers, strict=True) if by == index])
            for index in range(party)
        )
        for takers in product(range(party), repeat=len(state.relics))
    )


def _moves(
    steps: Callable[[Cell, Cell | None], int], start: Cell, relics: Sequence[Cell], speed: int
) -> int:
    """To each relic in turn, and then to the nearest square of the stairs."""
    stops = [start, *relics]
    lengths = [*(steps(*leg) for leg in pairwise(stops)), steps(stops[-1], None)]
    return sum(-(-length // speed) for length in lengths)


def _at_best(state: State) -> DungeonState:
    """The dungeon with every way open that new tiles or clearing could open."""
    dungeon, can_clear = state.dungeon, _has(state, Ability.CLEAR)
    tiles = dict(dungeon.at)
    if dungeon.tile_deck:
        xs, ys = zip(*tiles, strict=True)
        for x, y in product(range(min(xs) - 1, max(xs) + 2), range(min(ys) - 1, max(ys) + 2)):
            tiles.setdefault((x, y), replace(START_TILE, position=Cell(x, y)))

    def edge(here: Cell, side: Direction) -> Edge:
        there = here.step(side)
        if there not in tiles:
            return Edge.WALL
        ends = ((tiles[here], side), (tiles[there], side.opposite))
        walls = [tile.edges[way] is Edge.WALL for tile, way in ends]
        has_rubble = any(way in tile.rubble for tile, way in ends)
        # A doorway that meets a wall falls in, and can be cleared like any other rubble.
        is_clearable = can_clear and (has_rubble or not all(walls))
        return Edge.OPEN if is_clearable or not any(walls) else Edge.WALL

    return DungeonState(
        tuple(
            replace(tile, edges=Edges(*(edge(tile.position, side) for side in DIRECTIONS)))
            for tile in tiles.values()
        )
    )


def _has(state: State, ability: Ability) -> bool:
    return any(hero.ability is ability for hero in state.heroes)
