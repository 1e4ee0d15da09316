"""Files past the manual's limits, for `test_limits.py` and `benchmarks/limits.py`."""

import json
import resource
import subprocess
from collections.abc import Callable
from typing import NamedTuple

from tests.support import COMMAND

MEBIBYTE = 2**20
ROCKETS = {"game": "rockets", "width": 5, "height": 5, "mice": [[0, 0, "e"]], "rockets": [[1, 1]]}
HEADER = (
    b"seed,board_w,board_h,num_walls,num_mice,num_rockets,num_cats,num_holes,arrow_budget,"
    b"bfs_solution,difficulty_label\n"
)
DUNGEON = {"game": "dungeon", "scenario": "expedition", "heroes": ["quinn"], "oil": 30}
DUNGEON |= {"relics": [1, 5, 9]}


class Case(NamedTuple):
    content: Callable[[], bytes]
    message: str


def level(keys, **changes):
    return lambda: json.dumps({"format": "gridproof/1"} | keys | changes).encode()


def nested_rooms():
    room = {"rows": ["SD"]}
    for _ in range(25):
        room = {"rows": ["SD"], "room": room}
    return level({"game": "forest"} | room)()


CASES = {
    "large.json": Case(lambda: b"[" + b"0," * 32 * MEBIBYTE, "4 MiB"),
    "long-line.jsonl": Case(lambda: b"{}" * 32 * MEBIBYTE, "4 MiB"),
    "deep.json": Case(lambda: b"[" * MEBIBYTE, "32 deep"),
    "digits.json": Case(lambda: b'{"width": ' + b"9" * MEBIBYTE + b"}", "digits"),
    "endless-cell.csv": Case(
        lambda: HEADER + b'"' + b"x\n" * 8 * MEBIBYTE, "a quote is not closed"
    ),
    "wide.csv": Case(lambda: HEADER + b"1,99999999,5,0,1,1,0,0,1,[],Easy\n", "32"),
    "wide.json": Case(level(ROCKETS, width=10**9), "32"),
    "long-name.json": Case(level(ROCKETS, name="x" * MEBIBYTE), "200"),
    "many-walls.json": Case(level(ROCKETS, walls=[[0, 0, "e"]] * 300_000), "8,?192"),
    "many-arrows.json": Case(level(ROCKETS, arrows=10**9), "64"),
    "deep.Level": Case(lambda: b"<Level>" + b"<a>" * MEBIBYTE, "32"),
    "wide-drawing.txt": Case(lambda: (b"+---" * 200_000 + b"+\n") * 3, "524,288"),
    "wide-forest.json": Case(level({"game": "forest", "rows": ["S" + "." * 1500] * 1500}), "64"),
    "wide-forest.txt": Case(lambda: b"S" + (b"." * 999 + b"\n") * 999, "64"),
    "many-forests.txt": Case(lambda: b"..*\nS..\n\n" * 400_000, "100,000"),
    "rooms.json": Case(nested_rooms, "room"),
    "wide-id.txt": Case(lambda: b"999x999:0,0,m" + b"0" * 999, "64"),
    "wide.mbf": Case(lambda: bytes([255, 255, 0, 0]), "64"),
    "long-deck.json": Case(level(DUNGEON, deck=["tile-2exit-a"] * 200_000), "40"),
}


def refuse(path):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    command = [*COMMAND, "solve", path]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=cap_memory)
