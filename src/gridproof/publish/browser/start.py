"""Starting a worker's `Site`, for the games and the campaign that lie beside the package."""

from pathlib import Path

from gridproof.campaign.shelf import Watched
from gridproof.contracts.playable import Report
from gridproof.games import GAMES
from gridproof.publish.browser.worker import Site

HOME = Path(__file__).parents[3]


def start(report: Report) -> Site:
    for absent in [game for game in GAMES if not (HOME / "gridproof" / game).is_dir()]:
        del GAMES[absent]
    return Site(list(GAMES), next(map(Watched, HOME.glob("campaign/*")), None), report)
