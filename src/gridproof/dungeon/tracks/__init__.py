"""Dungeon in the benchmark suite. `scripts/make_suite.py` made the file beside this one."""

from pathlib import Path

from gridproof.contracts.tracks import Track

TRACKS = (Track("dungeon-fair", "Fair expeditions for 1 to 3 heroes", Path(__file__).parent),)
