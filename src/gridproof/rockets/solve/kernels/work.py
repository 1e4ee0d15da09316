"""What each step of the solver costs, in units of work. A unit is about a nanosecond.

The weights are fitted to CPU time, on boards from 5x5 to 32x32 with up to 300 mice and
150 cats; `benchmarks/rockets_calibration.py` checks it. A change here is a new solver version.
The weights from SPREAD_WORK on are for a deep search. Solver 1 keeps the others from changing.
"""

LOAD_WORK = 50
NODE_WORK = 480
MOUSE_STEP_WORK = 3
CAT_ROUND_WORK = 8
CAT_STEP_WORK = 2
HIT_WORK = 60
WATCH_WORK = 6
BITE_WORK = 8
REACH_WORK = 6
ROUTE_WORK = 5
MARK_WORK = 3
WORD_WORK = 1
CHOICE_WORK = 60
SPREAD_WORK = 10
WALK_WORK = 60
GROUP_WORK = 50
SPLIT_WORK = 4
TILE_WORK = 2
