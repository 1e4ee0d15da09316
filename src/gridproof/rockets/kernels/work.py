"""What each step of the solver costs, in units of work. A unit is about a nanosecond."""

LOAD_WORK = 50
NODE_WORK = 50
MOUSE_STEP_WORK = 3
CAT_STEP_WORK = 8
CAT_ROUND_WORK = 8
WATCH_WORK = 3
BITE_WORK = 3
REACH_WORK = 6
MARK_WORK = 2
WORD_WORK = 1
CHOICE_WORK = 20
