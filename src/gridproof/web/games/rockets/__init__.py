"""Rockets as the server plays it: the campaign, endless play, the daily puzzle and the editor."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from gridproof.core.documents import Document
from gridproof.core.errors import counted
from gridproof.rockets.game import GAME
from gridproof.web.games.rockets import campaign, editor, endless, views
from gridproof.web.games.rockets.run import Move, Run, edited, load, save, tried
from gridproof.web.playable import (
    DAILY,
    IMPORTED,
    Playable,
    Score,
    Standing,
    Start,
    Strict,
    daily_key,
)


class RocketsOptions(Strict):
    number: int = Field(1, ge=1, le=views.MAX_STAGE, description="The puzzle, or the stage.")


class Rockets:
    modes: tuple[str, ...] = ("endless", "campaign", DAILY, IMPORTED)
    options_model: type[BaseModel] = RocketsOptions
    move_model: Any = Annotated[Move, Field(discriminator="kind")]
    hides_nothing = True
    router: APIRouter | None = editor.router

    view = staticmethod(views.view)
    save = staticmethod(save)
    load = staticmethod(load)

    def warm_up(self) -> None:
        GAME.warm_up()
        endless.puzzle(0, 1)

    def begin(self, start: Start) -> Run:
        number = start.options.number
        if start.level is not None:
            level = editor.playable_level(start.level)
            result = editor.SOLVER.solve(level)
            return Run(
                IMPORTED, start.seed, 1, level, result.solution, result.status == "unsolvable"
            )
        if start.mode == "campaign":
            _, level, solution = campaign.stop(number)
        else:
            stage = endless.DAILY_STAGE if start.mode == DAILY else number
            level, solution = endless.puzzle(start.seed, stage)
        return Run(start.mode, start.seed, number, level, solution)

    def play(self, run: Run, move: Move) -> tuple[Run, Sequence[Document]]:
        if move.kind != "start":
            return edited(run, move), []
        run, result, marks = tried(run)
        return run, [views.trace(result, marks)]

    def hint(self, run: Run) -> tuple[Run, Document]:
        hint = editor.SOLVER.hint(run.level, run.arrows)
        return replace(run, is_helped=run.is_helped or hint.move is not None), views.advice(hint)

    def standing(self, run: Run) -> Standing:
        title = views.heading(run)
        if run.mode != "endless" and (caption := views.caption(run)):
            title = caption if run.mode == IMPORTED else f"{title}, {caption}"
        if run.best is None:
            return Standing(title, finished=False)
        stars = sum(run.best.marks)
        text = f"{counted(stars, 'star')}, {counted(run.best.arrows, 'arrow')}"
        scores = {
            "campaign": [Score(f"campaign-{run.number}", title, stars, text)],
            "endless": [Score("endless", "Endless", run.number, f"Stage {run.number}")],
            DAILY: [Score(daily_key(run.seed), title, stars, text)],
        }
        return Standing(title, True, scores.get(run.mode, []))


PLAYABLE: Playable[Run] = Rockets()
