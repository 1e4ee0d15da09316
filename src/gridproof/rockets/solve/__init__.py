"""Levels to proofs: the solvers, the rating and the second checker."""
