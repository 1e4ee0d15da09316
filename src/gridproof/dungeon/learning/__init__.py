"""Dungeon for learners."""
