"""Small Forest boards, and a player who follows the engine's hints."""

from gridproof import forest
from tests.web.clients import Player

GLADE = """
    $.*.E
    ..#..
    *....
    ...G.
    S..*!
"""
CELLAR = """
    ...*E
    *D...
    ..*..
    S...*
    room:
    G*.
    ...
    S..
"""


def document(drawing, **more):
    return forest.write(forest.parse(drawing)) | more


def on_board(client, drawing):
    return Player(client, "forest", level=document(drawing), fresh=True)


def in_campaign(client, seed, level=1):
    return Player(client, "forest", seed=seed, options={"level": level}, fresh=True)


def at(kind, x, y):
    return {"kind": kind, "x": x, "y": y}


def next_move(view):
    move = forest.hint(view).move
    return at(move.action.value, *move.cell) if move.cell else {"kind": move.action.value}


def play_until(player, key, value=True):
    while player.view[key] != value:
        player.move(next_move(player.view))
    return player


def lose_the_glade(player):
    player.move(at("dig", 4, 4))
    player.move(at("dig", 3, 4))
    return player
