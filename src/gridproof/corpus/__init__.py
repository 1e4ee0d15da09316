"""Corpora of proved levels, for every game: making, reading, checking and describing them."""
