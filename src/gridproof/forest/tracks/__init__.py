"""Forest in the benchmark suite. `scripts/make_suite.py` made the files beside this one.

Building a forest takes the solver, so the files hold whole levels.
"""

from pathlib import Path

from gridproof.contracts.tracks import Track

_HERE = Path(__file__).parent

TRACKS = (
    Track("forest-tier1", "9x9, with steps of tier 1 alone", _HERE),
    Track("forest-tier2", "The exit takes a step of tier 2", _HERE, "forest-tier1"),
    Track("forest-tier3", "The exit takes a step of tier 3", _HERE, "forest-tier1"),
    Track("forest-large", "Tier 2 on boards of 16x16", _HERE, "forest-tier2"),
)
