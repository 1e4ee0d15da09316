"""Reviewing a level: its measures, its faults, and edits that mend them."""
