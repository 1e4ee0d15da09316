"""The planner's fast copy of the rules. Every plan is replayed by `rules.py` before it counts."""
