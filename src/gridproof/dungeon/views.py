"""What a player sees, as JSON. Of the deck that is its size and the tile on top."""

from dataclasses import fields
from enum import Enum
from typing import Any

from gridproof.core.documents import Document
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.dungeon.constants import DRAIN, RELIC_SPOT, RELICS
from gridproof.dungeon.events import Event
from gridproof.dungeon.formats.looks import LOOKS
from gridproof.dungeon.rules import can_swap, clearable, wins_at
from gridproof.dungeon.state import State
from gridproof.dungeon.table.board import DungeonState, Path
from gridproof.dungeon.table.heroes import ABILITY_TEXTS, HEROES, Hero
from gridproof.dungeon.table.tiles import Edge, PlacedTile, TileEdge, exits, side_of
from gridproof.dungeon.table.wardens import strikes


def view(state: State) -> Document:
    """The table as the player sees it, with every choice that is open."""
    level = state.level
    return {
        "scenario": level.scenario,
        "name": level.name,
        "status": state.status.value,
        "turn": state.turn,
        "phase": state.phase.value,
        "acting": state.acting,
        "heroes": [_hero(hero) for hero in state.heroes],
        **write_board(state.dungeon),
        "deck_count": len(state.dungeon.tile_deck),
        "deck_size": len(level.deck),
        "next_tile": _card(state, 0) if level.is_expedition and state.deck_relics else None,
        "set_aside": _card(state, 1) if state.swapped else None,
        "oil": state.oil,
        "full_oil": level.oil,
        "spent": state.spent,
        "relics": _plain(state.relics),
        "carried": state.carried,
        "relics_needed": len(level.relics),
        "wardens": [_record(warden) for warden in state.wardens],
        "reachable": [_reach(state, *way) for way in state.reachable.items()],
        "clearable": _plain(clearable(state)),
        "exploring": _plain(state.exploring),
        "rotations": _rotations(state),
        "can_swap": can_swap(state),
    }


def catalogue() -> Document:
    """What is the same in every game: each tile's look, the heroes and the rules' numbers."""
    tiles = {
        tile_type: {
            "name": look.name,
            "exits": _plain(sorted(exits(tile_type))),
            "floor": look.floor,
            "marks": [mark._asdict() for mark in look.marks],
        }
        for tile_type, look in LOOKS.items()
    }
    heroes = [
        {"name": name, "title": name.capitalize(), "ability": can.value, "text": ABILITY_TEXTS[can]}
        for name, can in HEROES.items()
    ]
    numbers = {"relics": RELICS, "drain": DRAIN, "relic_spot": list(RELIC_SPOT)}
    return {"tiles": tiles, "heroes": heroes, **numbers}


def write_board(dungeon: DungeonState) -> Document:
    """The placed tiles and the unexplored edges."""
    return {"tiles": _plain(dungeon.tiles), "unexplored_edges": _plain(dungeon.unexplored_edges)}


def write_event(event: Event) -> Document:
    """An event's `kind` and its fields."""
    return {"kind": event.kind, **_record(event)}


def _hero(hero: Hero) -> Document:
    return _record(hero) | {"title": hero.title, "speed": hero.speed}


def _card(state: State, depth: int) -> Document:
    tile_type = state.dungeon.tile_deck[depth]
    return {
        "tile_type": tile_type,
        "exits": _plain(sorted(exits(tile_type))),
        "relic": state.deck_relics[depth],
    }


def _reach(state: State, square: Cell, path: Path) -> Document:
    wins, side = wins_at(state, square), side_of(square)
    is_doorway = side is not None and state.dungeon.under(square).edges[side] is Edge.UNEXPLORED
    drain = 0 if wins else DRAIN * strikes(state, square)
    rare = {"wins": wins, "drain": drain}
    return {
        "square": list(square),
        "path": [list(step) for step in path],
        "explores": is_doorway and not wins,
        "danger": drain > 0,
    } | {key: value for key, value in rare.items() if value}


def _rotations(state: State) -> list[Document]:
    """Best fit first. One that is not `distinct` has the same edges as an earlier one."""
    layouts = [(fit.tile.edges, fit.tile.rubble) for fit in state.fits]
    return [
        {"rotation": fit.tile.rotation, "best": rank == 0}
        | {"distinct": layouts.index(layouts[rank]) == rank}
        | _record(fit)
        for rank, fit in enumerate(state.fits)
    ]


def _record(record: Any) -> Document:
    return {field.name: _plain(getattr(record, field.name)) for field in fields(record)}


def _plain(value: Any) -> Any:
    match value:
        case Enum():
            return str(value)
        case TileEdge(tile_id, direction):
            return {"tile_id": tile_id, "direction": str(direction)}
        case PlacedTile():
            return {
                "id": value.id,
                "tile_type": value.tile_type,
                "position": list(value.position),
                "rotation": value.rotation,
                "edges": {str(side): value.edges[side].value for side in DIRECTIONS},
                "rubble": [str(side) for side in sorted(value.rubble)],
            }
        case tuple() | list():
            return [_plain(item) for item in value]
    return value
