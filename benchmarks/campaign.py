"""How long a campaign of 500 levels takes to open: python benchmarks/campaign.py"""

import json
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import gridproof
from gridproof.campaign.new import new_campaign
from gridproof.campaign.shelf import Shelf, Watched
from gridproof.games import all_games
from gridproof.rockets.web.pool import pool_file

LEVELS = 500


def puzzles(game):
    if game.name == "rockets":
        return gridproof.load(pool_file(1))
    return islice(gridproof.stream(game.name, preset="varied"), 50)


def milliseconds(game, path):
    """Processor time to read every level and list the chapters, as the first page needs."""
    began = time.process_time()
    Shelf(game, Watched(path)).listings({})
    return round(1000 * (time.process_time() - began))


for game in all_games():
    game.playable()
    with TemporaryDirectory() as folder:
        chosen = islice(cycle(puzzles(game)), LEVELS)
        lines = (json.dumps(game.rules.write(one.level, one.solution)) for one in chosen)
        (pack := Path(folder, "pack.jsonl")).write_text("\n".join(lines))
        files = new_campaign(Path(folder, "files"), game, pack)
        print(f"{game.name}: a pack {milliseconds(game, pack)} ms,", end=" ")
        print(f"a file for each level {milliseconds(game, files)} ms")
