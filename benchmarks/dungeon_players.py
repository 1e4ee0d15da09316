"""Do Dungeon's decisions matter? Three players try the same proved expeditions.

Also times each expedition with its proof (discarded seeds included) and each hint, in CPU time.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from itertools import product
from statistics import mean, median
from typing import TypeVar

from benchmarks.table import Table
from gridproof import dungeon
from gridproof.core.random import Random
from gridproof.dungeon.game import GAME

T = TypeVar("T")


def timed(work: Callable[[], T], seconds: list[float]) -> T:
    began = time.process_time()
    result = work()
    seconds.append(time.process_time() - began)
    return result


def measure(settings: dungeon.Settings, games: int, seed: int) -> Iterator[tuple[str, ...]]:
    """Rows of what was measured, the figure, its baseline, their ratio and the target."""
    builder, random = dungeon.BoardBuilder(settings), Random(seed)
    builds: list[float] = []
    hints: list[float] = []
    proved = [timed(lambda: builder.first_from(seed), builds)]
    while len(proved) < games:
        proved.append(timed(lambda: builder.first_from(proved[-1].seed + 1), builds))

    def wins(player: Callable[[dungeon.State], dungeon.Move]) -> float:
        return mean(dungeon.play_through(one.level, player).won for one in proved)

    greedy = wins(dungeon.greedy_move)
    rates = [
        ("random", wins(lambda state: random.choice(dungeon.legal_moves(state))), "under 5%"),
        ("greedy", greedy, "20% to 60%"),
    ]
    times = [("level with proof", builds, 3 if settings.fair else 0.5)]
    if not settings.fair:  # A fair level's proof is already the hints' win.
        hinted = wins(lambda state: timed(lambda: dungeon.hint(state).move, hints))
        rates.append(("hint", hinted, "85% or more"))
        times.append(("hint", hints, 0.3))
    for name, rate, target in rates:
        ratio = f"{rate / greedy:.2f}" if greedy else "-"
        yield f"{name} wins, to greedy", f"{rate:.0%}", f"{greedy:.0%}", ratio, target
    for name, seconds, limit in times:
        for kind, figure in (
            ("mean", mean(seconds)),
            ("median", median(seconds)),
            ("worst", max(seconds)),
        ):
            ratio = f"{figure / limit:.2f}"
            yield f"{name}, {kind}", f"{figure:.3f} s", f"{limit} s", ratio, "ratio under 1"
    par, oil = mean(one.plan.par for one in proved), proved[0].level.oil
    yield "mean par, to oil", f"{par:.1f}", str(oil), f"{par / oil:.2f}", ""
    tried = proved[-1].seed - seed + 1
    yield "seeds kept, to tried", str(games), str(tried), f"{games / tried:.2f}", ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--heroes", type=int, nargs="+", default=[1, 3, 5])
    parser.add_argument("--tiles", type=int, default=12)
    parser.add_argument("--difficulty", nargs="+", default=["normal"])
    parser.add_argument("--start-seed", type=int, default=0)
    parser.add_argument(
        "--fair",
        action="store_true",
        help="Only levels that the hints win. Without it, all that the planner wins.",
    )
    args = parser.parse_args()
    GAME.source.warm_up()
    print(f"{args.games} expeditions of {args.tiles} tiles for each difficulty and party.")
    print("The targets for wins are set for normal expeditions of 12 tiles, without --fair.")
    table = Table("heroes", "figure", "baseline", "ratio", "target")
    for difficulty, heroes in product(args.difficulty, args.heroes):
        settings = dungeon.Settings(
            heroes=heroes, tiles=args.tiles, difficulty=difficulty, fair=args.fair
        )
        for name, *figures in measure(settings, args.games, args.start_seed):
            table.row(f"{heroes}, {difficulty}: {name}", *figures)


if __name__ == "__main__":
    main()
