"""A bot that sees only the player's view and follows only hints plays campaign levels 1 to 60.

It also reports what such a thorough player can afford in the shop. Use `--seeds 100` for the full
check. The exit code is 1 if any level costs a life or an item, or is left with a cell hidden.
"""

import argparse
import json
import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from benchmarks.table import Table
from gridproof.forest import Move, campaign, hint

LAST_LEVEL = 60
MEAN_PRICE = (campaign.PRICES["map"] + campaign.PRICES["pick"]) / 2


def play(seed: int) -> tuple[Counter[str], list[tuple[int, int]]]:
    """How often each event and tier of hint came up, and the takings between visits to the shop."""
    run, tally, takings, banked = campaign.start(seed), Counter[str](), [], (0, 0)
    while run.number <= LAST_LEVEL and run.status != "lost":
        seen = json.loads(json.dumps(campaign.view(run)))
        move = Move("next")
        if seen["status"] == "playing":
            advice = hint(seen)
            if advice.move is None:
                break
            move = advice.move
            tally[f"tier {advice.tier}"] += 1
        elif seen["status"] == "shopping":
            takings.append((seen["coins"] - banked[0], seen["gems"] - banked[1]))
            banked = seen["coins"], seen["gems"]
        run, events = campaign.apply(run, move)
        tally.update(event.name if event.kind == "medal" else event.kind for event in events)
    return tally, takings


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    hint(campaign.view(campaign.start(0)))  # compile once, not in every worker
    with ProcessPoolExecutor(options.workers) as pool:
        results = list(pool.map(play, range(options.seeds)))
    tally = sum((tally for tally, _ in results), Counter[str]())
    checks = {
        "levels fully cleared": (tally["full_clear"], options.seeds * LAST_LEVEL),
        "rooms entered": (tally["entered"], options.seeds * (LAST_LEVEL - 20)),
        "traps sprung": (tally["trap"], 0),
        "items used": (tally["item_used"], 0),
    }
    table = Table(f"{options.seeds} seeds", "figure", "target")
    for name, figures in checks.items():
        table.row(name, *figures)
    print("Hints by tier:", ", ".join(f"{tally[f'tier {tier}']:,}" for tier in (1, 2, 3)))
    visits = [visit for _, takings in results for visit in takings]
    for name, gem_price in (("keeping gems", 0), ("selling gems", campaign.PRICES["gem"])):
        items = [(coins + gems * gem_price) / MEAN_PRICE for coins, gems in visits]
        spread = f"{min(items):.1f} to {max(items):.1f}"
        print(f"Items a visit, {name}: {statistics.mean(items):.1f} ({spread}; target about 3)")
    return int(any(figure != target for figure, target in checks.values()))


if __name__ == "__main__":
    sys.exit(main())
