"""Levels as documents, text and pictures."""
