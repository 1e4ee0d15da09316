"""The first run's compilation, in an empty cache, and then the time to solve one small level.

python benchmarks/rockets_startup.py
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LEVEL = Path(__file__).parents[1] / "tests" / "fixtures" / "rockets" / "side-door.json"


def seconds(cache: str, *arguments: object) -> float:
    command = [sys.executable, "-m", "gridproof", *map(str, arguments)]
    start = time.perf_counter()
    subprocess.run(
        command, env=os.environ | {"GRIDPROOF_CACHE": cache}, capture_output=True, check=True
    )
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        first = seconds(cache, "generate", "rockets", "--count", 10, "--out", Path(cache, "a.csv"))
        megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        solve = min(seconds(cache, "solve", LEVEL) for _ in range(5))
    print(f"{'First generate, compilation included':<40}{first:>7.1f} s   target < 40 s")
    print(f"{'Its peak memory':<40}{megabytes:>7.0f} MB  target < 600 MB")
    print(f"{'solve, once compiled (best of 5)':<40}{solve:>7.2f} s   target < 1.5 s")


if __name__ == "__main__":
    main()
