"""How long the command takes to refuse input past each limit, with 1 GB of memory. For Linux.

python -m benchmarks.limits
"""

import tempfile
import time
from pathlib import Path

from tests.oversized import CASES, refuse


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in CASES:
            path = Path(folder, name)
            path.write_bytes(CASES[name].content())
            began = time.perf_counter()
            status = refuse(path).returncode
            print(
                f"{name:<24}{time.perf_counter() - began:5.2f} s   status {status}   target < 1 s"
            )


if __name__ == "__main__":
    main()
