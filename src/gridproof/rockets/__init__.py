"""Rockets: place a few arrows, press Start, and get every mouse into a rocket."""

from gridproof.core.arguments import check_arguments
from gridproof.rockets.build.builder import BoardBuilder
from gridproof.rockets.build.mutate import mutate
from gridproof.rockets.designer.packs import design
from gridproof.rockets.designer.review.critique import Critique, critique
from gridproof.rockets.formats.document import dumps, loads, read, read_move, write, write_move
from gridproof.rockets.formats.drawing import draw, read_drawing
from gridproof.rockets.formats.shoko import read_shoko
from gridproof.rockets.level import Arrow, Level, Stock
from gridproof.rockets.play import Remove, State, apply, legal_moves, start
from gridproof.rockets.rules import Replay, Start, replay
from gridproof.rockets.settings import Settings
from gridproof.rockets.solve.difficulty import DifficultyScorer
from gridproof.rockets.solve.rating import rate
from gridproof.rockets.solve.solver import BFSSolver, Result, Solver
from gridproof.rockets.symmetry import rotated
from gridproof.rockets.views import hint, view

__all__ = [
    "Arrow",
    "BFSSolver",
    "BoardBuilder",
    "Critique",
    "DifficultyScorer",
    "Level",
    "Remove",
    "Replay",
    "Result",
    "Settings",
    "Solver",
    "Start",
    "State",
    "Stock",
    "apply",
    "critique",
    "design",
    "draw",
    "dumps",
    "hint",
    "legal_moves",
    "loads",
    "mutate",
    "rate",
    "read",
    "read_drawing",
    "read_move",
    "read_shoko",
    "replay",
    "rotated",
    "start",
    "view",
    "write",
    "write_move",
]

check_arguments(globals())
