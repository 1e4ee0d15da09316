"""Dungeon games brought to a moment of interest, whatever numbers the rules are tuned to."""

from dataclasses import replace

from gridproof import dungeon
from gridproof.dungeon.web.playable import request_for
from tests.web.clients import Player


def level_for(party="quinn", seed=0, **changes):
    """An expedition with oil to spare, unless told otherwise."""
    level = dungeon.BoardBuilder(dungeon.Settings(heroes=party)).deal(seed)
    return replace(level, **{"oil": 200} | changes)


def imported(client, level):
    return Player(client, "dungeon", level=dungeon.write(level), fresh=True)


def greedy_way(party, is_there):
    """The first level in which greedy play comes to a view that passes a test, and those moves."""
    for seed in range(200):
        state, moves = dungeon.start(level_for(party, seed)), []
        while not state.is_over:
            if is_there(dungeon.view(state)):
                return state.level, moves
            moves.append(dungeon.greedy_move(state))
            state, _ = dungeon.apply(state, moves[-1])
    raise AssertionError("greedy play never comes to such a view")


def scene(client, party, is_there):
    level, moves = greedy_way(party, is_there)
    player = imported(client, level)
    for move in moves:
        player.move(request_for(move))
    return player


def walk(square):
    return {"kind": "walk", "x": square[0], "y": square[1]}


def stay(view):
    return walk(view["heroes"][view["acting"]]["square"])


def squares(view, flag):
    """The reachable squares that have a flag: `explores` or `danger`."""
    return [reach["square"] for reach in view["reachable"] if reach[flag]]
