"""A published site in Chromium: its start, its size, its moves, and its solvers beside native ones.

The start is timed inside the page, by a script that presses each button as soon as it is there.
A later visit is in a new browser process with the same profile, and resumes the game.
"""

import gzip
import json
import os
import sys
import time
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.table import Table
from benchmarks.web import GAMES, TIMED_MOVES, hard_level, record
from gridproof import dungeon, forest, rockets
from gridproof.publish.browser.worker import Site

sys.path.insert(0, str(Path(__file__).parents[1]))
chromium = import_module("tests.browser.fixtures")
sites = import_module("tests.publish.sites")
start = import_module("tests.support").start

VISITS = 3
PRESSES = {
    "rockets": ['a[href$="game=rockets"]', ".ways .primary", '[data-x="0"][data-y="0"]'],
    "forest": ['a[href$="game=forest"]', "main .primary", '[role=gridcell][aria-label^="Hidden"]'],
    "dungeon": ['a[href$="game=dungeon"]', "main .primary", ".square"],
}
FIRST_MOVE = """
window.timed = (async (presses) => {
  const found = async (selector) => {
    while (!document.querySelector(selector)) await new Promise((go) => setTimeout(go, 10));
    return document.querySelector(selector);
  };
  await found(presses[0]);
  const screen = performance.now();
  const { host } = await import(new URL("host.js", (await found('[href$="shell.css"]')).href));
  const plain = host.exchange;
  const moved = new Promise((resolve) => {
    host.exchange = (path, ...more) =>
      plain(path, ...more).finally(() => path.endsWith("/moves") && resolve(performance.now()));
  });
  const click = () => new MouseEvent("click", { bubbles: true, cancelable: true });
  for (const selector of presses) (await found(selector)).dispatchEvent(click());
  return [screen / 1000, (await moved) / 1000];
})(%s);
"""
ASK = """async ([path, body]) => {
  const shell = document.querySelector('[href$="shell.css"]').href;
  const { host } = await import(new URL("host.js", shell));
  const began = performance.now();
  const { status, text } = await host.exchange(path, body ?? undefined);
  return [status, text, performance.now() - began];
}"""
KEEP_SOLVING = f"""(body) => {{
  window.solving = true;
  (async () => {{ while (window.solving) await ({ASK})(["/api/rockets/check", body]); }})();
}}"""


class Timed(httpx.BaseTransport):
    """Notes the milliseconds that `answer` says each request took."""

    def __init__(self, answer):
        self._answer, self.times = answer, []

    def handle_request(self, request):
        status, text, took = self._answer([request.url.path, request.read().decode() or None])
        self.times.append(took)
        return httpx.Response(status, text=text)


def natively(site, request):
    began = time.perf_counter()
    status, text, _ = site.answer(*request)
    return status, text, 1000 * (time.perf_counter() - began)


def time_publishing(folder):
    table = Table("publish", "seconds", "target")
    for name, target in (("with an empty cache", 180), ("afterwards", 10)):
        began, cache = time.perf_counter(), {"GRIDPROOF_CACHE": str(folder / "cache")}
        with start("publish --force --out", folder / "site", env=os.environ | cache) as process:
            process.communicate()
        table.row(name, time.perf_counter() - began, target)
    files = [path.read_bytes() for path in (folder / "site").rglob("*") if path.is_file()]
    packed = sum(len(gzip.compress(data, 6)) for data in files)
    print(f"{len(files)} files: {sum(map(len, files)) / 1e6:.1f} MB, {packed / 1e6:.1f} with gzip")


def time_starts(launch, address):
    table = Table("start, median seconds", "first screen", "first move", "target")
    for game, presses in PRESSES.items():
        firsts, laters = [], []
        for _ in range(VISITS):
            with TemporaryDirectory() as profile:
                for times in (firsts, laters):
                    with launch(profile) as browser:
                        time.sleep(3)  # The browser is busy with its own start.
                        page = browser.pages[0]
                        page.add_init_script(FIRST_MOVE % json.dumps(presses))
                        page.goto(address)
                        times.append(page.evaluate("timed"))
                        page.evaluate("navigator.serviceWorker.ready")
                        time.sleep(5)
        for visit, times, target in (("first", firsts, 6), ("later", laters, 3)):
            table.row(f"{game}, {visit} visit", *map(median, zip(*times, strict=True)), target)


def time_moves(page, native):
    table = Table("a move, stored, in ms", "median", "95%", "target")
    timed, hard = Timed(lambda request: page.evaluate(ASK, request)), hard_level(native)
    client = httpx.Client(base_url="http://site", transport=timed)
    for load in ("at rest", "during a search"):
        if load != "at rest":
            page.evaluate(KEEP_SOLVING, json.dumps(hard))
        for game, (wish, _) in GAMES.items():
            moves, times = record(native, game), []
            while len(times) < TIMED_MOVES:
                run = client.post(f"/api/{game}/runs", json=wish | {"fresh": True}).json()
                for revision, move in enumerate(moves):
                    body = {"revision": revision, "move": move}
                    client.post(f"/api/{game}/runs/{run['id']}/moves", json=body).raise_for_status()
                    times.append(timed.times[-1])
            table.row(f"{game}, {load}", median(times), quantiles(times, n=20)[-1], 50)
    page.evaluate("solving = false")


def solver_work(native):
    """Requests that spend their time in the solvers, each with what it needs to differ by."""
    deep = rockets.BoardBuilder(rockets.Settings(width=12, height=9, mice=8, cats=2, arrows=6))
    large = forest.BoardBuilder(forest.Settings(width=64, height=64, traps=800, classic=True))
    long = dungeon.BoardBuilder(dungeon.Settings(tiles=30, heroes=3, fair=0))
    draft = {"level": rockets.write(deep.build(1))}
    classic = {"width": 30, "height": 16, "traps": 130, "classic": True}
    return {
        "Rockets, a search that gives up": ("rockets/check", [hard_level(native)] * 2),
        "Rockets, Review": ("rockets/review", [draft] * 2),
        "Rockets, Complete": ("rockets/complete", [draft | {"seed": n} for n in range(2)]),
        "Forest, dense boards": (
            "forest/runs",
            [{"mode": "free", "seed": n, "options": classic} for n in range(9)],
        ),
        "Forest, proving 64x64": (
            "forest/runs",
            [{"level": forest.write(large.build(n))} for n in range(4)],
        ),
        "Dungeon, fair expeditions": ("dungeon/runs", [{"seed": n} for n in range(100, 109)]),
        "Dungeon, plans": (
            "dungeon/runs",
            [{"level": dungeon.write(long.build(n))} for n in range(6)],
        ),
    }


def time_solvers(page, native, site):
    table = Table("solvers, ms a request", "site", "native", "times", "target")
    for name, (path, bodies) in solver_work(native).items():
        requests = [[f"/api/{path}", json.dumps(body)] for body in bodies]
        pairs = [(page.evaluate(ASK, one)[2], natively(site, one)[2]) for one in requests][1:]
        here, there = (sum(times) / len(pairs) for times in zip(*pairs, strict=True))
        table.row(name, here, there, here / there, 3)


def main():
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        time_publishing(folder := Path(scratch))
        site = Site(list(GAMES), None)
        timed = Timed(lambda request: natively(site, request))
        native = httpx.Client(base_url="http://site", transport=timed)

        def launch(profile):
            options = {"executable_path": chromium.find_chromium(), "args": chromium.QUIET_FLAGS}
            return playwright.chromium.launch_persistent_context(profile, **options)

        with sites.FileServer(folder / "site") as server:
            time_starts(launch, server.url + sites.SUBFOLDER)
            with launch(folder / "profile") as browser:
                (page := browser.pages[0]).goto(server.url + sites.SUBFOLDER)
                page.evaluate("navigator.serviceWorker.ready")
                time.sleep(5)
                time_solvers(page, native, site)
                time_moves(page, native)


if __name__ == "__main__":
    main()
