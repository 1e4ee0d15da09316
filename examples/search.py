"""What search adds to the network of `behaviour_cloning.py`: a beam over a batch of games.

    python examples/search.py run/network.pt

Each level keeps the likeliest few sets of arrows. `set_state(state[parents])` copies the games that
they grow from, and one step plays them all. A level is done when one of its games presses Start
and wins, so unlike a policy, a search may press it several times. It needs the `train` extra.
"""

import argparse
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import gymnasium
import numpy as np

import gridproof
from gridproof import learn, rockets
from gridproof.core.extras import import_extra
from gridproof.rockets.play import move_of

try:
    torch = import_extra("torch", "train")
except gridproof.GridproofError as error:
    sys.exit(f"error: {error}")

from path_network import Network

TRACKS, GAMES_AT_ONCE = ("rockets-base", "rockets-long"), 64


def likeliest(totals, lines, width):
    """The best `(game, action)` pairs of one level. Each set of arrows counts once."""
    chosen = {}
    for place in np.argsort(-totals, axis=None):
        game, action = divmod(int(place), totals.shape[1])
        if len(chosen) == width or totals[game, action] == -np.inf:
            break
        chosen.setdefault(frozenset([*lines[game], action]), (game, action))
    return chosen.values()


def beam_search(network, levels, width):
    """For each level, arrows that win or else none. With a width of 1 it is the policy."""
    side = max(max(level.width, level.height) for level in levels)
    count = len(levels) * width
    envs = gymnasium.make_vec("gridproof/Rockets-v1", count, corpus=[], side=side)
    seen, info = envs.reset(options={"level": [level for level in levels for _ in range(width)]})
    start = int(envs.single_action_space.n) - 1
    answers, lines = [[start] for _ in levels], [[] for _ in range(count)]
    chances = np.where(np.arange(count) % width, -np.inf, 0)  # Logarithms. A spare game has none.
    while (is_alive := chances > -np.inf).any():
        totals = np.full((count, start + 1), -np.inf)
        scores = network(seen[is_alive], info["action_mask"][is_alive] > 0)
        totals[is_alive] = chances[is_alive, None] + scores.log_softmax(1).numpy()
        # A finished game would draw a new level, so each spare one copies a live one.
        parents, actions = np.full(count, is_alive.argmax()), np.full(count, start)
        chances = np.full(count, -np.inf)
        for first in range(0, count, width):
            own = slice(first, first + width)
            for game, (parent, action) in enumerate(
                likeliest(totals[own], lines[own], width), first
            ):
                parents[game], actions[game] = first + parent, action
                chances[game] = totals[first + parent, action]
        envs.set_state(envs.get_state()[parents])
        seen, rewards, ended, _, info = envs.step(actions)
        lines = [
            [*lines[parent], int(action)] for parent, action in zip(parents, actions, strict=True)
        ]
        winners = np.flatnonzero((rewards > 0) & (chances > -np.inf))
        for game in winners[::-1]:
            answers[game // width] = lines[game]
        chances[ended | np.isin(np.arange(count) // width, winners // width)] = -np.inf
    return [[move_of(action, side) for action in line[:-1]] for line in answers]


def scored(network, puzzles, width, folder):
    """The evaluator replays each answer by the readable rules."""
    levels, size = [puzzle.level for puzzle in puzzles], max(GAMES_AT_ONCE // width, 1)
    with (path := Path(folder, f"width-{width}.jsonl")).open("w") as file, torch.no_grad():
        for first in range(0, len(levels), size):
            some = levels[first : first + size]
            for level, arrows in zip(some, beam_search(network, some, width), strict=True):
                solution = rockets.write(level, arrows)["solution"]
                print(
                    json.dumps({"id": gridproof.identify(level).id, "solution": solution}),
                    file=file,
                )
    return learn.evaluate(puzzles, predictions=path, split="all")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("weights", help="the network.pt that behaviour_cloning.py wrote")
    parser.add_argument("--width", type=int, default=8, help="games that each level keeps")
    parser.add_argument("--every", type=int, default=1, help="play only every nth level")
    given, network = parser.parse_args(), Network()
    if min(given.width, given.every) < 1:
        parser.error("--width and --every are at least 1")
    network.load_state_dict(torch.load(given.weights, map_location="cpu"))
    for track in TRACKS:
        puzzles = list(gridproof.load_track(track))[:: given.every]
        with TemporaryDirectory() as folder:
            plain, searched = (scored(network, puzzles, one, folder) for one in (1, given.width))
        gain = learn.compare(plain, searched).differences["solved"]
        print(
            f"{track}\n  no search    {plain.overall}\n  beam of {given.width:<5}{searched.overall}"
        )
        points, low, high = (100 * one for one in (gain.difference, gain.low, gain.high))
        print(f"  gain, points {points:+6.1f}  [{low:+6.1f}, {high:+6.1f}]")


if __name__ == "__main__":
    try:
        main()
    except (gridproof.GridproofError, OSError) as error:
        sys.exit(f"error: {error}")
