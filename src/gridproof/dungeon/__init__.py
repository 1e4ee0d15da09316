"""Dungeon: heroes explore a dungeon that grows tile by tile."""

from gridproof.core.arguments import check_arguments
from gridproof.dungeon.build.builder import BoardBuilder, Proved
from gridproof.dungeon.events import Event, can_undo
from gridproof.dungeon.formats.documents import dumps, loads, read, write
from gridproof.dungeon.formats.drawing import draw, draw_state
from gridproof.dungeon.level import Level
from gridproof.dungeon.moves import Clear, Move, Place, Swap, Walk, read_move, write_move
from gridproof.dungeon.rules import Replay, apply, legal_moves, replay, start
from gridproof.dungeon.settings import Settings
from gridproof.dungeon.solve.hints import hint
from gridproof.dungeon.solve.players import greedy_move, play_through
from gridproof.dungeon.solve.solver import Plan, Planner, Solver
from gridproof.dungeon.state import Phase, State, Status
from gridproof.dungeon.table.board import DungeonState
from gridproof.dungeon.table.exploring import check_exploration, explore, place_tile
from gridproof.dungeon.table.heroes import Hero
from gridproof.dungeon.table.tiles import Edge, PlacedTile, TileEdge, initialize_tile_deck
from gridproof.dungeon.views import catalogue, view, write_event

__all__ = [
    "BoardBuilder",
    "Clear",
    "DungeonState",
    "Edge",
    "Event",
    "Hero",
    "Level",
    "Move",
    "Phase",
    "Place",
    "PlacedTile",
    "Plan",
    "Planner",
    "Proved",
    "Replay",
    "Settings",
    "Solver",
    "State",
    "Status",
    "Swap",
    "TileEdge",
    "Walk",
    "apply",
    "can_undo",
    "catalogue",
    "check_exploration",
    "draw",
    "draw_state",
    "dumps",
    "explore",
    "greedy_move",
    "hint",
    "initialize_tile_deck",
    "legal_moves",
    "loads",
    "place_tile",
    "play_through",
    "read",
    "read_move",
    "replay",
    "start",
    "view",
    "write",
    "write_event",
    "write_move",
]

check_arguments(globals())
