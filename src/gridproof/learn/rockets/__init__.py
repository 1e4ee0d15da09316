"""Rockets for learners."""
