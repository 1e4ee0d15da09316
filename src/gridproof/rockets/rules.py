"""The rules of Rockets: what happens once Start is pressed. Kernels are tested against this file.

A tile is 30 units wide, and the centre of tile `[x, y]` lies at `(30x, 30y)`. Sprites decide only
on centres and move straight in between, so a run skips the ticks on which nothing can happen.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from gridproof.core.drawing.picture import drawn_by
from gridproof.core.errors import IllegalMoveError, LevelError, counted
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.rockets.constants import CAT_SPEED, HITS_TO_BREAK, MOUSE_SPEED, REACH, TILE
from gridproof.rockets.level import Arrow, Level, Sprite

Ending = Literal["won", "eaten", "hole", "cat_in_rocket", "loop"]
EventKind = Literal["saved", "hole", "eaten", "cat_in_hole", "cat_in_rocket", "hit", "broken"]

RULES_VERSION = 1
MAX_LEGS = 1_000_000
_PREFERENCES = tuple((way, way.right, way.left, way.opposite) for way in DIRECTIONS)


@dataclass(frozen=True)
class Start:
    """The move that lets the sprites go."""


class Event(NamedTuple):
    """Something that happened on or nearest to `cell`. Sprites go by their index in the level."""

    tick: int
    kind: EventKind
    cell: Cell
    mouse: int | None = None
    cat: int | None = None


class Leg(NamedTuple):
    """A sprite met `cell` at `tick`, and then had this heading."""

    tick: int
    cell: Cell
    heading: Direction
    moving: bool
    """False if it ended there or is boxed in."""


class Pose(NamedTuple):
    """A sprite's place, in units, and its heading."""

    x: int
    y: int
    heading: Direction


class Frame(NamedTuple):
    """One tick, after sprites have met their tiles. A sprite is None once it has gone."""

    tick: int
    mice: tuple[Pose | None, ...]
    cats: tuple[Pose | None, ...]
    events: tuple[Event, ...]


Paths = tuple[tuple[Leg, ...], ...]


@dataclass(frozen=True)
class Replay:
    """A whole run: how and when it ended, what happened, and every sprite's path."""

    level: Level = field(repr=False)
    arrows: tuple[Arrow, ...]
    ending: Ending
    tick: int
    events: tuple[Event, ...] = field(repr=False)
    steps: int = field(repr=False)
    """How many times a sprite met a tile."""

    @property
    def mouse_paths(self) -> Paths:
        """For each mouse, every tile that it met. Raises LevelError past `MAX_LEGS`."""
        return self._paths[0]

    @property
    def cat_paths(self) -> Paths:
        return self._paths[1]

    @cached_property
    def _paths(self) -> list[Paths]:
        """Most callers want only the outcome, so paths are recorded by playing again."""
        if self.steps > MAX_LEGS:
            raise LevelError(
                f"paths may hold at most {MAX_LEGS:,} steps, and this run has {self.steps:,}"
            )
        run = _Run(self.level, self.arrows, keeps_paths=True)
        run.play()
        return [tuple(tuple(runner.path) for runner in kind) for kind in run.everyone]

    @property
    def won(self) -> bool:
        return self.ending == "won"

    @property
    def outcome(self) -> Literal["won", "lost"]:
        return "won" if self.won else "lost"

    @property
    def moves(self) -> tuple[Arrow | Start, ...]:
        """What `apply` takes to play this run."""
        return (*self.arrows, Start())

    @property
    def cause(self) -> Event | None:
        """The event that lost the level. None for a win or a loop."""
        last = (event for event in self.events if event.tick == self.tick)
        return next((event for event in last if event.kind == self.ending), None)

    @property
    def reason(self) -> str:
        """The ending, in a sentence."""
        if self.cause is not None:
            return _LOSSES[self.ending].format(self.cause.cell)
        if self.won:
            return "Every mouse reached a rocket."
        left = len(self.level.mice) - sum(event.kind == "saved" for event in self.events)
        return f"{counted(left, 'mouse', 'mice')} would never reach a rocket."

    def frames(self) -> Iterator[Frame]:
        """Every tick, from 0 to the last."""
        events: dict[int, list[Event]] = {}
        for event in self.events:
            events.setdefault(event.tick, []).append(event)
        mice = [self._poses(path, MOUSE_SPEED) for path in self.mouse_paths]
        cats = [self._poses(path, CAT_SPEED) for path in self.cat_paths]
        for tick in range(self.tick + 1):
            poses = (tuple(next(sprite, None) for sprite in kind) for kind in (mice, cats))
            yield Frame(tick, next(poses), next(poses), tuple(events.get(tick, ())))

    def _repr_svg_(self) -> str:
        return str(
            drawn_by("gridproof.rockets.formats.picture:picture", self.level, self.arrows).svg()
        )

    def _poses(self, path: tuple[Leg, ...], speed: int) -> Iterator[Pose]:
        for leg in path:
            for tick in range(leg.tick, leg.tick + (TILE // speed if leg.moving else 1)):
                yield Pose(*_place(self.level, leg, speed, tick), leg.heading)
        level, last = self.level, path[-1]
        while not last.moving and last.cell not in level.rockets + level.holes:
            yield Pose(TILE * last.cell.x, TILE * last.cell.y, last.heading)


_LOSSES = {
    "eaten": "A cat ate a mouse at {}.",
    "hole": "A mouse fell into the hole at {}.",
    "cat_in_rocket": "A cat got into the rocket at {}.",
}


def replay(level: Level, arrows: Iterable[Any] = ()) -> Replay:
    """Place the arrows and press Start. Raises IllegalMoveError if they may not be placed."""
    if isinstance(arrows, Sequence) and arrows and isinstance(arrows[-1], Start):
        arrows = arrows[:-1]
    placed = check_arrows(level, arrows)
    run = _Run(level, placed)
    ending = run.play()
    return Replay(level, placed, ending, run.tick, tuple(run.events), run.steps)


def check_arrows(level: Level, arrows: Iterable[Any], name: str = "solution") -> tuple[Arrow, ...]:
    """The arrows, if they may all be placed together."""
    placed = level.read_arrows(name, list(arrows) if isinstance(arrows, Iterable) else arrows)
    for count, arrow in enumerate(placed):
        if (reason := objection(level, placed[:count], arrow)) is not None:
            raise IllegalMoveError(f"the arrow {arrow} cannot be placed: {reason}")
    return placed


def objection(level: Level, placed: tuple[Arrow, ...], arrow: Arrow) -> str | None:
    """Why one more arrow may not be placed. None if it may."""
    if arrow.cell in level.rockets:
        return "that tile is a rocket"
    if arrow.cell in level.holes:
        return "that tile is a hole"
    if any(other.cell == arrow.cell for other in placed):
        return "that tile already has an arrow"
    if len(placed) >= level.budget:
        return f"the budget is {counted(level.budget, 'arrow')}"
    stock = level.stock[arrow.direction]
    if sum(other.direction == arrow.direction for other in placed) >= stock:
        return f"the stock holds {counted(stock, f'{arrow.direction} arrow')}"
    return None


def way_out(level: Level, cell: Cell, heading: Direction) -> Direction | None:
    """Go straight, else right, else left, else back. None when boxed in."""
    for way in _PREFERENCES[heading]:
        if not level.has_wall(cell, way):
            return way
    return None


def _place(
    level: Level, leg: tuple[int, Cell, Direction, bool], speed: int, tick: int
) -> tuple[int, int]:
    """Where a sprite on this leg is at that tick, on the torus."""
    start, cell, heading, moving = leg
    dx, dy = heading.delta
    gone = speed * (tick - start) if moving else 0
    x, y = TILE * cell.x + dx * gone, TILE * cell.y + dy * gone
    return x % (TILE * level.width), y % (TILE * level.height)


class _Runner:
    """A sprite in a run. It has `left` a tile, and meets `cell` with `heading` at tick `due`."""

    def __init__(self, index: int, sprite: Sprite, speed: int) -> None:
        self.index, self.speed = index, speed
        self.cell, self.heading = sprite
        self.left, self.due = self.cell, 0
        self.leg = (0, self.cell, self.heading, False)
        self.path: list[Leg] = []
        self.met: dict[Cell, int] = {}
        """A bit for each heading with which it has come to a tile."""
        self.looping = False


class _Run:
    """The changing state of one replay, which never leaves `replay`."""

    def __init__(self, level: Level, arrows: tuple[Arrow, ...], keeps_paths: bool = False) -> None:
        self.level, self.keeps_paths = level, keeps_paths
        self.rockets, self.ends = set(level.rockets), {*level.rockets, *level.holes}
        self.arrows = dict(arrows)
        self.hits = dict.fromkeys(self.arrows, 0)
        self.mice = [_Runner(index, one, MOUSE_SPEED) for index, one in enumerate(level.mice)]
        self.cats = [_Runner(index, one, CAT_SPEED) for index, one in enumerate(level.cats)]
        self.everyone = (self.mice, self.cats)
        self.tick = self.steps = 0
        self.events: list[Event] = []

    def play(self) -> Ending:
        while True:
            earlier = len(self.events)
            self.mice = [m for m in self.mice if m.due > self.tick or self.mouse_meets_tile(m)]
            self.cats = [c for c in self.cats if c.due > self.tick or self.cat_meets_tile(c)]
            if len(self.events) > earlier and (ending := self.settle(self.events[earlier:])):
                return ending
            if self.mice[0].looping and all(runner.looping for runner in self.mice + self.cats):
                return "loop"
            if not self.move_safely():
                return "eaten"

    def settle(self, events: list[Event]) -> Ending | None:
        """Deal with what sprites found on their tiles, and say if that ends the level."""
        happened = {event.kind for event in events}
        if "hit" in happened:
            self.break_arrows()
            self.forget_visits()
        if "hole" in happened:
            return "hole"
        if "cat_in_rocket" in happened and self.level.rules == "arcade":
            return "cat_in_rocket"
        return None if self.mice else "won"

    def mouse_meets_tile(self, mouse: _Runner) -> bool:
        """Whether the mouse is still on the board afterwards."""
        if mouse.cell in self.ends:
            kind: EventKind = "saved" if mouse.cell in self.rockets else "hole"
            return self.vanish(mouse, Event(self.tick, kind, mouse.cell, mouse=mouse.index))
        return self.steer(mouse)

    def cat_meets_tile(self, cat: _Runner) -> bool:
        """Whether the cat is still on the board afterwards."""
        if cat.cell in self.ends:
            kind: EventKind = "cat_in_rocket" if cat.cell in self.rockets else "cat_in_hole"
            return self.vanish(cat, Event(self.tick, kind, cat.cell, cat=cat.index))
        if cat.cell in self.arrows and self.arrows[cat.cell] == cat.heading.opposite:
            self.hits[cat.cell] += 1
            self.events.append(Event(self.tick, "hit", cat.cell, cat=cat.index))
        return self.steer(cat)

    def vanish(self, runner: _Runner, event: Event) -> Literal[False]:
        self.note_step(runner, runner.cell, moving=False)
        self.events.append(event)
        return False

    def steer(self, runner: _Runner) -> Literal[True]:
        """Note the visit, obey the arrow, then the walls."""
        cell = runner.left = runner.cell
        before = runner.met.get(cell, 0)
        runner.met[cell] = now = before | 1 << runner.heading
        runner.looping |= now == before
        runner.heading = self.arrows.get(cell, runner.heading)
        way = way_out(self.level, cell, runner.heading)
        if way is None:
            runner.due += 1
        else:
            runner.cell, runner.heading = self.level.next_cell(cell, way), way
            runner.due += TILE // runner.speed
        self.note_step(runner, cell, moving=way is not None)
        return True

    def note_step(self, runner: _Runner, cell: Cell, moving: bool) -> None:
        self.steps += 1
        runner.leg = (self.tick, cell, runner.heading, moving)
        if self.keeps_paths:
            runner.path.append(Leg(*runner.leg))

    def break_arrows(self) -> None:
        for cell in [cell for cell in self.arrows if self.hits[cell] >= HITS_TO_BREAK]:
            del self.arrows[cell]
            self.events.append(Event(self.tick, "broken", cell))

    def forget_visits(self) -> None:
        """Only visits later than the last hit count towards a loop."""
        for runner in self.mice + self.cats:
            runner.met.clear()
            runner.looping = False

    def move_safely(self) -> bool:
        """Move on to the next tick at which a sprite meets a tile, or stop where a cat eats."""
        due = min([runner.due for runner in self.mice + self.cats])
        pairs = self.neighbours() if self.cats else []
        while pairs and self.tick < due:
            self.tick += 1
            meals = [meal for mouse, cat in pairs if (meal := self.meal(mouse, cat)) is not None]
            if meals:
                self.events += meals
                return False
        self.tick = due
        return True

    def neighbours(self) -> list[tuple[_Runner, _Runner]]:
        """The mice and cats whose legs share a tile. Any others are a whole tile apart."""
        cats_at: dict[Cell, list[_Runner]] = {}
        for cat in self.cats:
            cats_at.setdefault(cat.left, []).append(cat)
            cats_at.setdefault(cat.cell, []).append(cat)
        pairs = [
            (mouse, cat)
            for mouse in self.mice
            if mouse.left in cats_at or mouse.cell in cats_at
            for cat in cats_at.get(mouse.left, []) + cats_at.get(mouse.cell, [])
        ]
        return pairs and list(dict.fromkeys(pairs))

    def meal(self, mouse: _Runner, cat: _Runner) -> Event | None:
        level = self.level
        x, y = _place(level, mouse.leg, mouse.speed, self.tick)
        cat_x, cat_y = _place(level, cat.leg, cat.speed, self.tick)
        dx, dy = abs(x - cat_x), abs(y - cat_y)
        dx, dy = min(dx, TILE * level.width - dx), min(dy, TILE * level.height - dy)
        if dx * dx + dy * dy >= REACH * REACH:
            return None
        nearest = Cell(
            (x + TILE // 2) // TILE % level.width, (y + TILE // 2) // TILE % level.height
        )
        return Event(self.tick, "eaten", nearest, mouse.index, cat.index)
