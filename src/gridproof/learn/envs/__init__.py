"""The Gymnasium environments: one game, a batch of them, their levels and their states."""
