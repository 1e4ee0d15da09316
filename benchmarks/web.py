"""How fast a real server on loopback answers moves: at rest, and while the editor is solving.

Each game is played once by its hints, and the same moves are then timed, saving included. The load
is two editors that ask without pause about a level too hard to decide, which fills both solver
threads. The baseline, timed between the moves, is a request that only reads the saved run.
"""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx

from benchmarks.table import Table
from gridproof import rockets

sys.path.insert(0, str(Path(__file__).parents[1]))
Player = import_module("tests.web.clients").Player
Server = import_module("tests.web.servers").Server

TARGET_MS = 30
TIMED_MOVES = 400
RECORDED_MOVES = 100


def rockets_move(player):
    if place := player.hint().get("place"):
        return {"kind": "place", **dict(zip(("x", "y", "direction"), place, strict=True))}
    return {"kind": "start"}


def forest_move(player):
    for action in ("next", "exit"):
        if action in player.view["actions"]:
            return {"kind": action}
    hint = player.hint()
    x, y = hint["cell"]
    return {"kind": "flag" if hint["kind"] == "trap" else "dig", "x": x, "y": y}


def dungeon_move(player):
    return player.hint()["move"]


GAMES = {
    "rockets": ({"campaign": "random", "number": 72}, rockets_move),
    "forest": ({"seed": 1, "options": {"level": 40}}, forest_move),
    "dungeon": ({"seed": 1, "options": {"party": "quinn,orrin", "tiles": 20}}, dungeon_move),
}


def record(client, game):
    start, choose = GAMES[game]
    player, moves = Player(client, game, fresh=True, **start), []
    while len(moves) < RECORDED_MOVES and not player.snapshot["finished"]:
        if (move := choose(player)) is None:
            break
        player.move(move)
        moves.append(move)
    return moves


def milliseconds(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - began)


def fresh_runs(client, game, moves):
    rounds = -(-TIMED_MOVES // len(moves))
    return [Player(client, game, fresh=True, **GAMES[game][0]) for _ in range(rounds)]


def hard_level(client):
    settings = rockets.Settings(
        width=16, height=14, walls=90, mice=14, rockets=1, cats=5, holes=24, arrows=20
    )
    for seed in range(100):
        body = {"level": rockets.write(rockets.BoardBuilder(settings).build(seed))}
        if client.post("/api/rockets/check", json=body).json()["status"] == "gave_up":
            return body
    sys.exit("no level was hard enough to keep the solver busy")


@contextmanager
def editors_solving(url, body) -> Iterator[None]:
    stop = threading.Event()

    def edit():
        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            while not stop.is_set():
                client.post("/api/rockets/check", json=body).raise_for_status()

    editors = [threading.Thread(target=edit) for _ in range(2)]
    for editor in editors:
        editor.start()
    try:
        time.sleep(0.2)
        yield
    finally:
        stop.set()
        for editor in editors:
            editor.join()


def report(table, game, load, players, moves):
    """Print a line, and say whether it meets the target."""
    pairs = [
        (milliseconds(player.move, move), milliseconds(player.reload))
        for player in players
        for move in moves
    ]
    moved, read = zip(*pairs, strict=True)
    slow, baseline = (quantiles(times, n=20)[-1] for times in (moved, read))
    table.row(f"{game}, {load}", median(moved), slow, baseline, slow / baseline, TARGET_MS)
    return slow <= TARGET_MS


def main():
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        httpx.Client(base_url=server.url, timeout=300, trust_env=False) as client,
    ):
        while not all(game["ready"] for game in client.get("/api/menu").json()["games"]):
            time.sleep(0.5)
        table = Table("ms", "median", "p95", "read p95", "ratio", "target", width=28)
        body, verdicts = hard_level(client), []
        for game in GAMES:
            moves = record(client, game)
            loads = {"at rest": nullcontext(), "editor solving": editors_solving(server.url, body)}
            for name, load in loads.items():
                players = fresh_runs(client, game, moves)
                with load:
                    verdicts.append(report(table, game, name, players, moves))
    sys.exit(0 if all(verdicts) else "A 95th percentile is over the target.")


if __name__ == "__main__":
    main()
