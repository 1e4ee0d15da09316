"""Many visitors who each move once a second on a real server on loopback, which is then killed.

A third of them play each game, by moves recorded beforehand. A move is timed from the moment when
it was due, so a server that falls behind is not flattered. The server gets `kill -9` in the middle
of play, and after a restart every visitor must find the last move that was acknowledged.
"""

import argparse
import gc
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx
import psutil

from benchmarks.table import Table
from benchmarks.web import GAMES, Player, Server, record

TARGET_MS = 50
# Visitors would go on for this much longer, so the kill finds them playing.
_UNPLAYED_SECONDS = 2


def browser(server):
    # Plain HTTP needs no certificates, which are slow to load for each client.
    return httpx.Client(base_url=server.url, timeout=300, trust_env=False, verify=False)


def script(client, game, seconds):
    """Enough moves for one visitor. Rockets and Dungeon can be played over and over."""
    moves = record(client, game)
    if game == "dungeon":
        moves.append({"kind": "restart"})
    if game == "forest" and len(moves) < seconds:
        sys.exit(f"Forest's {len(moves)} recorded moves do not last {seconds} seconds.")
    return [move for move, _ in zip(cycle(moves), range(seconds), strict=False)]


def play(player, moves, start):
    """The milliseconds that each move took, until the server is gone."""
    times = []
    for second, move in enumerate(moves):
        time.sleep(max(start + second - time.perf_counter(), 0))
        try:
            player.move(move)
        except httpx.TransportError:
            break
        times.append(1000 * (time.perf_counter() - start - second))
    return times


def is_kept(player):
    """A move whose answer the kill cut off may have been saved as well."""
    acknowledged = player.snapshot
    view = player.reload()
    ahead = player.snapshot["revision"] - acknowledged["revision"]
    return ahead == 1 or (ahead == 0 and view == acknowledged["view"])


def cpu_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2]), time.process_time()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=40)
    options = parser.parse_args()
    games = [game for game, _ in zip(cycle(GAMES), range(options.visitors), strict=False)]
    # The games are first recorded as fast as they can be played.
    flags = "--visitors", "--max-moves", 100_000
    with TemporaryDirectory() as folder, Server(Path(folder), *flags) as server:
        scout, length = browser(server), options.seconds + _UNPLAYED_SECONDS
        while not all(game["ready"] for game in scout.get("/api/menu").json()["games"]):
            time.sleep(0.5)
        scripts = {game: script(scout, game, length) for game in GAMES}
        players = [Player(browser(server), game, **GAMES[game][0]) for game in games]
        # A pause in this process would stop every client at once, and count as the server's.
        gc.disable()
        start, chance = time.perf_counter() + 1, random.Random(0)
        starts = [start + chance.random() for _ in players]
        with ThreadPoolExecutor(len(players)) as pool:
            played = pool.map(play, players, map(scripts.get, games), starts)
            used = cpu_seconds(server)
            time.sleep(start + options.seconds - time.perf_counter())
            used = [after - before for before, after in zip(used, cpu_seconds(server), strict=True)]
            server.kill()
        played = list(played)
        server.start()
        lost = sum(not is_kept(player) for player in players)

    table = Table("ms", "moves", "median", "p95", "p99", "target", width=12)
    for name in (*GAMES, "all"):
        chosen = (each for game, each in zip(games, played, strict=True) if name in (game, "all"))
        times = [one for each in chosen for one in each]
        cuts = quantiles(times, n=100)
        table.row(name, len(times), median(times), cuts[94], cuts[98], TARGET_MS)
    each = [1000 * seconds / len(times) for seconds in used]
    print(f"A move takes {each[0]:.1f} ms of the server's CPU, and {each[1]:.1f} ms of a client's.")
    behind = sum(len(times) < options.seconds - 1 for times in played)
    print(f"Of {len(players)} visitors, {behind} fell behind and {lost} lost an acknowledged move.")
    sys.exit(0 if cuts[94] < TARGET_MS and not behind and not lost else "A target is missed.")


if __name__ == "__main__":
    main()
