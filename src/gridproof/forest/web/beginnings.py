"""How a run begins in each mode."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from gridproof import forest
from gridproof.contracts.playable import DAILY, IMPORTED, Stage, Start, daily_key
from gridproof.core.errors import BuildError, LevelError, SettingsError, counted
from gridproof.forest import campaign, rules
from gridproof.forest.web.campaigning import Adventure
from gridproof.forest.web.requests import ForestOptions
from gridproof.forest.web.run import TimedRun

# Boards of these levels have rocks, a chest and a room, and still fit a phone.
_DAILY_LEVELS = "21-40"
_IMPORT_TIMEOUT_MS = 1000


def _campaign(start: Start) -> TimedRun:
    first = start.options.level
    run = campaign.start(start.seed, first, builder=start.options.builder)
    if first == 1:
        return TimedRun(run, "campaign", "Adventure")
    return TimedRun(run, f"campaign-from-{first}", f"Adventure from level {first}")


def _daily(start: Start) -> TimedRun:
    settings = forest.Settings(level=_DAILY_LEVELS, builder=start.options.builder)
    level = forest.BoardBuilder(settings).build(start.seed)
    name = f"Daily, {_day(start.seed)}"
    return TimedRun(campaign.start_free(level), daily_key(start.seed), name, "Daily puzzle")


def _day(seed: int) -> str:
    try:
        day = date.fromisoformat(str(seed))
    except ValueError:
        return str(seed)
    return f"{day.day} {day:%b} {day.year}"


def _free(start: Start) -> TimedRun:
    options: ForestOptions = start.options
    level = _free_level(options, start.seed)
    kind = "Classic" if options.classic else "Forest"
    title = f"{kind} {level.width}x{level.height}"
    name = f"{title}, {counted(len(level.traps), 'trap')}"
    name += f", tier {options.tier}" * bool(options.tier)
    return TimedRun(_single(level), f"free-{name}", name, title)


def _free_level(options: ForestOptions, seed: int) -> forest.Level:
    settings = forest.Settings(
        width=options.width,
        height=options.height,
        traps=options.traps,
        classic=options.classic,
        min_tier=options.tier or 1,
        max_tier=options.tier or 3,
        builder=options.builder,
    )
    try:
        return forest.BoardBuilder(settings).build(seed)
    except BuildError:
        # The builder's own advice names flags of the command line.
        tier = f" at tier {options.tier}" * bool(options.tier)
        raise SettingsError(
            f"no such board could be proved free of guesses{tier}. Bring the traps nearer to a "
            f"fifth of the cells{', or choose another tier' * bool(options.tier)}"
        ) from None


def _imported(start: Start) -> TimedRun:
    assert start.level is not None
    level = forest.read(start.level).level
    status = forest.Solver(_IMPORT_TIMEOUT_MS).solve(level).status
    if status == "no_path":
        raise LevelError("this board cannot be won: no safe path joins the start to the exit")
    key = f"imported-{hashlib.sha256(str(level).encode()).hexdigest()[:16]}"
    name = level.name or f"Imported {level.width}x{level.height}"
    run = _single(level) if start.stage is None else _staged(level, start.seed, start.stage)
    return TimedRun(run, key, name, is_proved=status == "solved")


def _staged(level: forest.Level, seed: int, stage: Stage) -> campaign.Run:
    table: Adventure = stage.adventure
    kit = campaign.Run(seed, 0, rules.start(level, maps=table.maps, picks=table.picks), table.coins)
    before = replace(stage.before.run, seed=seed) if stage.before else kit
    terms = table.terms(stage.number, stage.is_last)
    return campaign.start_on(before, stage.number, level, table.treasure, terms)


def _single(level: forest.Level) -> campaign.Run:
    items = 0 if level.exit is None else 1
    return campaign.start_free(level, maps=items, picks=items)


BEGINNINGS: dict[str, Callable[[Start], TimedRun]] = {
    "campaign": _campaign,
    DAILY: _daily,
    "free": _free,
    IMPORTED: _imported,
}
