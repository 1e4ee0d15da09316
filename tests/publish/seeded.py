"""Seeded work for every kernel that a site has. It runs here, and as it is in Pyodide."""

import base64
import json
from dataclasses import replace

from gridproof import dungeon, forest, rockets
from gridproof.games import GAMES
from gridproof.publish.browser.worker import Site
from gridproof.rockets.web import endless

SEEDS = (*range(12), 20261225, 2**31 + 5, 2**32 - 1)
"""The last two are past a browser's own whole numbers."""


def rockets_work():
    crowded = rockets.Settings(width=12, height=9, mice=8, cats=6, arrows=9, rules="arcade")
    for settings in (rockets.Settings(), crowded):
        for seed in SEEDS:
            level = rockets.BoardBuilder(settings).deal(seed)
            result = rockets.BFSSolver(timeout_ms=1 + seed % 2 * 20).solve(level)
            yield result.status, result.solution, result.work, rockets.rate(level, 20)
    for seed in SEEDS:
        yield endless.puzzle(seed, stage=1 + seed % 9)


def forest_work():
    classic = forest.Settings(width=30, height=16, traps=99, classic=True)
    for settings in (forest.Settings(level="1-100"), classic, replace(classic, builder=1)):
        for seed in SEEDS:
            level = forest.BoardBuilder(settings).build(seed)
            yield forest.write(level), forest.Solver().solve(level)


def dungeon_work():
    for seed in SEEDS[-6:-1]:
        proved = dungeon.BoardBuilder(dungeon.Settings(heroes="1-3")).first_from(seed)
        yield dungeon.write(proved.level), proved.plan
        yield [dungeon.Planner(timeout_ms=ms).solve(proved.level) for ms in (0, 50)]


def requests(files):
    """What a page would be told, but for each run's random id and the time."""
    site = Site(list(GAMES), None)

    def ask(path, **body):
        status, text, _ = site.answer(f"/api/{path}", json.dumps(body))
        return status, json.loads(text)

    def begun(game, **start):
        status, run = ask(f"{game}/runs", **start)
        if status != 200:
            return status, run
        _, hinted = ask(f"{game}/runs/{run['id']}/hint", revision=0)
        return status, run["view"] | {"clock": None}, hinted.get("hint")

    for game in GAMES:
        for seed in SEEDS[-4:]:
            yield begun(game, seed=seed), begun(game, mode="daily", seed=seed)
    for game, name, data in files:
        yield name, begun(game, seed=1, file={"name": name, "data": data})
    for seed in SEEDS[:3]:
        level, _ = endless.puzzle(seed, stage=1)
        yield ask("rockets/review", level=rockets.write(level))
    yield ask("rockets/complete", level=rockets.write(replace(level, arrows=2)), count=1)
    unproved = base64.b64encode(b"S...\n....\n.*.*\n*..E").decode()
    yield begun("forest", file={"data": unproved})


def everything(files):
    parts = {"rockets": rockets_work(), "forest": forest_work(), "dungeon": dungeon_work()}
    parts["requests"] = requests(json.loads(files))
    return json.dumps({name: [repr(one) for one in work] for name, work in parts.items()})
