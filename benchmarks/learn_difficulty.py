"""How well the label, the rating and other numbers predict a policy's failure.

Every row of the 5x5 benchmark settings is Easy, so this trains the example's network on 5x5 boards
with the specification's whole range of cats and holes, balanced over the labels that they reach.
With `--run FOLDER` it measures a finished run of the example instead. It needs the `train` extra.

The figure is the area under the ROC curve: the chance that a failed puzzle ranks as harder than a
solved one, ties counting half. 0.5 is no prediction at all.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow.parquet as pq

import gridproof
from gridproof import learn, rockets
from gridproof.games import game_named

sys.path.insert(0, str(Path(__file__).parents[1] / "examples"))
import behaviour_cloning as example

MIXED = example.BENCHMARK | {"mice": "1-3", "cats": "0-2", "holes": "0-8"}
ROWS, STEPS, RESAMPLES = 60_000, 1000, 500


def area_under_curve(hardness, failed):
    solved = np.sort(hardness[~failed])
    below = sum(np.searchsorted(solved, hardness[failed], side) for side in ("left", "right"))
    return below.mean() / (2 * len(solved))


def predictors(corpus, found):
    rows = pq.read_table(corpus).take([result.row for result in found.results])
    levels = rows["level"].to_pylist()
    labels = game_named("rockets").source.labels
    return {
        "label": np.array([labels.index(result.label) for result in found.results]),
        "the label's score": rows["difficulty_score"].to_numpy(),
        "solution length": rows["length"].to_numpy(),
        "rating": np.array([rockets.rate(rockets.loads(text).level) for text in levels]),
        "solver's work": rows["work"].to_numpy(),
    }


def report(corpus, network):
    random = np.random.default_rng(0)
    for found in (example.play(corpus, network, "test"), learn.evaluate(corpus, "greedy")):
        print(found)
        failed = np.array([not result.solved for result in found.results])
        draws = random.integers(len(failed), size=(RESAMPLES, len(failed)))
        for name, hardness in predictors(corpus, found).items():
            areas = [area_under_curve(hardness[draw], failed[draw]) for draw in draws]
            low, high = np.quantile(areas, [0.025, 0.975])
            area = area_under_curve(hardness, failed)
            print(f"  AUC of {name:18} {area:.2f} [{low:.2f}, {high:.2f}]")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--run", type=Path, help="a folder that the example wrote")
    if run := parser.parse_args().run:
        network = example.Network()
        network.load_state_dict(example.torch.load(run / "network.pt"))
        report(run / "corpus.parquet", network)
        return
    with TemporaryDirectory() as folder:
        corpus = Path(folder, "mixed.parquet")
        settings = {"size": example.SIDE, "min_arrows": 1, "all_solutions": True, **MIXED}
        gridproof.generate("rockets", ROWS, corpus, balance_by="label", **settings)
        report(corpus, example.train(corpus, STEPS)[0])


if __name__ == "__main__":
    main()
