"""Does the rating agree with people? ShokoRocket's author sorted some of his levels into folders.

    python -m benchmarks.rockets_rating [FOLDER_OF_SHOKOROCKET_LEVELS]

Agreement is the share of pairs from different folders that a number puts in the author's order,
ties counting half. `learn_difficulty.py` measures the rating against a network's failures.
"""

import sys
from pathlib import Path
from statistics import mean

from benchmarks.table import Table
from gridproof import rockets

SHOKOROCKET = Path(__file__).parents[2] / "shared" / "data" / "shokorocket"
FOLDERS = {
    "Training": "training",
    "Original Easy": "easy",
    "September": "medium",
    "Devious": "devious",
}


def agreement(folders: list[list[float]]) -> float:
    pairs = [
        (easier, harder)
        for place, folder in enumerate(folders)
        for later in folders[place + 1 :]
        for easier in folder
        for harder in later
    ]
    return mean((harder > easier) + (harder == easier) / 2 for easier, harder in pairs)


def main() -> None:
    paths = sorted((Path(sys.argv[1]) if sys.argv[1:] else SHOKOROCKET).glob("*/*.Level"))
    if not paths:
        sys.exit("Give the folder of ShokoRocket's levels as an argument.")
    levels = {path: rockets.read_shoko(path.read_text()).level for path in paths}
    ratings = {path: rating for path in paths if (rating := rockets.rate(levels[path])) is not None}
    arrows = {path: rockets.Solver(1000).solve(levels[path]).length for path in ratings}
    print(f"Rated {len(ratings)} of {len(paths)} levels (target 95%).")
    table = Table("Mean by folder", *FOLDERS.values(), "agreement", width=16)
    for name, numbers in (("rating", ratings), ("fewest arrows", arrows)):
        folders = [[numbers[p] for p in numbers if word in p.parent.name] for word in FOLDERS]
        table.row(name, *map(mean, folders), agreement(folders))


if __name__ == "__main__":
    main()
