"""A run: level after level, with a purse, a shop and a score. Free play is a run of one level.

All chance comes from the run's seed, so a run that is saved and loaded goes on just the same.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Literal

from gridproof.core.arguments import check_arguments
from gridproof.core.documents import Document
from gridproof.core.errors import IllegalMoveError
from gridproof.core.options import read_number
from gridproof.core.random import Random, check_seed
from gridproof.forest import position, rules
from gridproof.forest.build.builder import BoardBuilder
from gridproof.forest.build.recipe import MAX_LEVEL
from gridproof.forest.lessons import LESSONS
from gridproof.forest.level import Level
from gridproof.forest.moves import CELL_ACTIONS, Action, Event, Move
from gridproof.forest.rules import MAX_LIVES, State
from gridproof.forest.settings import LATEST_BUILDER, Settings

__all__ = [
    "Rewards",
    "Run",
    "apply",
    "legal_moves",
    "start",
    "start_free",
    "view",
]

PRICES = {"map": 50, "pick": 80, "gem": 10}
SHOP_EVERY = 5
GIFT_PERCENT = 20
LEVEL_POINTS, GEM_POINTS, MEDAL_POINTS = 100, 25, 50

TREASURE_VALUES = {1: 15, 6: 10, 11: 6, 16: 5, 21: 4, 26: 3}
"""Coins for a treasure, from each level on. Later levels hold more, and prices never change."""

_GIFT_STREAM = 1 << 24

Status = Literal["playing", "won", "shopping", "lost"]


@dataclass(frozen=True)
class Rewards:
    """What a completed level gave."""

    coins: int
    gems: int
    medals: tuple[str, ...]
    """Any of `no_trap`, `no_hint` and `full_clear`."""
    item: str | None
    points: int


@dataclass(frozen=True)
class Terms:
    """What a maker's campaign sets for one of its levels."""

    prices: Mapping[str, int]
    gift_percent: int
    has_shop: bool
    """Whether the shop opens after it."""


@dataclass(frozen=True)
class Run:
    """It holds the seed and the hidden traps, so show a player only its `view`."""

    seed: int
    number: int
    """The campaign level, or 0 in free play."""
    state: State
    coins: int = 0
    """In the purse, as are the gems."""
    gems: int = 0
    levels_cleared: int = 0
    coins_gathered: int = 0
    gems_gathered: int = 0
    medals: int = 0
    was_hinted: bool = False
    was_continued: bool = False
    in_shop: bool = False
    rewards: Rewards | None = None
    builder: int = LATEST_BUILDER
    """The builder of the campaign's levels."""
    terms: Terms | None = None
    """With these, the run ends after its level and its shop, and `start_on` goes on from it."""

    @property
    def prices(self) -> Mapping[str, int]:
        return self.terms.prices if self.terms else PRICES

    @property
    def status(self) -> Status:
        return "shopping" if self.in_shop else self.state.status

    @property
    def score(self) -> int:
        """Spending takes nothing off it."""
        return _points(self.levels_cleared, self.coins_gathered, self.gems_gathered, self.medals)


Result = tuple[Run, list[Event]]


def start(seed: int, level: int = 1, *, builder: int = LATEST_BUILDER) -> Run:
    """A campaign, with 3 lives, a map, a pick and no coins."""
    number = read_number("level", level, 1, MAX_LEVEL)
    seed, builder = check_seed(seed), read_number("builder", builder, 1, LATEST_BUILDER)
    state = _campaign_state(seed, number, builder, maps=1, picks=1)
    return _arrive(Run(seed, number, state, builder=builder))


def start_free(level: Level, *, maps: int = 1, picks: int = 1) -> Run:
    """A run of just this level, with the campaign's lives, score, medals and continue."""
    maps, picks = read_number("maps", maps, 0, 999), read_number("picks", picks, 0, 999)
    return _arrive(Run(0, 0, rules.start(level, maps=maps, picks=picks)))


def start_on(before: Run, number: int, level: Level, treasure: int, terms: Terms) -> Run:
    """A level of a maker's campaign, with all that the run before it had gathered."""
    maps, picks = before.state.maps, before.state.picks
    state = rules.start(level, maps=maps, picks=picks, treasure_value=treasure)
    return _go_on(replace(before, terms=terms), number, state)


def apply(run: Run, move: Move) -> Result:
    """The next run and the events on the way. Raises IllegalMoveError."""
    if move.action not in _RUN_MOVES:
        state, events = rules.apply(run.state, move)
        after = _gather(run, state.coins - run.state.coins, state.gems - run.state.gems)
        after, more = _reward(replace(after, state=state))
        return after, events + more
    if reason := _objection(run, move.action):
        raise IllegalMoveError(f"cannot {move.action.replace('_', ' ')}: {reason}")
    return _RUN_MOVES[move.action](run)


def legal_moves(run: Run) -> list[Move]:
    own = [Move(action) for action in _RUN_MOVES if _objection(run, action) is None]
    return rules.legal_moves(run.state) + own


def view(run: Run) -> Document:
    """All that the player sees, as JSON. It holds no seed."""
    lesson = None if run.terms else LESSONS.get(run.number)
    return position.view(run.state) | {
        "status": run.status,
        "mode": "campaign" if run.number else "free",
        "level": run.number or None,
        "name": run.state.level.name,
        "coins": run.coins,
        "gems": run.gems,
        "score": run.score,
        "levels_cleared": run.levels_cleared,
        "coins_gathered": run.coins_gathered,
        "gems_gathered": run.gems_gathered,
        "medals": run.medals,
        "hinted": run.was_hinted,
        "lesson": lesson and lesson._asdict(),
        "rewards": run.rewards and asdict(run.rewards) | {"medals": list(run.rewards.medals)},
        "shop_next": _is_shop_next(run),
        "prices": dict(run.prices),
        "actions": [action.value for action in Action if _is_offered(run, action)],
    }


def treasure_value(number: int) -> int:
    return TREASURE_VALUES[max(first for first in TREASURE_VALUES if first <= number)]


def _points(levels: int, coins: int, gems: int, medals: int) -> int:
    return levels * LEVEL_POINTS + coins + gems * GEM_POINTS + medals * MEDAL_POINTS


def _is_offered(run: Run, action: Action) -> bool:
    """Whether a move that names no cell is legal."""
    if action in _RUN_MOVES:
        return _objection(run, action) is None
    return action not in CELL_ACTIONS and rules.objection(run.state, Move(action)) is None


def _objection(run: Run, action: Action) -> str | None:
    if action is Action.HINT:
        return None if run.status == "playing" else "no level is being played"
    if action is Action.CONTINUE:
        if run.status != "lost":
            return "you still have lives"
        return "you have already continued on this level" if run.was_continued else None
    if action is Action.NEXT:
        if run.state.status != "won":
            return "the level is not won"
        if run.terms:
            return None if _is_shop_next(run) else "the next level is a run of its own"
        return None if 0 < run.number < MAX_LEVEL else "this was the only level left"
    if not run.in_shop:
        return "you are not in the shop"
    if action is Action.SELL_GEM:
        return None if run.gems else "you have no gem"
    price = run.prices[action.removeprefix("buy_")]
    return None if run.coins >= price else f"it costs {price} coins, and you have {run.coins}"


def _campaign_state(seed: int, number: int, builder: int, maps: int, picks: int) -> State:
    level = BoardBuilder(Settings(level=number, builder=builder)).build(seed)
    return rules.start(level, maps=maps, picks=picks, treasure_value=treasure_value(number))


def _arrive(run: Run) -> Run:
    """Take what the opening flood found. On an imported board it may even win."""
    return _reward(_gather(run, run.state.coins, run.state.gems))[0]


def _gather(run: Run, coins: int, gems: int) -> Run:
    if not coins and not gems:
        return run
    return replace(
        run,
        coins=run.coins + coins,
        gems=run.gems + gems,
        coins_gathered=run.coins_gathered + coins,
        gems_gathered=run.gems_gathered + gems,
    )


def _reward(run: Run) -> Result:
    """If the level has just been won, restore the lives and hand out medals and maybe an item."""
    state = run.state
    if state.status != "won":
        return run, []
    earned = {
        "no_trap": not state.forest.sprung and not (state.room and state.room.sprung),
        "no_hint": not run.was_hinted,
        "full_clear": state.is_cleared,
    }
    medals, item = tuple(name for name in earned if earned[name]), _gift(run)
    points = _points(1, state.coins, state.gems, len(medals))
    after = replace(
        run,
        state=replace(_with_item(state, item), lives=MAX_LIVES),
        levels_cleared=run.levels_cleared + 1,
        medals=run.medals + len(medals),
        rewards=Rewards(state.coins, state.gems, medals, item, points),
    )
    events = [Event("medal", value=MEDAL_POINTS, name=name) for name in medals]
    return after, events + ([Event("gift", name=item)] if item else [])


def _gift(run: Run) -> str | None:
    random = Random(run.seed, _GIFT_STREAM + run.number)
    percent = run.terms.gift_percent if run.terms else GIFT_PERCENT
    is_lucky = run.number > 0 and random.below(100) < percent
    return random.choice(("map", "pick")) if is_lucky else None


def _with_item(state: State, item: str | None) -> State:
    return replace(state, maps=state.maps + (item == "map"), picks=state.picks + (item == "pick"))


def _is_shop_next(run: Run) -> bool:
    is_due = run.number > 0 and run.number % SHOP_EVERY == 0
    return (run.terms.has_shop if run.terms else is_due) and not run.in_shop


def _next(run: Run) -> Result:
    if _is_shop_next(run):
        return replace(run, in_shop=True), [Event("shop")]
    number = run.number + 1
    state = _campaign_state(run.seed, number, run.builder, run.state.maps, run.state.picks)
    return _go_on(run, number, state), [Event("level", value=number)]


def _go_on(run: Run, number: int, state: State) -> Run:
    fresh = replace(run, was_hinted=False, was_continued=False, in_shop=False, rewards=None)
    return _arrive(replace(fresh, number=number, state=state))


def _continue(run: Run) -> Result:
    restored = replace(run, state=replace(run.state, lives=MAX_LIVES), was_continued=True)
    return restored, [Event("continued", value=MAX_LIVES)]


def _buy(run: Run, item: str) -> Result:
    price = run.prices[item]
    after = replace(run, state=_with_item(run.state, item), coins=run.coins - price)
    return after, [Event("bought", value=price, name=item)]


def _sell_gem(run: Run) -> Result:
    after = replace(run, gems=run.gems - 1, coins=run.coins + run.prices["gem"])
    return after, [Event("sold", value=run.prices["gem"], name="gem")]


_RUN_MOVES: dict[Action, Callable[[Run], Result]] = {
    Action.HINT: lambda run: (replace(run, was_hinted=True), [Event("hinted")]),
    Action.NEXT: _next,
    Action.CONTINUE: _continue,
    Action.BUY_MAP: lambda run: _buy(run, "map"),
    Action.BUY_PICK: lambda run: _buy(run, "pick"),
    Action.SELL_GEM: _sell_gem,
}

check_arguments(globals())
