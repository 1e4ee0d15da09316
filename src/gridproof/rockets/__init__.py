"""Rockets: place a few arrows, press Start, and get every mouse into a rocket."""

from gridproof.rockets.formats import draw, read, read_drawing, read_shoko, write
from gridproof.rockets.level import Arrow, Level, Stock
from gridproof.rockets.play import Remove, Start, State, apply, legal_moves
from gridproof.rockets.rules import Replay, replay

__all__ = [
    "Arrow",
    "Level",
    "Remove",
    "Replay",
    "Start",
    "State",
    "Stock",
    "apply",
    "draw",
    "legal_moves",
    "read",
    "read_drawing",
    "read_shoko",
    "replay",
    "write",
]
