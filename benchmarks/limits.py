"""How long the command takes to refuse input past each limit, with 1 GB of memory. For Linux.

python -m benchmarks.limits
"""

import tempfile
import time
from pathlib import Path

from benchmarks.table import Table
from tests.oversized import CASES, refuse


def main() -> None:
    table = Table("", "seconds", "status", "target")
    with tempfile.TemporaryDirectory() as folder:
        for name in CASES:
            path = Path(folder, name)
            path.write_bytes(CASES[name].content())
            began = time.perf_counter()
            status = refuse(path).returncode
            table.row(name, time.perf_counter() - began, status, "< 1 s")


if __name__ == "__main__":
    main()
