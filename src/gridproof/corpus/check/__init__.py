"""Checking and describing a corpus."""
