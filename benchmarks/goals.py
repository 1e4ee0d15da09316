"""The bulk work that `speed.py --goals` times. Each call returns how many things it made."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import count, islice
from pathlib import Path

import gridproof
from benchmarks.calls import FIRST_SEED, Case, options_of

LEVEL = Path(__file__).parents[1] / "tests" / "fixtures" / "rockets" / "side-door.json"
CROWDED = "size=12x9 walls=20-50 mice=8-20 cats=5-10 rockets=2-6 holes=0-4 rules=arcade"
DEEP = "size=12x9 walls=20-40 mice=6-10 rockets=1-2 cats=0-2 holes=4-8 timeout_ms=200"
MINES = (("9x9", 16, 40_000, 2_000), ("30x16", 99, 6_000, 200))
"""A size, its traps, and the boards that Gridproof and sgt-mines each make."""
Call = Callable[[], object]


def generate(game: str, rows: int, typed: str, out: str = "made.csv") -> Call:
    options = options_of(typed) | {"start_seed": FIRST_SEED, "workers": 1, "force": True}
    return lambda: gridproof.generate(game, rows, out, **options)["rows"]


def stream(rows: int, typed: str) -> Call:
    options = options_of(typed) | {"start_seed": FIRST_SEED, "workers": 1}
    return lambda: sum(1 for _ in islice(gridproof.stream("rockets", **options), rows))


def verify(rows: int, typed: str, out: str) -> Call:
    generate("rockets", rows, typed, out)()
    return lambda: gridproof.verify(out, workers=1).rows


def crowded(boards: int, arrows: int, counts_given_up: bool = False) -> Call:
    from gridproof import rockets

    options = options_of(CROWDED.replace("size=12x9", f"width=12 height=9 arrows={arrows}"))
    builder, solver = rockets.BoardBuilder(rockets.Settings(**options)), rockets.BFSSolver(40, 1000)
    levels = [builder.build(FIRST_SEED + seed) for seed in range(boards)]

    solver.solve(levels[0])

    def solve() -> object:
        given_up = sum(solver.solve(level).status == "gave_up" for level in levels)
        return {"figure": given_up} if counts_given_up else boards

    return solve


def legal_moves() -> Call:
    from gridproof import rockets

    state = rockets.start(
        rockets.BoardBuilder(rockets.Settings(20, 16, arrows=5)).build(FIRST_SEED)
    )
    state, _ = rockets.apply(state, rockets.legal_moves(state)[0])
    return lambda: bool(rockets.legal_moves(state))


def build(game: str, seeds: int, **settings: object) -> Call:
    module = import_module(f"gridproof.{game}")
    builder, fresh = module.BoardBuilder(module.Settings(**settings)), count(FIRST_SEED)

    def run() -> int:
        made = 0
        for seed in islice(fresh, seeds):
            with contextlib.suppress(gridproof.BuildError):
                made += bool(builder.build(seed))
        return made

    return run


def process(words: list[str], made: int = 1) -> Call:
    env = os.environ | {"PATH": f"{os.environ['PATH']}{os.pathsep}/usr/games"}
    run = partial(subprocess.run, words, env=env, stdout=subprocess.DEVNULL, check=True)
    return lambda: run() and made


def cases() -> Iterator[Case]:
    rockets, program = partial(partial, generate, "rockets"), [sys.executable, "-m", "gridproof"]
    yield "--preset train: rows", rockets(5_000, "preset=train", "made.parquet")
    yield "--preset small: rows", rockets(100_000, "preset=small")
    yield "Default ranges: rows", rockets(40_000, "min_arrows=1")
    yield "Deep boards of 8 arrows: rows", rockets(40, f"{DEEP} arrows=8 min_arrows=8")
    yield "stream, default ranges: puzzles", partial(stream, 10_000, "min_arrows=1")
    yield "stream, --preset train: puzzles", partial(stream, 3_000, "preset=train")
    yield "verify, Parquet: rows", partial(verify, 5_000, "min_arrows=1", "a.parquet")
    yield "verify, CSV: rows", partial(verify, 5_000, "min_arrows=1", "a.csv")
    yield "Crowded, 7 arrows: boards", partial(crowded, 150, 7)
    yield "Crowded, 9 arrows: given up of 80", partial(crowded, 80, 9, True)
    yield "Rockets' legal_moves, 20x16: calls", legal_moves
    yield "Fair dungeons: levels", partial(build, "dungeon", 20, fair=True)
    nine = {"width": 9, "height": 9, "traps": 16, "classic": True, "builder": 2}
    yield "Forest's build, 9x9: boards", partial(build, "forest", 500, **nine)
    for size, traps, ours, theirs in MINES:
        typed = f"classic=True size={size} traps={traps} builder=2"
        yield f"Forest's generate, {size}: boards", partial(generate, "forest", ours, typed)
        words = ["sgt-mines", "--generate", str(theirs), f"{size}n{traps}"]
        yield f"sgt-mines, {size}: boards", partial(process, words, theirs)
    yield "solve, whole process: runs", partial(process, [*program, "solve", str(LEVEL)])
    yield "--help, whole process: runs", partial(process, [*program, "--help"])
