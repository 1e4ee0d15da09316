"""The rules of one level: a state and a move in, a new state and its events out."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from numbers import Real
from typing import Literal

from gridproof.core.documents import Document
from gridproof.core.errors import IllegalMoveError
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.core.options import read_number
from gridproof.core.replays import Played
from gridproof.forest.level import Level, Tile, neighbourhoods
from gridproof.forest.moves import Action, Event, Move

MAX_LIVES = 3
TREASURE_VALUE = 10
CHEST_FACTOR = 3
DAMAGE = {Tile.TRAP: 1, Tile.ELITE: 2}

Status = Literal["playing", "won", "lost"]


@dataclass(frozen=True)
class Board:
    """What has been done to one grid: the forest, or its room."""

    level: Level
    opened: frozenset[Cell] = frozenset()
    flags: frozenset[Cell] = frozenset()
    sprung: frozenset[Cell] = frozenset()
    disarmed: frozenset[Cell] = frozenset()
    is_unlocked: bool = False
    """Whether a path of opened cells joins the start to the exit."""

    def opening(self, cells: Collection[Cell]) -> Board:
        """This board with more cells open, and without their flags."""
        opened, goal = self.opened.union(cells), self.level.exit
        is_unlocked = self.is_unlocked
        if goal and not is_unlocked and not opened.isdisjoint(map(goal.step, DIRECTIONS)):
            is_unlocked = goal in self.level.walk(opened)
        flags = self.flags.difference(cells)
        return replace(self, opened=opened, flags=flags, is_unlocked=is_unlocked)

    def is_hidden(self, cell: Cell) -> bool:
        if cell in self.level.traps:
            return cell not in self.sprung and cell not in self.disarmed
        return cell in self.level.ground and cell not in self.opened

    @property
    def is_cleared(self) -> bool:
        return len(self.opened) == len(self.level.ground)

    @cached_property
    def marked(self) -> frozenset[Cell]:
        """The flags and the traps in plain sight."""
        return self.flags | self.sprung | self.disarmed

    def chord(self, cell: Cell) -> list[Cell]:
        """What a click on a number digs: nothing, unless its flags and known traps match it."""
        around = self.level.neighbours[cell]
        marks = self.marked.intersection(around)
        if cell not in self.opened or len(marks) != self.level.numbers[cell]:
            return []
        return [near for near in around if near not in marks and self.is_hidden(near)]


@dataclass(frozen=True)
class State:
    """A level in play. It holds the hidden traps, so show a player only its `view`."""

    forest: Board
    room: Board | None = None
    """None until the player first goes in."""
    in_room: bool = False
    lives: int = MAX_LIVES
    maps: int = 0
    picks: int = 0
    coins: int = 0
    """Gathered on this level, as are the gems."""
    gems: int = 0
    treasure_value: int = TREASURE_VALUE
    took_exit: bool = False

    @property
    def level(self) -> Level:
        return self.forest.level

    @property
    def board(self) -> Board:
        """The grid that the player is on."""
        return self.room if self.in_room and self.room else self.forest

    @property
    def is_room_cleared(self) -> bool:
        return self.room is not None and self.room.is_cleared

    @property
    def is_cleared(self) -> bool:
        """Whether every safe cell is open, those of the room too."""
        return self.forest.is_cleared and (self.level.room is None or self.is_room_cleared)

    @property
    def status(self) -> Status:
        if self.lives == 0:
            return "lost"
        is_won = self.is_cleared if self.level.exit is None else self.took_exit
        return "won" if is_won else "playing"

    def on(self, board: Board) -> State:
        """This state with the player's grid replaced."""
        return replace(self, room=board) if self.in_room else replace(self, forest=board)


Result = tuple[State, list[Event]]


def start(
    level: Level,
    *,
    lives: int = MAX_LIVES,
    maps: int = 0,
    picks: int = 0,
    treasure_value: int = TREASURE_VALUE,
) -> State:
    """A level with its start open."""
    given = {"lives": lives, "maps": maps, "picks": picks, "treasure_value": treasure_value}
    counts: Document = {
        name: count if isinstance(count, Real) else read_number(name, count, 0, 10**9)
        for name, count in given.items()
    }
    return _flood(State(Board(level), **counts), level.start)[0]


def apply(state: State, move: Move) -> Result:
    """The next state and the events on the way. Raises IllegalMoveError."""
    if reason := objection(state, move):
        raise IllegalMoveError(f"cannot {move}: {reason}")
    if move.cell is None:
        after, events = _TRAVELS[move.action](state)
    else:
        after, events = _CELL_MOVES[move.action](state, move.cell)
    return after, events + _milestones(state, after)


def legal_moves(state: State) -> list[Move]:
    """Every move that `apply` takes, but for a dig on the exit, which is the same as `exit`."""
    board, level = state.board, state.board.level
    hidden, moves = list(filter(board.is_hidden, level.neighbours)), list[Move]()
    # Hidden cells differ only in their flags, so one of each kind answers for the rest.
    kinds = {cell in board.flags: cell for cell in hidden}
    for action in _ON_HIDDEN_CELLS:
        on = _moves_on(action, level.width, level.height)
        if legal := [flag for flag, cell in kinds.items() if objection(state, on[cell]) is None]:
            moves += [on[cell] for cell in hidden if (cell in board.flags) in legal]
    others = [Move(Action.CHORD, cell) for cell in sorted(board.opened) if board.chord(cell)]
    if state.maps:
        others += _moves_on(Action.MAP, level.width, level.height).values()
    return moves + [one for one in (*others, *map(Move, _TRAVELS)) if objection(state, one) is None]


@lru_cache(maxsize=32)
def _moves_on(action: Action, width: int, height: int) -> dict[Cell, Move]:
    return {cell: Move(action, cell) for cell in neighbourhoods(width, height)}


def objection(state: State, move: Move) -> str | None:
    """Why a move is illegal, if it is. The reason never gives away a hidden cell."""
    board, action, cell = state.board, move.action, move.cell
    if state.status != "playing":
        return f"the level is already {state.status}"
    if cell is None:
        return _objection_to_travel(state, action)
    if cell not in board.level.neighbours:
        return f"the board is only {board.level.width}x{board.level.height}"
    if action is Action.DIG and cell == board.level.exit:
        return _objection_to_travel(state, Action.EXIT)
    if action is Action.CHORD:
        return None if board.chord(cell) else "it takes a matched number with cells left to dig"
    if action is Action.UNFLAG:
        return None if cell in board.flags else "there is no flag"
    if action is Action.MAP:
        if not state.maps:
            return "you have no map"
        return None if any(map(board.is_hidden, _area(board, cell))) else "it would open nothing"
    if not board.is_hidden(cell):
        return "the cell is not hidden"
    if action is Action.PICK:
        return None if state.picks else "you have no pick"
    return "the cell has a flag" if cell in board.flags else None


def _objection_to_travel(state: State, action: Action) -> str | None:
    if action not in _TRAVELS:
        return "that is not a move on the board"
    if action is Action.LEAVE:
        return None if state.in_room else "you are not in a room"
    if state.in_room:
        return "you are in the room"
    if action is Action.ENTER:
        return None if state.level.door in state.forest.opened else "you have found no door"
    if state.level.exit is None:
        return "this level has no exit; open every safe cell to win"
    return None if state.forest.is_unlocked else "no path of opened cells leads to the exit yet"


def _dig(state: State, cell: Cell) -> Result:
    board = state.board
    if cell == board.level.exit:
        return _take_exit(state)
    if cell not in board.level.traps:
        return _flood(state, cell)
    tile = board.level.tile(cell)
    lost = min(DAMAGE[tile], state.lives)
    hurt = replace(state.on(replace(board, sprung=board.sprung | {cell})), lives=state.lives - lost)
    return hurt, [Event("trap", cell, lost, name=tile.name.lower())]


def _dig_safely(state: State, cell: Cell) -> Result:
    board = state.board
    if cell not in board.level.traps:
        return _flood(state, cell)
    after = replace(board, disarmed=board.disarmed | {cell}, flags=board.flags - {cell})
    return state.on(after), [Event("disarmed", cell, name=board.level.tile(cell).name.lower())]


def spread(board: Board, sources: Iterable[Cell]) -> dict[Cell, int]:
    """The cells that open with these, and their distances. A 0 opens its hidden neighbours."""
    level, distances = board.level, dict.fromkeys(sources, 0)
    edge = deque(distances)
    while edge:
        if level.numbers[cell := edge.popleft()] == 0:
            for near in level.neighbours[cell]:
                if near not in distances and board.is_hidden(near):
                    distances[near] = distances[cell] + 1
                    edge.append(near)
    return distances


def _flood(state: State, source: Cell) -> Result:
    """Open a safe cell. A 0 opens its neighbours too, flagged or not."""
    board, level = state.board, state.board.level
    distances, events = spread(board, [source]), []
    for cell, distance in distances.items():
        events.append(Event("opened", cell, level.numbers[cell], distance))
        if (tile := level.tile(cell)) is not Tile.EMPTY:
            state, found = _collect(state, tile, cell, distance)
            events += found
    return state.on(board.opening(distances)), events


def _collect(state: State, tile: Tile, cell: Cell, distance: int) -> Result:
    if tile in (Tile.TREASURE, Tile.CHEST):
        coins = state.treasure_value * (CHEST_FACTOR if tile is Tile.CHEST else 1)
        event = Event("chest" if tile is Tile.CHEST else "treasure", cell, coins, distance)
        return replace(state, coins=state.coins + coins), [event]
    if tile is Tile.GEM:
        return replace(state, gems=state.gems + 1), [Event("gem", cell, 1, distance)]
    return state, [Event("door", cell, distance=distance)] if tile is Tile.DOOR else []


def _each(dig: Callable[[State, Cell], Result], state: State, cells: Iterable[Cell]) -> Result:
    """Dig those of the cells that are still hidden, until the level is over."""
    events: list[Event] = []
    for cell in cells:
        if state.status == "playing" and state.board.is_hidden(cell):
            state, more = dig(state, cell)
            events += more
    return state, events


def _chord(state: State, cell: Cell) -> Result:
    return _each(_dig, state, state.board.chord(cell))


def _area(board: Board, centre: Cell) -> tuple[Cell, ...]:
    return (centre, *board.level.neighbours[centre])


def _use_map(state: State, cell: Cell) -> Result:
    state, events = _each(_dig_safely, state, _area(state.board, cell))
    return replace(state, maps=state.maps - 1), [Event("item_used", cell, name="map"), *events]


def _use_pick(state: State, cell: Cell) -> Result:
    state, events = _dig_safely(state, cell)
    return replace(state, picks=state.picks - 1), [Event("item_used", cell, name="pick"), *events]


def _flag(state: State, cell: Cell) -> Result:
    board = state.board
    return state.on(replace(board, flags=board.flags | {cell})), [Event("flagged", cell)]


def _unflag(state: State, cell: Cell) -> Result:
    board = state.board
    return state.on(replace(board, flags=board.flags - {cell})), [Event("unflagged", cell)]


def _enter(state: State) -> Result:
    inside, events = replace(state, in_room=True), [Event("entered")]
    if state.room is None and state.level.room is not None:
        inside, opening = _flood(inside.on(Board(state.level.room)), state.level.room.start)
        events += opening
    return inside, events


def _leave(state: State) -> Result:
    return replace(state, in_room=False), [Event("left")]


def _take_exit(state: State) -> Result:
    return replace(state, took_exit=True), []


def _milestones(before: State, after: State) -> list[Event]:
    events = []
    if after.forest.is_unlocked and not before.forest.is_unlocked:
        events.append(Event("exit_unlocked", after.level.exit))
    if after.forest.is_cleared and not before.forest.is_cleared:
        events.append(Event("cleared", name="forest"))
    if after.is_room_cleared and not before.is_room_cleared:
        events.append(Event("cleared", name="room"))
    if (status := after.status) != "playing":
        events.append(Event(status))
    return events


_ON_HIDDEN_CELLS = (Action.DIG, Action.FLAG, Action.UNFLAG, Action.PICK)
_TRAVELS = {Action.ENTER: _enter, Action.LEAVE: _leave, Action.EXIT: _take_exit}
_CELL_MOVES = {
    Action.DIG: _dig,
    Action.FLAG: _flag,
    Action.UNFLAG: _unflag,
    Action.CHORD: _chord,
    Action.MAP: _use_map,
    Action.PICK: _use_pick,
}


class Replay(Played[State, Move, Event]):
    """Where a list of moves led."""


def replay(level: Level, solution: Sequence[Move]) -> Replay:
    """Play a solution with one life and no items, since a proof may touch no trap."""
    return Replay.of(start(level, lives=1), solution, apply)
