"""The engine's runs, as the server plays them."""

from __future__ import annotations

import time
from collections import deque
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from gridproof import forest
from gridproof.core.documents import Document
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.forest import campaign
from gridproof.forest.rules import Board
from gridproof.web.games.forest import trek as treks
from gridproof.web.games.forest.beginnings import BEGINNINGS
from gridproof.web.games.forest.coaching import coaching
from gridproof.web.games.forest.requests import (
    ForestCellMove,
    ForestMove,
    ForestOptions,
    ForestPlainMove,
)
from gridproof.web.games.forest.trek import PATIENCE_SECONDS, Trek
from gridproof.web.playable import Standing, Start


class ForestPlayable:
    modes: tuple[str, ...] = tuple(BEGINNINGS)
    options_model: type[BaseModel] = ForestOptions
    move_model: Any = ForestMove
    hides_nothing = False
    router: APIRouter | None = None

    def warm_up(self) -> None:
        run = campaign.start(0)
        forest.hint(campaign.view(run))
        forest.Solver().solve(run.state.level)

    def begin(self, start: Start) -> Trek:
        return BEGINNINGS[start.mode](start)

    def play(
        self, trek: Trek, move: ForestCellMove | ForestPlainMove
    ) -> tuple[Trek, list[Document]]:
        cell = (move.x, move.y) if isinstance(move, ForestCellMove) else None
        run, events = campaign.apply(trek.run, forest.Move(move.kind, cell))
        return trek.after(run, time.time()), [forest.write_event(event) for event in events]

    def hint(self, trek: Trek) -> tuple[Trek, Document]:
        run, _ = campaign.apply(trek.run, forest.Move("hint"))
        advice = forest.write_hint(forest.hint(campaign.view(run)))
        return trek.after(run, time.time()), advice

    def view(self, trek: Trek) -> Document:
        view, board = campaign.view(trek.run), trek.run.state.board
        clock = {"seconds": trek.seconds, "runs_for": PATIENCE_SECONDS if trek.moved_at else 0}
        return view | {
            "title": f"Level {trek.run.number}" if trek.is_campaign else trek.title or trek.name,
            "proved": trek.is_proved,
            "cleared": board.is_cleared,
            "trail": [list(cell) for cell in _trail(board)],
            "clock": None if trek.is_campaign else clock,
            "coaching": coaching(view),
        }

    def standing(self, trek: Trek) -> Standing:
        return treks.standing(trek)

    def save(self, trek: Trek) -> Document:
        return treks.save(trek)

    def load(self, saved: Document) -> Trek:
        return treks.load(saved)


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
