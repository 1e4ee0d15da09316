"""Steps a second beside Minigrid and between versions, and the loader's speed and memory.

Everything runs on one core and is timed by CPU time. It needs the `bench` extra. With `--versions`
it only compares version 1 of the environments with version 0.
"""

import sys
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
SINGLE_POOL, ROUNDS = 64, 30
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


def rate(work, seconds=SECONDS):
    """What `work` counts, per second. Its first call may compile, so that one is left out."""
    work()
    done, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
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


def vector_steps(name, version=0):
    """A step that only resets an environment takes time but is not counted."""
    envs, random = (
        gymnasium.make_vec(f"gridproof/{name}-v{version}", ENVS),
        np.random.default_rng(0),
    )
    (_, info), ended = envs.reset(seed=0), np.zeros(ENVS, bool)

    def step():
        nonlocal info, ended
        played = ENVS - ended.sum()
        _, _, ended, _, info = envs.step(learn.random_actions(info["action_mask"], random))
        return played

    return step


def single_steps(name, version):
    """Episodes on levels that are already built, since version 0 builds each as it is drawn."""
    env = gymnasium.make(f"gridproof/{name}-v{version}", pool_size=SINGLE_POOL)
    random = np.random.default_rng(0)
    for index in range(SINGLE_POOL):
        env.reset(seed=0, options={"index": index})

    def episode():
        (_, info), steps, ends = env.reset(), 0, ()
        while not any(ends):
            _, _, *ends, info = env.step(random.choice(np.flatnonzero(info["action_mask"])))
            steps += 1
        return steps

    return episode


def in_turns(*works):
    """The mean rate of each. They take short turns, so that the machine's drift affects all."""
    return np.mean([[rate(work, SECONDS / 15) for work in works] for _ in range(ROUNDS)], axis=0)


def advice_rate(name, method):
    """Answers a second, in the positions that a game reaches by following the expert."""
    envs = gymnasium.make_vec(f"gridproof/{name}-v1", 256)
    envs.reset(seed=0)
    answers = spent = 0
    for _ in range(20):
        actions = envs.call("expert")
        began = time.process_time()
        envs.call(method)
        spent += time.process_time() - began
        answers += sum(action is not None for action in actions)
        envs.step(np.array([action or 0 for action in actions]))
    return answers / spent


def compare_versions():
    for name in ("Rockets", "Forest"):
        new, old = in_turns(vector_steps(name, 1), vector_steps(name, 0))
        show(f"{name}-v1 x {ENVS}, steps/s, beside v0", new, old, "1")
    for name in ("Rockets", "Forest", "Dungeon"):
        new, old = in_turns(single_steps(name, 1), single_steps(name, 0))
        show(f"{name}-v1 alone, steps/s, beside v0", new, old, "1")
    for name in ("Rockets", "Forest"):
        for method in ("expert", "targets"):
            TABLE.row(f"{name}-v1 x 256, answers/s of {method}", advice_rate(name, method))


def loader_rate(corpus, rotate, version=0):
    loader = learn.Loader(corpus, "all", rotate=rotate, env_version=version)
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
    compare_versions()
    if "--versions" in sys.argv:
        return
    for name in ("Rockets", "Forest"):
        show(
            f"{name}-v0 x {ENVS}, steps/s, beside DoorKey-8x8",
            rate(vector_steps(name)),
            minigrid_rate(),
            "60",
        )
    with TemporaryDirectory() as folder:
        for number, (name, (game, rows, settings)) in enumerate(CORPORA.items()):
            corpus = Path(folder, f"corpus{number}.parquet")
            gridproof.generate(game, rows, corpus, **settings)
            show(f"{name}, samples/s", loader_rate(corpus, game == "rockets"), 100_000, "1")
            if game == "forest":
                TABLE.row("The same with version 1's targets", loader_rate(corpus, False, 1))
        short, long = (memory_of(Path(folder, "corpus0.parquet"), copies) for copies in (2, 20))
        show("Loader's peak MiB, 800,000 rows beside 80,000", long, short, "about 1")


if __name__ == "__main__":
    main()
