"""Evaluation: tries at levels, scored by play, and the reports of them."""
