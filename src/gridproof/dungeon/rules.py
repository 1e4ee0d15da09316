"""The rules of both scenarios: a state and a move in, a new state and its events out."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from gridproof.core.errors import IllegalMoveError, counted, quoted
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.core.replays import Played
from gridproof.dungeon import events as told
from gridproof.dungeon.constants import RELIC_SPOT, RELICS
from gridproof.dungeon.events import Event
from gridproof.dungeon.level import Level
from gridproof.dungeon.moves import Clear, Move, Place, Swap, Walk
from gridproof.dungeon.state import Phase, State, Status
from gridproof.dungeon.table.board import DungeonState
from gridproof.dungeon.table.exploring import check_exploration, checked_rotation, explore
from gridproof.dungeon.table.heroes import HEROES, START_SQUARES, Ability, Hero
from gridproof.dungeon.table.tiles import HOME, TileEdge, position_of
from gridproof.dungeon.table.wardens import warden_phase

T = TypeVar("T")


class Replay(Played[State, Move, Event]):
    """Where a list of moves led."""


def start(level: Level) -> State:
    heroes = tuple(
        Hero(name, square, HEROES[name] if level.is_expedition else None)
        for name, square in zip(level.heroes, START_SQUARES, strict=False)
    )
    deck_relics = tuple(place in level.relics for place in range(len(level.deck)))
    return State(level, DungeonState(tile_deck=level.deck), heroes, deck_relics)


def legal_moves(state: State) -> list[Move]:
    """Walks, nearest first, then clearings; or rotations, best first, then the swap."""
    return [
        *(Walk(square) for square in state.reachable),
        *(Clear(side) for side in clearable(state)),
        *(Place(fit.tile.rotation) for fit in state.fits),
        *([Swap()] if can_swap(state) else []),
    ]


def clearable(state: State) -> list[Direction]:
    """The sides on which the acting hero may clear rubble now."""
    if state.is_over or state.phase is not Phase.HERO or state.hero.ability is not Ability.CLEAR:
        return []
    return state.dungeon.rubble_around(position_of(state.hero.square))


def can_swap(state: State) -> bool:
    return not state.is_over and _why_no_swap(state) is None


def wins_at(state: State, square: Cell) -> bool:
    """Whether a walk there wins an expedition, before any tile is drawn or any warden acts."""
    return state.carried == RELICS and _is_won(_standing_on(state, square))


def apply(state: State, move: Move) -> tuple[State, list[Event]]:
    """Play one move. An illegal one raises IllegalMoveError, which names the rule."""
    if state.is_over:
        raise IllegalMoveError(f"the game is over: it was {state.status}")
    events: list[Event] = []
    match move:
        case Walk((x, y)):
            return _walk(state, Cell(x, y), events), events
        case Place(rotation):
            return _place(state, rotation, events), events
        case Swap():
            return _swap(state, events), events
        case Clear(direction) if direction in DIRECTIONS:
            return _clear(state, Direction(direction), events), events
    raise IllegalMoveError(f"{quoted(move)} is not a move")


def replay(level: Level, moves: Iterable[Move]) -> Replay:
    """Play moves from the start. An illegal one raises IllegalMoveError."""
    return Replay.of(start(level), moves, apply)


def _walk(state: State, to: Cell, events: list[Event]) -> State:
    if to not in state.reachable:
        raise IllegalMoveError(_why_no_walk(state, to))
    path = state.reachable[to]
    events.append(told.Walked(state.hero.name, state.hero.square, path))
    state = _standing_on(state, path[-1] if path else state.hero.square)
    hero = state.hero
    takes_relic = hero.square in state.relics
    if takes_relic:
        events.append(told.RelicTaken(hero.name, hero.square))
        left = tuple(square for square in state.relics if square != hero.square)
        state = replace(state, relics=left, carried=state.carried + 1)
    if _is_won(state):
        return _end_turn(state, events)
    state = _begin(state, Phase.EXPLORATION, events)
    edge = check_exploration(hero, state.dungeon)
    if edge is None:
        return _end_turn(state, events, wake=takes_relic)
    events.append(told.TileDrawn(state.dungeon.tile_deck[0], state.deck_relics[0], edge))
    return state if state.level.is_expedition else _lay(state, edge, None, events)


def _standing_on(state: State, square: Cell) -> State:
    hero = replace(state.hero, square=square)
    return replace(state, heroes=tuple(hero if h is state.hero else h for h in state.heroes))


def _why_no_walk(state: State, to: Cell) -> str:
    hero = state.hero
    if state.phase is not Phase.HERO:
        return "the drawn tile must be placed before anyone moves"
    for other in state.heroes:
        if other.square == to:
            return f"heroes do not share a square, and {other.title} stands on {to}"
    path = state.dungeon.paths(hero.square).get(to)
    if path is None:
        return f"heroes walk only on placed tiles, and there is no floor at {to}"
    return (
        f"{hero.title} moves up to {hero.speed} squares and never through a wall, "
        f"but {to} is {counted(len(path), 'step')} away"
    )


def _place(state: State, rotation: int, events: list[Event]) -> State:
    if not state.level.is_expedition:
        raise IllegalMoveError("in first steps, tiles turn and place themselves")
    if state.exploring is None:
        raise IllegalMoveError("a tile is placed only after a move ends in an unexplored doorway")
    return _lay(state, state.exploring, checked_rotation(rotation), events)


def _lay(state: State, edge: TileEdge, rotation: int | None, events: list[Event]) -> State:
    dungeon, changes = explore(edge, state.dungeon, rotation)
    events += changes
    relics = state.relics
    if state.deck_relics[0]:
        relics += (dungeon.tiles[-1].square(RELIC_SPOT),)
        events.append(told.RelicFound(relics[-1]))
    state = replace(
        state, dungeon=dungeon, deck_relics=state.deck_relics[1:], relics=relics, swapped=False
    )
    return _end_turn(state, events)


def _swap(state: State, events: list[Event]) -> State:
    if (reason := _why_no_swap(state)) is not None:
        raise IllegalMoveError(reason)
    deck, relics = _top_swapped(state.dungeon.tile_deck), _top_swapped(state.deck_relics)
    events.append(told.TileSwapped(deck[0], relics[0]))
    dungeon = replace(state.dungeon, tile_deck=deck)
    return replace(state, dungeon=dungeon, deck_relics=relics, swapped=True)


def _why_no_swap(state: State) -> str | None:
    if state.hero.ability is not Ability.SWAP:
        return f"{state.hero.title} does not have the ability to swap tiles"
    if state.phase is not Phase.EXPLORATION:
        return "a tile is swapped only after a move ends in an unexplored doorway"
    if state.swapped:
        return "tiles may be swapped only once a turn"
    if len(state.dungeon.tile_deck) < 2:
        return "the last tile has none below it to swap with"
    return None


def _top_swapped(pile: tuple[T, ...]) -> tuple[T, ...]:
    return (pile[1], pile[0], *pile[2:])


def _clear(state: State, side: Direction, events: list[Event]) -> State:
    if state.hero.ability is not Ability.CLEAR:
        raise IllegalMoveError(f"{state.hero.title} does not have the ability to clear rubble")
    if state.phase is not Phase.HERO:
        raise IllegalMoveError("rubble is cleared before moving, not after")
    if side not in clearable(state):
        raise IllegalMoveError(
            f"only rubble between two placed tiles can be cleared, and none lies to the {side}"
        )
    here = state.dungeon.under(state.hero.square)
    there = state.dungeon.at[here.position.step(side)]
    events.append(told.RubbleCleared(here.id, side))
    dungeon = state.dungeon.with_tiles(here.opened(side), there.opened(side.opposite))
    return replace(state, dungeon=dungeon)


def _is_won(state: State) -> bool:
    if not state.level.is_expedition:
        return not state.dungeon.tile_deck
    return state.carried == RELICS and all(position_of(h.square) == HOME for h in state.heroes)


def _end_turn(state: State, events: list[Event], wake: bool = False) -> State:
    won = _is_won(state)
    if state.level.is_expedition and not won:
        state = _begin(state, Phase.WARDEN, events)
        if wake or state.wardens:
            state, steps = warden_phase(state, wake)
            events += steps
    state = replace(state, spent=state.spent + 1, phase=Phase.HERO)
    if state.oil is not None:
        events.append(told.OilBurned(state.oil))
    if won or state.oil == 0:
        status = Status.WON if won else Status.LOST
        events.append(told.Ended(status))
        return replace(state, status=status)
    return _begin(replace(state, turn=state.turn + 1), Phase.HERO, events)


def _begin(state: State, phase: Phase, events: list[Event]) -> State:
    events.append(told.PhaseBegan(phase, state.turn, state.hero.name))
    return state if state.phase is phase else replace(state, phase=phase)
