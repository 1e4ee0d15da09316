"""Levels to proofs: the solver, hints and reviews."""
