"""The engine's runs, as the server plays them."""

from __future__ import annotations

import time
from collections import deque
from dataclasses import replace

from gridproof import forest
from gridproof.contracts.playable import IMPORTED, Builder, Playable, Start
from gridproof.core.documents import Document
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.forest import campaign
from gridproof.forest.rules import Board
from gridproof.forest.web import upgrade
from gridproof.forest.web.beginnings import BEGINNINGS
from gridproof.forest.web.campaigning import ForestCampaigning
from gridproof.forest.web.coaching import coaching
from gridproof.forest.web.requests import ForestCellMove, ForestMove, ForestOptions
from gridproof.forest.web.run import TimedRun, load, save, standing


class Forest(Playable[TimedRun]):
    modes = tuple(BEGINNINGS)
    move_model = ForestMove
    options_model = ForestOptions
    builder = Builder("builder", tuple(mode for mode in modes if mode != IMPORTED))
    campaigning = ForestCampaigning()

    standing = staticmethod(standing)
    save = staticmethod(save)
    load = staticmethod(load)
    upgrade_save = staticmethod(upgrade.upgrade_save)
    upgrade_options = staticmethod(upgrade.upgrade_options)

    def warm_up(self) -> None:
        super().warm_up()
        forest.Solver().solve(campaign.start(0).state.level)

    def begin(self, start: Start) -> TimedRun:
        return BEGINNINGS[start.mode](start)

    def level(self, timed: TimedRun) -> forest.Level:
        return timed.run.state.level

    def is_helped(self, timed: TimedRun) -> bool:
        return timed.run.was_hinted

    def helped(self, timed: TimedRun) -> TimedRun:
        return replace(timed, run=replace(timed.run, was_hinted=True))

    def play(self, timed: TimedRun, move: ForestMove) -> tuple[TimedRun, list[Document]]:
        cell = (move.x, move.y) if isinstance(move, ForestCellMove) else None
        run, events = campaign.apply(timed.run, forest.Move(move.kind, cell))
        return timed.after(run, time.time()), [forest.write_event(event) for event in events]

    def hint(self, timed: TimedRun) -> tuple[TimedRun, Document]:
        run, _ = campaign.apply(timed.run, forest.Move("hint"))
        advice = forest.write_hint(forest.hint(campaign.view(run)))
        return timed.after(run, time.time()), advice

    def view(self, timed: TimedRun) -> Document:
        view, board = campaign.view(timed.run), timed.run.state.board
        title = f"Level {timed.run.number}" if timed.is_campaign else timed.title or timed.name
        return view | {
            "title": title,
            "proved": timed.is_proved,
            "cleared": board.is_cleared,
            "trail": [list(cell) for cell in _trail(board)],
            "clock": None if timed.is_campaign else timed.clock(time.time()),
            "coaching": coaching(view),
        }

    def view_in(self, timed: TimedRun, place: Document) -> Document:
        number, name = place["number"], place["name"]
        tip = {"idea": "tip", "title": name or "Tip", "text": place["tip"]}
        lesson = tip if place["tip"] else None
        return self.view(timed) | {
            "title": f"Level {number}",
            "level": number,
            "name": name,
            "lesson": lesson,
        }

    def stars(self, timed: TimedRun) -> int:
        rewards = timed.run.rewards
        return 1 + len({"no_trap", "no_hint"}.intersection(rewards.medals)) if rewards else 0


def _trail(board: Board) -> list[Cell]:
    """A shortest walk over opened cells from the start to the exit, once there is one."""
    start, goal = board.level.start, board.level.exit
    if goal is None or not board.is_unlocked:
        return []
    onward, edge = {goal: goal}, deque([goal])
    while start not in onward:
        cell = edge.popleft()
        for near in map(cell.step, DIRECTIONS):
            if near in board.opened and near not in onward:
                onward[near] = cell
                edge.append(near)
    trail = [start]
    while trail[-1] != goal:
        trail.append(onward[trail[-1]])
    return trail


PLAYABLE = Forest()
