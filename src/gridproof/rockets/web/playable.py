"""Rockets as the server plays it: the campaign, endless play, the daily puzzle and the editor."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from gridproof.core.contracts.playable import (
    DAILY,
    IMPORTED,
    Playable,
    Score,
    Standing,
    Start,
    Strict,
    daily_key,
)
from gridproof.core.documents import Document
from gridproof.core.errors import counted
from gridproof.rockets.web import campaign, editor, endless, views, workshop
from gridproof.rockets.web.run import Move, Run, edited, load, save, tried


class RocketsOptions(Strict):
    number: int = Field(1, ge=1, le=views.MAX_STAGE, description="The puzzle, or the stage.")


class Rockets(Playable[Run]):
    modes = ("endless", "campaign", DAILY, IMPORTED)
    move_model = Move
    options_model = RocketsOptions
    offers_pictures = True
    routes = editor.ROUTES + workshop.ROUTES

    view = staticmethod(views.view)
    save = staticmethod(save)
    load = staticmethod(load)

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


PLAYABLE = Rockets()
