"""How well the label, the rating and other numbers predict a policy's failure.

It trains the example's network on 5x5 boards with the specification's whole range of cats and
holes, balanced over the labels that they reach. It needs the `train` extra.

The figure is the area under the ROC curve: the chance that a failed puzzle ranks as harder than a
solved one, ties counting half. 0.5 is no prediction at all.
"""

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

MIXED = {
    "size": 5,
    "walls": 5,
    "mice": "1-3",
    "rockets": 1,
    "cats": "0-2",
    "holes": "0-8",
    "arrows": 3,
}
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
    for policy in (network, "greedy"):
        with example.torch.no_grad():
            found = learn.evaluate(corpus, policy)
        print(found)
        failed = np.array([not result.solved for result in found.results])
        draws = random.integers(len(failed), size=(RESAMPLES, len(failed)))
        for name, hardness in predictors(corpus, found).items():
            areas = [area_under_curve(hardness[draw], failed[draw]) for draw in draws]
            low, high = np.quantile(areas, [0.025, 0.975])
            area = area_under_curve(hardness, failed)
            print(f"  AUC of {name:18} {area:.2f} [{low:.2f}, {high:.2f}]")


def main():
    with TemporaryDirectory() as folder:
        corpus = Path(folder, "mixed.parquet")
        settings = {"min_arrows": 1, "all_solutions": True, **MIXED}
        gridproof.generate("rockets", ROWS, corpus, balance_by="label", **settings)
        report(corpus, example.train(corpus, STEPS)[0])


if __name__ == "__main__":
    main()
