"""Steps a second beside Minigrid, samples a second from Parquet, and the loader's memory.

Everything runs on one core and is timed by CPU time. It needs the `bench` extra.
"""

import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import gymnasium
import numpy as np
import psutil
import pyarrow.parquet as pq

import gridproof
from benchmarks.table import Table
from gridproof import learn
from gridproof.core.extras import import_extra

ENVS, SECONDS = 1024, 1.5
FIVE = {"size": 5, "walls": 5, "mice": 2, "rockets": 1, "cats": 1, "holes": 1, "arrows": 3}
CORPORA = {
    "Rockets 5x5, all solutions": (
        "rockets",
        40_000,
        FIVE | {"min_arrows": 1, "all_solutions": True},
    ),
    "Rockets, default ranges": ("rockets", 4000, {"min_arrows": 1, "timeout_ms": 5}),
    "Forest, default settings": ("forest", 3000, {}),
    "Dungeon, default settings": ("dungeon", 200, {}),
}


def rate(work):
    """What `work` counts, per second. Its first call may compile, so that one is left out."""
    work()
    done, began = 0, time.process_time()
    while (spent := time.process_time() - began) < SECONDS:
        done += work()
    return done / spent


def minigrid_rate():
    import_extra("minigrid", "bench")
    env, random = gymnasium.make("MiniGrid-DoorKey-8x8-v0"), np.random.default_rng(0)
    env.reset(seed=0)

    def steps():
        for action in random.integers(env.action_space.n, size=200):
            if any(env.step(action)[2:4]):
                env.reset()
        return 200

    return rate(steps)


def vector_rate(name):
    """A step that only resets an environment takes time but is not counted."""
    envs, random = gymnasium.make_vec(f"gridproof/{name}-v0", ENVS), np.random.default_rng(0)
    (_, info), ended = envs.reset(seed=0), np.zeros(ENVS, bool)

    def step():
        nonlocal info, ended
        played = ENVS - ended.sum()
        _, _, ended, _, info = envs.step(learn.random_actions(info["action_mask"], random))
        return played

    return rate(step)


def loader_rate(corpus, rotate):
    loader = learn.Loader(corpus, "all", rotate=rotate)
    return rate(lambda: sum(len(batch.row) for batch in loader))


def peak_memory(corpus):
    process = psutil.Process()
    return max(process.memory_info().rss for _ in learn.Loader(corpus, "all")) / 2**20


def memory_of(corpus, copies):
    longer, table = corpus.with_name(f"{copies}.parquet"), pq.read_table(corpus)
    with pq.ParquetWriter(longer, table.schema, compression="zstd") as writer:
        for _ in range(copies):
            writer.write_table(table, row_group_size=4096)
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(peak_memory, longer).result()


TABLE = Table("", "figure", "baseline", "ratio", "target")


def show(name, figure, baseline, target):
    TABLE.row(name, figure, baseline, figure / baseline, target)


def main():
    warnings.filterwarnings("ignore", ".*--all-solutions")
    for name in ("Rockets", "Forest"):
        show(
            f"{name}-v0 x {ENVS}, steps/s, beside DoorKey-8x8",
            vector_rate(name),
            minigrid_rate(),
            "60",
        )
    with TemporaryDirectory() as folder:
        for number, (name, (game, rows, settings)) in enumerate(CORPORA.items()):
            corpus = Path(folder, f"corpus{number}.parquet")
            gridproof.generate(game, rows, corpus, **settings)
            show(f"{name}, samples/s", loader_rate(corpus, game == "rockets"), 100_000, "1")
        short, long = (memory_of(Path(folder, "corpus0.parquet"), copies) for copies in (2, 20))
        show("Loader's peak MiB, 800,000 rows beside 80,000", long, short, "about 1")


if __name__ == "__main__":
    main()
