"""Forest: cross a trap-filled forest by minesweeper logic, with no guess.

>>> level = BoardBuilder(Settings(level=12)).build(seed=42)
>>> replay(level, Solver().solve(level).solution).won
True
"""

from gridproof.core.arguments import check_arguments
from gridproof.forest import campaign
from gridproof.forest.build.builder import BoardBuilder
from gridproof.forest.build.mutate import mutate
from gridproof.forest.formats.documents import (
    dumps,
    loads,
    read,
    read_move,
    read_position,
    write,
    write_event,
    write_move,
)
from gridproof.forest.formats.mbf import read_mbf
from gridproof.forest.formats.picture import draw
from gridproof.forest.formats.saves import load_run, save_run
from gridproof.forest.formats.tatham import read_game_id
from gridproof.forest.formats.text import parse, parse_position
from gridproof.forest.level import Level, Tile
from gridproof.forest.moves import Action, Event, Move
from gridproof.forest.position import Position, view
from gridproof.forest.rules import Replay, State, apply, legal_moves, replay, start
from gridproof.forest.settings import Settings
from gridproof.forest.solve.analysis import Analysis, analyse
from gridproof.forest.solve.critic import Critique, critique
from gridproof.forest.solve.hints import Hint, hint, write_hint
from gridproof.forest.solve.solver import Result, Solver

__all__ = [
    "Action",
    "Analysis",
    "BoardBuilder",
    "Critique",
    "Event",
    "Hint",
    "Level",
    "Move",
    "Position",
    "Replay",
    "Result",
    "Settings",
    "Solver",
    "State",
    "Tile",
    "analyse",
    "apply",
    "campaign",
    "critique",
    "draw",
    "dumps",
    "hint",
    "legal_moves",
    "load_run",
    "loads",
    "mutate",
    "parse",
    "parse_position",
    "read",
    "read_game_id",
    "read_mbf",
    "read_move",
    "read_position",
    "replay",
    "save_run",
    "start",
    "view",
    "write",
    "write_event",
    "write_hint",
    "write_move",
]

check_arguments(globals())
