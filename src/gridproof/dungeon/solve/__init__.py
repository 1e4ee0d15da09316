"""Levels to proofs: the planner, hints and simple players."""
