"""How fast Rockets solves levels, beside the plain solver. Compilation is left out.

    python -m benchmarks.rockets [FOLDER_OF_SHOKOROCKET_LEVELS]

Times are CPU time.
"""

import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.table import Table
from gridproof import rockets
from gridproof.rockets import BFSSolver, BoardBuilder, Settings
from gridproof.rockets.build import batch
from gridproof.rockets.settings import WORK_PER_MS
from gridproof.rockets.solve.fast import new_tasks, solve_boards

SHOKOROCKET = Path(__file__).parents[2] / "shared" / "data" / "shokorocket"
TABLE = Table("", "fast", "plain", "ratio", "target")


def line(figure: str, fast: float, plain: float | None, target: str) -> None:
    ratio = max(fast, plain) / min(fast, plain) if fast and plain else None
    TABLE.row(figure, fast, plain, ratio, target)


def timed(solver: BFSSolver, level: rockets.Level) -> tuple[bool, float]:
    start = time.thread_time()
    is_decided = solver.solve(level).status != "gave_up"
    return is_decided, 1000 * (time.thread_time() - start)


def seven_by_seven() -> None:
    """Each time is that of a whole call from Python, with the level packed into an array."""
    builder = BoardBuilder(Settings(7, 7))
    fast, plain = (
        [
            timed(BFSSolver(timeout_ms=10, method=method), builder.build(seed))
            for seed in range(size)
        ]
        for method, size in (("fast", 5000), ("plain", 300))
    )
    shares = (100 * sum(ok and ms <= 10 for ok, ms in runs) / len(runs) for runs in (fast, plain))
    line("7x7: % decided within 10 ms", *shares, ">= 99.3%")
    medians = [median(ms for _, ms in runs) for runs in (fast, plain)]
    line("7x7: median ms of solve()", *medians, "< 0.1")
    line("7x7: mean ms a board, in bulk", bulk_ms(builder.settings, 20_000), None, "")


def bulk_ms(settings: Settings, boards: int) -> float:
    numbers = batch.draw_numbers(settings, range(boards))
    built = batch.build_boards(range(boards), numbers)
    limits = {"budget": numbers[:, -1], "depth_cap": 40, "work_limit": 10 * WORK_PER_MS}
    tasks = new_tasks(boards, width=numbers[:, 0], height=numbers[:, 1], **limits)
    start = time.thread_time()
    solve_boards(built, tasks)
    return 1000 * (time.thread_time() - start) / boards


def shokorocket(folder: Path) -> None:
    levels = [rockets.read_shoko(path.read_text()).level for path in folder.glob("*/*.Level")]
    if not levels:
        print(f"No ShokoRocket levels in {folder}; give their folder as an argument.")
        return
    for milliseconds, target in ((100, ""), (1000, "138")):
        fast = sum(BFSSolver(timeout_ms=milliseconds).solve(level).solved for level in levels)
        solver = BFSSolver(timeout_ms=milliseconds, method="plain")
        # The plain solver would spend two minutes on the longer timeout.
        plain = sum(solver.solve(level).solved for level in levels) if not target else None
        line(f"ShokoRocket: of {len(levels)} solved in {milliseconds} ms", fast, plain, target)


def main() -> None:
    seven_by_seven()
    shokorocket(Path(sys.argv[1]) if sys.argv[1:] else SHOKOROCKET)


if __name__ == "__main__":
    main()
