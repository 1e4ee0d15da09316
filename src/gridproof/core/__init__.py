"""What every game stands on: the grid, randomness, errors, documents and the Game protocol."""
