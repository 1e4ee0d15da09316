"""A hint in sentences: what to do, and a reason that the player can check against the table."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from itertools import product

from gridproof.core.errors import counted
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.dungeon.constants import DRAIN, RELICS, SIDE
from gridproof.dungeon.level import thirds
from gridproof.dungeon.moves import Clear, Move, Place, Swap, Walk
from gridproof.dungeon.rules import wins_at
from gridproof.dungeon.solve.bounds import fewest_turns
from gridproof.dungeon.state import State
from gridproof.dungeon.table.exploring import Fit, check_exploration
from gridproof.dungeon.table.tiles import HOME, Edge, exits, position_of
from gridproof.dungeon.table.wardens import strikes

_BY_TRIAL = "that did best in trials with guessed decks"


def explain(state: State, move: Move) -> str:
    if isinstance(move, Walk) and wins_at(state, move.to):
        return f"Bring {state.hero.title} to the stairs to win."
    action, reason = _advice(state, move)
    if state.oil is not None and (turns := fewest_turns(state)) > state.oil:
        need = f"a win takes at least {turns} turns, with {state.oil} oil left"
        return f"No deck can save this game: {need}. {action}."
    return f"{action}: {reason}.{_wardens(state, move.to) if isinstance(move, Walk) else ''}"


def _advice(state: State, move: Move) -> tuple[str, str]:
    match move:
        case Walk(to):
            action, reason = _walk(state, to)
            return f"{state.hero.title} should {action}", reason
        case Place(rotation):
            fit = next(fit for fit in state.fits if fit.tile.rotation == rotation)
            return f"Place the tile {_lie(state, fit)}", _why_placed(state, fit)
        case Swap():
            return "Swap this tile", _why_swapped(state)
        case Clear(direction):
            return f"Clear the rubble to the {direction}", "it opens a short cut, and costs no oil"


def _walk(state: State, to: Cell) -> tuple[str, str]:
    hero, steps = state.hero, len(state.reachable[to])
    way = f"{counted(steps, 'step')} {_bearing(hero.square, to)}" if steps else "here"
    hidden = RELICS - state.carried - len(state.relics)
    if to in state.relics:
        missing = RELICS - state.carried
        reason = "it is the last one" if missing == 1 else f"the party needs {missing} more"
        return f"take the relic {way}", reason
    if check_exploration(replace(hero, square=to), state.dungeon):
        return f"explore the doorway {way}", _why_explored(state, hidden)
    action = f"go {way}" if steps else "wait here"
    if position_of(to) == HOME and (not hidden or not steps):
        return action, _BY_TRIAL if hidden else "everyone must end on the stairs"
    tiles = state.dungeon.tiles
    doorways = {sq for t in tiles for side in t.sides(Edge.UNEXPLORED) for sq in t.doorway(side)}
    goals = {
        "a relic": state.relics,
        "an unexplored doorway": doorways if hidden else (),
        "the stairs": () if hidden else [*map(tiles[0].square, product(range(SIDE), range(SIDE)))],
    }
    for name, squares in goals.items():
        if squares and (left := _steps(state, to, squares)) < _steps(state, hero.square, squares):
            return action, f"that leaves {counted(left, 'step')} to {name}"
    return action, _BY_TRIAL


def _bearing(start: Cell, end: Cell) -> str:
    """The nearest of eight points of the compass."""
    across, down = end.x - start.x, end.y - start.y
    parts = [
        ("south" if down > 0 else "north") * (2 * abs(down) >= abs(across)),
        ("east" if across > 0 else "west") * (2 * abs(across) >= abs(down)),
    ]
    return f"to the {'-'.join(filter(None, parts))}"


def _steps(state: State, start: Cell, goals: Collection[Cell]) -> int:
    return next(len(path) for end, path in state.dungeon.paths(start).items() if end in goals)


def _why_explored(state: State, hidden: int) -> str:
    if not state.level.is_expedition:
        return f"the deck still holds {counted(len(state.dungeon.tile_deck), 'tile')}"
    if state.deck_relics[0]:
        return "the next tile carries a relic"
    return f"the deck still holds {counted(hidden, 'relic')}" if hidden else _BY_TRIAL


def _wardens(state: State, to: Cell) -> str:
    if count := strikes(state, to):
        who = "A warden" if count == 1 else "Wardens"
        return f" {who} will drain {count * DRAIN} oil, but dodging looks no cheaper."
    return " That also dodges a warden." if strikes(state, state.hero.square) else ""


def _lie(state: State, fit: Fit) -> str:
    """By its doorways, which mean the same however the player is holding the tile."""
    assert state.exploring is not None
    way_in = state.exploring.direction.opposite
    tile = fit.tile
    ways = [side for side in DIRECTIONS if tile.edges[side] is not Edge.WALL and side != way_in]
    lie = f"leading {_listed(ways)}" if ways else "as a dead end"
    return f"{lie}, with rubble to the {_listed(sorted(tile.rubble))}" if tile.rubble else lie


def _listed(sides: list[Direction]) -> str:
    *others, last = map(str, sides)
    return f"{', '.join(others)}{' and ' * bool(others)}{last}"


def _why_placed(state: State, fit: Fit) -> str:
    def from_home(option: Fit) -> int:
        onward = map(option.tile.position.step, option.tile.sides(Edge.UNEXPLORED))
        return min((abs(x) + abs(y) for x, y in onward), default=len(state.level.deck) + 1)

    layout = (fit.tile.edges, fit.tile.rubble)
    others = [other for other in state.fits if (other.tile.edges, other.tile.rubble) != layout]
    if fit.joins > 1:
        return "that closes a loop, which makes a short cut"
    if not others:
        return "it fits in no other way"
    if all(fit.blocks < other.blocks for other in others):
        return "that blocks the fewest doorways"
    if all(from_home(fit) <= from_home(other) for other in others) and any(
        from_home(fit) < from_home(other) for other in others
    ):
        return "that keeps a new doorway near the stairs"
    return _BY_TRIAL


def _why_swapped(state: State) -> str:
    is_one_left = state.carried + len(state.relics) == RELICS - 1
    is_due = len(state.dungeon.tiles) in thirds(len(state.level.deck))[-1]
    if is_one_left and is_due and not state.deck_relics[0]:
        return "it has no relic, and the one below may have the last"
    if len(exits(state.dungeon.tile_deck[0])) == 2:
        return "it has only two doorways, and the one below may have more"
    return _BY_TRIAL
