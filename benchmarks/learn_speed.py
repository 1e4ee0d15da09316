"""The environments and the loader, in turns with an earlier release, by CPU time on one core.

    python -m benchmarks.learn_speed [--release FOLDER] [WORD...]

FOLDER holds that release's `gridproof` package. Words choose the figures whose names hold them. It
needs the `bench` extra.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import gymnasium
import numpy as np
import psutil

import gridproof
from benchmarks.table import Table
from gridproof import learn
from gridproof.core.extras import import_extra

ENVS, SECONDS, TURNS = 1024, 0.7, 3
GAMES = ("Rockets", "Forest", "Dungeon")
FIVE = {"size": 5, "walls": 5, "mice": 2, "rockets": 1, "cats": 1, "holes": 1, "arrows": 3}
CORPORA = {
    "the train preset": ("rockets", 4000, {"preset": "train"}),
    "Rockets 5x5": ("rockets", 20_000, FIVE | {"min_arrows": 1, "all_solutions": True}),
    "Rockets, default ranges": ("rockets", 4000, {"min_arrows": 1}),
    "Forest": ("forest", 3000, {"builder": 2}),
    "Dungeon": ("dungeon", 40, {"fair": True}),
}


def rate(work):
    """What `work` counts, per second. Its first call may compile, so that one is left out."""
    work()
    done, began = 0, time.process_time()
    while (spent := time.process_time() - began) < SECONDS:
        done += work()
    return done / spent


def minigrid_steps():
    import_extra("minigrid", "bench")
    env, random = gymnasium.make("MiniGrid-DoorKey-8x8-v0"), np.random.default_rng(0)
    env.reset(seed=0)

    def steps():
        for action in random.integers(env.action_space.n, size=200):
            if any(env.step(action)[2:4]):
                env.reset()
        return 200

    return rate(steps)


def single_steps(name):
    """Random legal actions. Resets take time but are not counted, and the pool is ready."""
    env, random = gymnasium.make(f"gridproof/{name}-v1", pool_size=64), np.random.default_rng(0)
    for index in range(64):
        env.reset(seed=0, options={"index": index})

    def episode():
        (_, info), steps, ends = env.reset(), 0, ()
        while not any(ends):
            (legal,) = info["action_mask"].nonzero()
            _, _, *ends, info = env.step(legal[int(random.random() * len(legal))])
            steps += 1
        return steps

    return rate(episode)


def vector_steps(name):
    envs, random = gymnasium.make_vec(f"gridproof/{name}-v1", ENVS), np.random.default_rng(0)
    (_, info), ended = envs.reset(seed=0), np.zeros(ENVS, bool)

    def step():
        nonlocal info, ended
        played = ENVS - ended.sum()
        _, _, ended, _, info = envs.step(learn.random_actions(info["action_mask"], random))
        return played

    for _ in range(100 if hasattr(envs, "get_state") else 0):  # until the pool is ready
        step()
    return rate(step)


def restore_cost(name):
    """A step after `set_state(get_state()[indices])`, as a multiple of the same step alone."""
    envs, random = gymnasium.make_vec(f"gridproof/{name}-v1", ENVS), np.random.default_rng(0)
    if not hasattr(envs, "get_state"):
        return None
    _, info = envs.reset(seed=0)
    first, picked, spent = envs.get_state(), random.integers(ENVS, size=ENVS), np.zeros(2)
    actions = learn.random_actions(info["action_mask"], random)[picked]
    for turn in range(101):
        envs.set_state(first, exact=True)
        began = time.process_time()
        envs.set_state(envs.get_state()[picked])
        restored = time.process_time()
        envs.step(actions)
        spent += np.array([restored - began, time.process_time() - restored]) * (turn > 0)
    return spent.sum() / spent[1]


def advice(name, method, steps, track=None):
    """Answers a second in a new environment, while 256 games follow the expert for some steps."""
    with TemporaryDirectory() as folder:
        levels = {}
        if track:
            levels = {"corpus": Path(folder, "track.jsonl"), "split": "all"}
            puzzles = gridproof.load_track(track)
            documents = (gridproof.rockets.write(one.level) for one in puzzles)
            levels["corpus"].write_text("".join(json.dumps(one) + "\n" for one in documents))
        warm, envs = (
            gymnasium.make_vec(f"gridproof/{name}-v1", n, **levels)
            for n in (1, 500 if track else 256)
        )
    warm.reset(seed=0), warm.call(method)
    envs.reset(seed=0, options={"index": np.arange(envs.num_envs)})
    answers = spent = 0
    for _ in range(steps):
        actions = envs.call("expert")
        began = time.process_time()
        envs.call(method)
        spent += time.process_time() - began
        answers += sum(action is not None for action in actions)
        envs.step(np.array([action or 0 for action in actions]))
    return answers / spent


def corpus_of(name):
    game, rows, settings = CORPORA[name]
    path = Path(os.environ["CORPORA"], f"{list(CORPORA).index(name)}.parquet")
    if not path.exists():
        gridproof.generate(game, rows, path, workers=1, **settings)
    return path


def loader_of(name):
    """An earlier release gives every right action only when it is asked for version 1."""
    options = {"rotate": CORPORA[name][0] == "rockets"}
    if "value" not in learn.Batch._fields:
        options["env_version"] = 1
    return learn.Loader(corpus_of(name), "all", **options)


def later_epochs(name):
    loader = loader_of(name)
    return rate(lambda: sum(len(batch.row) for batch in loader))


def first_epoch(name):
    return rate(lambda: sum(len(batch.row) for batch in loader_of(name)))


def peak_memory(corpus):
    process = psutil.Process()
    return max(process.memory_info().rss for _ in learn.Loader(corpus, "all")) / 2**20


def memory_growth():
    """The loader's peak over 400,000 rows, as a multiple of that over 40,000."""
    peaks = []
    for rows in (40_000, 400_000):
        path = Path(os.environ["CORPORA"], f"memory-{rows}.parquet")
        if not path.exists():
            gridproof.generate("rockets", rows, path, **CORPORA["Rockets 5x5"][2])
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            peaks.append(fresh.submit(peak_memory, path).result())
    return peaks[1] / peaks[0]


FIGURES = {
    "Minigrid's DoorKey-8x8, steps/s": minigrid_steps,
    **{f"{name} alone, steps/s": partial(single_steps, name) for name in GAMES},
    **{f"{name} x {ENVS}, steps/s": partial(vector_steps, name) for name in GAMES},
    **{f"{name}, restore and step over step": partial(restore_cost, name) for name in GAMES},
    "Rockets targets/s, new levels": partial(advice, "Rockets", "targets", 1),
    "Rockets targets/s, 20 steps": partial(advice, "Rockets", "targets", 20),
    "Rockets targets/s, 100 steps": partial(advice, "Rockets", "targets", 100),
    "Rockets targets/s, new levels of rockets-large": partial(
        advice, "Rockets", "targets", 1, "rockets-large"
    ),
    "Rockets expert/s, 20 steps": partial(advice, "Rockets", "expert", 20),
    "Forest targets/s, 20 steps": partial(advice, "Forest", "targets", 20),
    **{f"Loader on {name}, samples/s": partial(later_epochs, name) for name in CORPORA},
    **{f"Loader on {name}, first epoch": partial(first_epoch, name) for name in CORPORA},
    "Loader's memory, ten times the rows": memory_growth,
}


def in_a_process(names, source, corpora):
    corpora.mkdir(exist_ok=True)
    settings = os.environ | {"CORPORA": str(corpora), "PYTHONPATH": str(source)}
    line = [sys.executable, "-m", "benchmarks.learn_speed", "--measure", *names]
    return json.loads(subprocess.check_output(line, env=settings).splitlines()[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words", nargs="*")
    parser.add_argument("--release", type=Path)
    parser.add_argument("--turns", type=int, default=TURNS)
    parser.add_argument("--measure", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.measure:
        return print(json.dumps([FIGURES[name]() for name in given.words]))
    names = [name for name in FIGURES if any(word in name for word in given.words or [""])]
    sources = [Path(gridproof.__file__).parents[1], *filter(None, [given.release])]
    with TemporaryDirectory() as folder:
        turns = [
            [in_a_process(names, one, Path(folder, str(n))) for n, one in enumerate(sources)]
            for _ in range(given.turns)
        ]
    table = Table("", "now", "release", "ratio")
    for number, name in enumerate(names):
        figures = ([turn[n][number] for turn in turns] for n in range(len(sources)))
        now, *then = (median(each) for each in figures if None not in each)
        table.row(name, now, *then, *(now / one for one in then))
    return None


if __name__ == "__main__":
    main()
