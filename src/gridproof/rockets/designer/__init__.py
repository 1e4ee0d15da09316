"""Composing levels with the solver as judge, and reviewing levels that others made."""
