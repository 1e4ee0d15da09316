"""Evolve Rockets levels in memory against a policy, by mutation and regret.

    python examples/evolve.py --policy greedy

A level's regret is how much more the best play earns than the policy does: 1 if the solver proves
a win that the policy misses, and otherwise 0. The levels with the most regret are kept and mutated.
"""

import argparse
from itertools import count, islice

import numpy as np

import gridproof
from gridproof import learn, rockets

BOARDS = {"size": 5, "walls": 4, "mice": 1, "rockets": 1, "cats": 0, "holes": 1, "arrows": 2}


def regrets(levels, policy):
    best = [result.solved for result in rockets.Solver().solve_many(levels)]
    played = [result.solved for result in learn.evaluate(levels, policy, split="all").results]
    return np.array(best, float) - played


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--policy", default="greedy", help="as for the command `evaluate`")
    parser.add_argument("--levels", type=int, default=100, help="how many are kept")
    parser.add_argument("--rounds", type=int, default=10)
    given, seeds = parser.parse_args(), count()
    puzzles = gridproof.stream("rockets", "train", workers=1, **BOARDS)
    levels = [puzzle.level for puzzle in islice(puzzles, given.levels)]
    print(f"at first: mean regret {regrets(levels, given.policy).mean():.2f}")
    for number in range(1, given.rounds + 1):
        children = (rockets.mutate(level, next(seeds)) for level in levels)
        # An edit changes the hash, so a child may fall in a split that must never be trained on.
        children = (one for one in children if gridproof.identify(one).split == "train")
        family = list(dict.fromkeys([*levels, *children]))
        scores = regrets(family, given.policy)
        best = np.argsort(-scores, kind="stable")[: given.levels]
        levels = [family[place] for place in best]
        print(f"round {number:2}: mean regret {scores[best].mean():.2f}")
    print(rockets.draw(levels[0]))


if __name__ == "__main__":
    main()
