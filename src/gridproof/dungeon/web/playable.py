"""Dungeon in the browser: the engine's moves, with undo, par and scores around them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from gridproof import dungeon
from gridproof.contracts.playable import (
    DAILY,
    IMPORTED,
    Builder,
    Playable,
    Route,
    Score,
    Standing,
    Start,
    Strict,
    daily_key,
)
from gridproof.core.constants import MAX_SEED
from gridproof.core.documents import Document
from gridproof.core.errors import IllegalMoveError, LevelError, SettingsError, counted
from gridproof.core.random import Random
from gridproof.dungeon.constants import HINTS_VERSION, MAX_TILES, MIN_TILES
from gridproof.dungeon.formats.documents import MAX_MOVES
from gridproof.dungeon.level import EXPEDITION, FIRST_STEPS
from gridproof.dungeon.moves import MAX_COORDINATE
from gridproof.dungeon.table.heroes import read_party
from gridproof.dungeon.web.campaigning import DungeonCampaigning
from gridproof.dungeon.web.upgrade import SAVE_VERSION, upgrade_options, upgrade_save

_REPLAY_HANDICAP = 10**9

Coordinate = Annotated[int, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class DungeonOptions(Strict):
    """The choices of an expedition. The daily puzzle takes `fair` alone."""

    party: str = Field(default="quinn", max_length=80, description="In turn order, with commas.")
    tiles: int = Field(default=MIN_TILES, ge=MIN_TILES, le=MAX_TILES)
    difficulty: Literal["easy", "normal", "hard"] = "normal"
    fair: int = Field(
        default=HINTS_VERSION,
        ge=0,
        le=HINTS_VERSION,
        description="The version of the hints that must win, or 0.",
    )


# A request's fields are in the order of the move's written form.
class DungeonWalk(Strict):
    """To the acting hero's own square, it means staying."""

    kind: Literal["walk"]
    x: Coordinate
    y: Coordinate


class DungeonPlace(Strict):
    kind: Literal["place"]
    rotation: Literal[0, 90, 180, 270]


class DungeonClear(Strict):
    kind: Literal["clear"]
    direction: Literal["north", "east", "south", "west"]


class DungeonCommand(Strict):
    """`undo` stops at the last tile that was turned up. `restart` is for a game that is over."""

    kind: Literal["swap", "undo", "restart"]


DungeonMove = DungeonWalk | DungeonPlace | DungeonClear | DungeonCommand


@dataclass(frozen=True)
class DungeonRun:
    mode: str
    seed: int
    difficulty: str | None
    par: int | None
    """None for an imported level that the planner could not win."""
    state: dungeon.State
    moves: tuple[dungeon.Move, ...] = ()
    earlier: tuple[dungeon.State, ...] = ()
    """The states to which undo may return, oldest first."""
    hints: int = 0
    fair: int = 0
    """The version of the hints that win this level from its start, or 0."""
    is_replay: bool = False
    """The player has seen some of the deck in an earlier game."""
    fatal_drain: int = 0
    """What wardens drained in the last move, if that is why the oil ran out."""

    @property
    def can_undo(self) -> bool:
        return bool(self.earlier) and not self.state.won

    def after(self, move: dungeon.Move) -> tuple[DungeonRun, list[dungeon.Event]]:
        if len(self.moves) >= MAX_MOVES:
            raise IllegalMoveError(f"a game holds at most {MAX_MOVES:,} moves; begin a new one")
        state, events = dungeon.apply(self.state, move)
        earlier = (*self.earlier, self.state) if dungeon.can_undo(events) else ()
        # With one oil left, the turn itself would have burned it.
        is_fatal = state.oil == 0 and self.state.oil != 1
        drain = state.spent - self.state.spent - 1 if is_fatal else 0
        run = replace(self, state=state, moves=(*self.moves, move), earlier=earlier)
        return replace(run, fatal_drain=drain), events

    def undone(self) -> DungeonRun:
        if self.state.won:
            raise IllegalMoveError("the game is won, so there is nothing to take back")
        if not self.earlier:
            raise IllegalMoveError("undo goes back no further than the last tile turned up")
        return replace(
            self, state=self.earlier[-1], moves=self.moves[:-1], earlier=self.earlier[:-1]
        )

    def restarted(self) -> DungeonRun:
        if not self.state.is_over:
            raise IllegalMoveError("only a game that is over can be restarted")
        state = dungeon.start(self.state.level)
        return replace(self, state=state, moves=(), earlier=(), hints=0, is_replay=True)


class Dungeon(Playable[DungeonRun]):
    modes = (EXPEDITION, FIRST_STEPS, DAILY, IMPORTED)
    move_model = DungeonMove
    options_model = DungeonOptions
    builder = Builder("fair", (EXPEDITION, DAILY))
    routes = (Route("/catalogue", dungeon.catalogue),)
    campaigning = DungeonCampaigning()

    upgrade_save = staticmethod(upgrade_save)
    upgrade_options = staticmethod(upgrade_options)

    def warm_up(self) -> None:
        super().warm_up()
        # Only a planner that is out of work makes quick moves.
        dungeon.Planner(timeout_ms=0).solve(dungeon.BoardBuilder(dungeon.Settings(fair=0)).build(0))

    def begin(self, start: Start) -> DungeonRun:
        if start.level is not None:
            level = dungeon.read(start.level).level
            par = dungeon.Planner().solve(level).par
            return DungeonRun(start.mode, start.seed, None, par, dungeon.start(level))
        # Were dates used as they are, a discarded one would give the next day's puzzle.
        seed = Random(start.seed).between(0, MAX_SEED // 2) if start.mode == DAILY else start.seed
        settings = _settings(start)
        proved = dungeon.BoardBuilder(settings).first_from(
            seed, watch=lambda state: start.report(f"The hints are playing turn {state.turn}.")
        )
        difficulty = proved.difficulty if proved.level.is_expedition else None
        state = dungeon.start(proved.level)
        run = DungeonRun(start.mode, start.seed, difficulty, proved.plan.par, state)
        return replace(run, fair=settings.fair)

    def level(self, run: DungeonRun) -> dungeon.Level:
        return run.state.level

    def is_helped(self, run: DungeonRun) -> bool:
        return run.hints > 0 or run.is_replay

    def helped(self, run: DungeonRun) -> DungeonRun:
        """A win keeps the stars that it earned."""
        return run if run.state.won else replace(run, is_replay=True)

    def play(self, run: DungeonRun, move: DungeonMove) -> tuple[DungeonRun, Sequence[Document]]:
        if move.kind == "undo":
            return run.undone(), [{"kind": "undone"}]
        if move.kind == "restart":
            return run.restarted(), [{"kind": "restarted"}]
        run, events = run.after(dungeon.read_move([*move.model_dump().values()]))
        return run, [dungeon.write_event(event) for event in events]

    def hint(self, run: DungeonRun) -> tuple[DungeonRun, Document]:
        if run.state.is_over:
            raise IllegalMoveError("the game is over, so there is nothing to advise")
        advice = dungeon.hint(run.state)
        assert advice.move is not None
        told = {"move": request_for(advice.move), "text": advice.text}
        return replace(run, hints=run.hints + 1), told

    def view(self, run: DungeonRun) -> Document:
        return dungeon.view(run.state) | {
            "title": _title(run),
            "par": run.par,
            "hints": run.hints,
            "can_undo": run.can_undo,
            "fatal_drain": run.fatal_drain if run.state.is_over else 0,
            "fair": run.fair > 0,
            "replay": run.is_replay,
        }

    def view_in(self, run: DungeonRun, place: Document) -> Document:
        told = len(place["hints"])
        return self.view(run) | {
            "title": f"{place['number']}. {place['name'] or place['chapter']}",
            "tip": "" if run.moves else place["tip"],
            "hints": run.hints + told,
            "replay": run.is_replay and not told,
        }

    def stars(self, run: DungeonRun) -> int:
        made_par = run.par is None or run.state.spent <= run.par
        return 1 + (not self.is_helped(run)) + made_par if run.state.won else 0

    def standing(self, run: DungeonRun) -> Standing:
        title = f"{_title(run)}, turn {run.state.turn}"
        is_scored = run.state.won and run.mode != IMPORTED
        return Standing(title, run.state.is_over, [_score(run)] if is_scored else [])

    def save(self, run: DungeonRun) -> Document:
        return {
            "version": SAVE_VERSION,
            "fair": run.fair,
            "replay": run.is_replay,
            "mode": run.mode,
            "seed": run.seed,
            "difficulty": run.difficulty,
            "par": run.par,
            "hints": run.hints,
            "level": dungeon.write(run.state.level),
            "moves": [dungeon.write_move(move) for move in run.moves],
        }

    def load(self, saved: Document) -> DungeonRun:
        state = dungeon.start(dungeon.read(saved["level"]).level)
        run = DungeonRun(saved["mode"], saved["seed"], saved["difficulty"], saved["par"], state)
        for move in saved["moves"]:
            run, _ = run.after(dungeon.read_move(move))
        return replace(run, hints=saved["hints"], fair=saved["fair"], is_replay=saved["replay"])


def request_for(move: dungeon.Move) -> Document:
    """A move of the engine as the page would send it."""
    kind, *values = dungeon.write_move(move)
    names = {"walk": ("x", "y"), "place": ("rotation",), "clear": ("direction",), "swap": ()}
    return {"kind": kind, **dict(zip(names[kind], values, strict=True))}


def _settings(start: Start) -> dungeon.Settings:
    if start.mode == FIRST_STEPS:
        return dungeon.Settings(scenario=FIRST_STEPS, fair=0)
    options: DungeonOptions = start.options
    if start.mode == DAILY:
        return dungeon.Settings(heroes="1-3", tiles="12-20", fair=options.fair)
    try:
        party = read_party(options.party.split(","))
    except LevelError as error:
        raise SettingsError(f"that party cannot set out: {error}") from None
    return dungeon.Settings(
        heroes=party, tiles=options.tiles, difficulty=options.difficulty, fair=options.fair
    )


def _title(run: DungeonRun) -> str:
    level = run.state.level
    if run.mode == DAILY:
        day = f"{run.seed:08}"
        return f"Daily {day[:-4]}-{day[-4:-2]}-{day[-2:]}"
    if run.mode == FIRST_STEPS:
        return "First steps"
    if run.difficulty is None:
        return level.name or "Imported dungeon"
    party = counted(len(level.heroes), "hero", "heroes")
    return f"{run.difficulty.capitalize()}, {party}, {len(level.deck)} tiles"


def _score(run: DungeonRun) -> Score:
    """Nearest to par is best, and then fewest hints. A replay ranks below every first game."""
    state, level = run.state, run.state.level
    key = daily_key(run.seed) if run.mode == DAILY else run.mode
    if run.mode == EXPEDITION:
        key += f"-{run.difficulty}-{len(level.heroes)}-{len(level.deck)}"
    spent = f"{state.spent} oil" if level.is_expedition else counted(state.spent, "turn")
    text = f"{spent}, par {run.par}" + (f", {counted(run.hints, 'hint')}" if run.hints else "")
    points = ((run.par or 0) - state.spent) * 1000 - min(run.hints, 999)
    if run.is_replay:
        points, text = points - _REPLAY_HANDICAP, f"{text}, replayed"
    return Score(key, _title(run), points, text)


PLAYABLE = Dungeon()
