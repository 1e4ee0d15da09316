"""The parts that a game may have."""
