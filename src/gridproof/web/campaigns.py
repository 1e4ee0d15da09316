"""Asking for a campaign's level. Saving and scoring it is the work of `runs.py`."""

from gridproof.campaign.shelf import source_of
from gridproof.contracts.playable import IMPORTED, Stage
from gridproof.core.constants import MAX_SEED
from gridproof.core.documents import Document
from gridproof.web.runs import Runs, Wish
from gridproof.web.saves import Saves


def listings(runs: Runs, saves: Saves) -> Document:
    points = {best.key: best.points for best in saves.bests(runs.name)}
    return {"campaigns": runs.shelf.listings(points)}


def level_wish(runs: Runs, saves: Saves, key: str, number: int, fresh: bool, revisit: bool) -> Wish:
    campaign = runs.shelf.get(key)
    stop, earlier = campaign.stop(number), campaign.stops[: number - 1]
    before = runs.last_win(saves, [one.id for one in earlier[::-1]]) if runs.carries_over else None
    return Wish(
        IMPORTED,
        int(stop.id, 16) % MAX_SEED,
        runs.playable.options_model(),
        runs.game.rules.write(stop.puzzle.level),
        source_of(key, stop),
        fresh,
        revisit,
        stop.puzzle.solution,
        Stage(number, stop is campaign.stops[-1], stop.adventure, before),
    )
