"""Dungeon's invariants, checked after every move of random games that place the whole deck.

First steps has 8 tiles; the expeditions have 40, and 1 to 5 heroes. Exits 1 if any check fails.
"""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from benchmarks.table import Table
from gridproof import dungeon
from gridproof.dungeon.constants import MAX_OIL

sys.path.insert(0, str(Path(__file__).parents[1]))
invariants = import_module("tests.dungeon.invariants")


def check_game(level: dungeon.Level, seed: int, tally: Counter[str]) -> None:
    has_rubble = has_loop = False
    for before, _, after, events in invariants.random_game(level, seed):
        invariants.check_move(before, after, events)
        tally["moves"] += 1
        kinds = Counter(type(event).__name__ for event in events)
        has_rubble |= bool(kinds["RubbleFell"] and after.dungeon.tile_deck)
        has_loop |= kinds["EdgeJoined"] > 1
    assert not after.dungeon.tile_deck, "the game ended before the deck was placed"
    tally.update(rubble=has_rubble, loop=has_loop)


def check_games(settings: dungeon.Settings, games: int) -> Counter[str]:
    builder, tally = dungeon.BoardBuilder(settings), Counter[str]()
    for seed in range(games):
        level = builder.deal(seed)
        try:
            check_game(replace(level, oil=MAX_OIL) if level.oil else level, seed, tally)
        except AssertionError as error:
            tally["broken"] += 1
            print(f"seed {seed}: {error}", file=sys.stderr)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="of each size; in full, 10000")
    games = parser.parse_args().games
    table = Table("tiles", "games", "moves", "with rubble", "with loops", "broken", width=5)
    broken = 0
    for settings in (
        dungeon.Settings(scenario="first-steps"),
        dungeon.Settings(heroes="1-5", tiles=40),
    ):
        tally = check_games(settings, games)
        shares = (f"{tally[name] / games:.0%}" for name in ("rubble", "loop"))
        table.row(str(settings.deck_sizes), games, tally["moves"], *shares, tally["broken"])
        broken += tally["broken"]
    sys.exit(bool(broken))


if __name__ == "__main__":
    main()
