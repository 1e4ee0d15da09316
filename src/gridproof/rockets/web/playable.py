"""Rockets as the server plays it: the campaigns, endless play, the daily puzzle and the editor."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from gridproof import rockets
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
from gridproof.core.documents import Document
from gridproof.core.errors import counted
from gridproof.rockets.web import editor, endless, pool, upgrade, views
from gridproof.rockets.web.campaigning import RocketsCampaigning
from gridproof.rockets.web.run import Move, Run, edited, hint_towards, load, save, tried


class RocketsOptions(Strict):
    number: int = Field(1, ge=1, le=views.MAX_STAGE, description="The stage of endless play.")
    pool: int = Field(
        pool.LATEST_POOL,
        ge=0,
        le=pool.LATEST_POOL,
        description="Endless and daily: the pool of designed levels, or 0 for random boards.",
    )


class Rockets(Playable[Run]):
    modes = ("endless", DAILY, IMPORTED)
    old_modes = tuple(upgrade.OLD_MODES)
    builder = Builder("pool", ("endless", DAILY))
    move_model = Move
    options_model = RocketsOptions
    offers_pictures = True
    campaigning = RocketsCampaigning()

    view = staticmethod(views.view)
    view_in = staticmethod(views.view_in)
    save = staticmethod(save)
    load = staticmethod(load)
    upgrade_save = staticmethod(upgrade.upgrade_save)
    upgrade_options = staticmethod(upgrade.upgrade_options)
    upgrade_mode = staticmethod(upgrade.upgrade_mode)

    def editor_routes(self) -> Sequence[Route]:
        from gridproof.rockets.web import workshop

        return (*editor.ROUTES, *workshop.ROUTES)

    def warm_up(self) -> None:
        super().warm_up()
        rockets.rate(endless.puzzle(seed=0, stage=1)[0])

    def begin(self, start: Start) -> Run:
        number = start.options.number
        if start.level is not None:
            return _imported(editor.playable_level(start.level), start)
        if source := start.options.pool:
            seed, is_daily = start.seed, start.mode == DAILY
            row = pool.for_day(source, seed) if is_daily else pool.for_stage(source, seed, number)
            one = rockets.read(row)
            run = Run(start.mode, seed, number, one.level, one.solution)
            return replace(run, pool=source, idea=row["idea"])
        stage = endless.DAILY_STAGE if start.mode == DAILY else number
        level, solution = endless.puzzle(start.seed, stage)
        return Run(start.mode, start.seed, number, level, solution)

    def level(self, run: Run) -> rockets.Level:
        return run.level

    def is_helped(self, run: Run) -> bool:
        return run.is_helped

    def helped(self, run: Run) -> Run:
        return replace(run, is_helped=True)

    def play(self, run: Run, move: Move) -> tuple[Run, Sequence[Document]]:
        if move.kind != "start":
            return edited(run, move), []
        after, result, marks = tried(run)
        return after, [views.trace(result, marks) | {"replay": run.is_settled}]

    def hint(self, run: Run) -> tuple[Run, Document]:
        hint = editor.SOLVER.hint(run.level, run.arrows)
        if hint.move is None and run.solution is not None:
            hint = hint_towards(run.solution, run.arrows)
        return replace(run, is_helped=run.is_helped or hint.move is not None), views.advice(hint)

    def stars(self, run: Run) -> int:
        return sum(run.best.marks) if run.best else 0

    def standing(self, run: Run) -> Standing:
        title = views.heading(run)
        if run.mode != "endless" and (caption := views.caption(run)):
            title = caption if run.mode == IMPORTED else f"{title}, {caption}"
        if run.best is None:
            return Standing(title, finished=False)
        stars = self.stars(run)
        text = f"{counted(stars, 'star')}, {counted(run.best.arrows, 'arrow')}"
        scores = {
            "endless": [Score("endless", "Endless", run.number, f"Stage {run.number}")],
            DAILY: [Score(daily_key(run.seed), title, stars, text)],
        }
        return Standing(title, True, scores.get(run.mode, []))


def _imported(level: rockets.Level, start: Start) -> Run:
    result = editor.SOLVER.solve(level)
    run = Run(IMPORTED, start.seed, 1, level, result.solution, result.status == "unsolvable")
    if result.status != "gave_up":
        return run
    return replace(run, solution=editor.winning(level, start.solution), is_shortest=False)


PLAYABLE = Rockets()
