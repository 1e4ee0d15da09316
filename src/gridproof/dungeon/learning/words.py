"""Dungeon for language models. It hides its deck, so it is played only as a conversation."""

from __future__ import annotations

from functools import partial
from itertools import groupby

from gridproof.contracts.words import (
    COORDINATES,
    Outcome,
    Phrases,
    Verb,
    Words,
    bullets,
    listing,
)
from gridproof.core.documents import Document
from gridproof.core.errors import counted
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.dungeon.constants import DRAIN, RELICS, RUN, WALK
from gridproof.dungeon.level import Level
from gridproof.dungeon.moves import Clear, Move, Place, Swap, Walk, write_move
from gridproof.dungeon.solve.wording import explain
from gridproof.dungeon.state import State
from gridproof.dungeon.table.heroes import HEROES, Ability
from gridproof.dungeon.views import view

_ABOUT = (
    "This is Dungeon, in which a map grows one tile at a time. A tile has 4x4 squares. Squares "
    f"are [x, y] on one grid: {COORDINATES} Both may be negative. The tile (i, j) holds the "
    "squares from [4i, 4j] to [4i+3, 4j+3], and the start tile is (0, 0). A tile's sides are "
    "walls unless listed, and a..b,y means the squares from [a, y] to [b, y]."
)
_BASIC_RULES = (
    "Each side of a tile is a wall or has a doorway, which is the two middle squares of that side.",
    f"On a turn, one hero walks up to {WALK} steps or stays. Within a tile a step may be diagonal. "
    "Between tiles it must go straight through an open doorway.",
    "A hero who ends a walk, or stays, on a square of an unexplored doorway draws the top tile of "
    "the deck, which is laid beyond it and must connect. Doorways that meet become open. A doorway "
    "that meets a wall becomes rubble, which blocks, as do all unexplored ones once the deck is "
    "empty.",
    "While tiles remain, a tile may not be laid so that no unexplored doorway is left. If every "
    "way would do that, it gains one on its first outer side, clockwise from the north.",
    "The deck is shuffled. It repeats, as evenly as its size allows, a set of eight tiles: one "
    "straight, two bends, three with three doorways and two with four.",
)
_EXPEDITION_RULES = (
    f"{RELICS} tiles carry a relic, one in each third of the deck. It lies on square [4i+2, 4j+1]. "
    "End a walk on it to take it. With all taken, bring every hero to the start tile to win.",
    "Each hero's turn burns 1 oil, however many moves it has. Running out loses, unless that turn "
    "won. A winning walk ends the game at once.",
    "The next tile is shown. After drawing it you choose its rotation, which ends the turn.",
    "Each relic taken wakes a warden on the tile that is the most doorways from the nearest hero "
    "(the newest such tile). After each later turn a warden goes to the tile that it showed, and "
    "then shows its next: one nearer to the nearest hero, by the first such doorway clockwise from "
    "the north, or its own if a hero is there.",
    "If the hero whose turn it is ends it on a warden's tile or on the tile that the warden "
    f"shows, before it moves, the warden drains {DRAIN} oil and vanishes. Wardens block nobody.",
)
_ABILITIES = {
    Ability.SWAP: "may, once a turn, swap the drawn tile for the one below it, before placing. The "
    "first tile is then the next in the deck.",
    Ability.RUN: f"walks up to {RUN} steps.",
    Ability.CLEAR: "may, before walking and for free, turn rubble between their own tile and a "
    "neighbouring tile into an open doorway.",
}
_VERBS = {
    "walk": Verb(2, lambda x, y: Walk(Cell(x, y))),
    "place": Verb(1, Place),
    "swap": Verb(0, Swap),
    **{str(side): Verb(0, partial(Clear, side)) for side in DIRECTIONS},
}


def _written(move: Move) -> str:
    verb, *values = write_move(move)
    return f"{verb} {','.join(map(str, values))}".strip()


def _tile_at(position: list[int] | Cell) -> str:
    return f"({position[0]}, {position[1]})"


def _sides(tile: Document) -> str:
    """Its sides that are no wall, by what they are."""
    kinds = tile["edges"] | dict.fromkeys(tile["rubble"], "rubble")
    sides = {kind: [side for side in kinds if kinds[side] == kind] for kind in kinds.values()}
    return ", ".join(" ".join([kind, *some]) for kind, some in sides.items() if kind != "wall")


def _squares(squares: list[list[int]]) -> list[str]:
    """Row by row, with neighbours joined, as in `0..3,1`."""
    numbered = enumerate(sorted((y, x) for x, y in squares))
    runs = groupby(numbered, lambda one: (one[1][0], one[1][1] - one[0]))
    ends = ((y, [x for _, (_, x) in run]) for (y, _), run in runs)
    return [f"{xs[0]}{f'..{xs[-1]}' * (len(xs) > 1)},{y}" for y, xs in ends]


def _card(card: Document) -> str:
    relic = "a relic" if card["relic"] else "no relic"
    return f"doorways {', '.join(card['exits'])} before turning, with {relic}"


def _expedition(seen: Document) -> list[str]:
    wardens = [
        f"on {_tile_at(one['position'])}, showing {_tile_at(one['next_step'])}"
        for one in seen["wardens"]
    ]
    cards = {
        "Next or drawn tile": seen["next_tile"],
        "Tile swapped away": seen["set_aside"],
    }
    return [
        f"Oil: {seen['oil']}",
        f"Relics taken: {seen['carried']} of {seen['relics_needed']}",
        listing("Relics on the floor", seen["relics"]),
        listing("Wardens", wardens),
        *(f"{name}: {_card(card) if card else 'none'}" for name, card in cards.items()),
        listing("Rubble that can be cleared now", seen["clearable"]),
    ]


def _choices(seen: Document) -> list[str]:
    hero = seen["heroes"][seen["acting"]]["title"]
    if seen["exploring"]:
        other = " or swap it" * seen["can_swap"]
        return [
            f"Turn {seen['turn']}: {hero} must place the drawn tile{other}.",
            listing(
                f"It goes to {_tile_at(seen['rotations'][0]['tile']['position'])}",
                [
                    f"place {fit['rotation']} gives {_sides(fit['tile'])}"
                    for fit in seen["rotations"]
                ],
            ),
        ]
    doorways = [one["square"] for one in seen["reachable"] if one["explores"]]
    return [
        f"Turn {seen['turn']}: {hero} walks.",
        listing("Within reach", _squares([one["square"] for one in seen["reachable"]])),
        listing("In unexplored doorways", _squares(doorways)),
    ]


class DungeonWords(Words):
    kinds = (Level,)
    phrases = Phrases(_VERBS, _written, frozenset({"clear", "tile", "rotation", "degrees"}))
    shows_changes = True
    version = 2

    def rules(self, level: Level) -> str:
        able = {name.capitalize(): HEROES[name] for name in level.heroes if level.is_expedition}
        own: tuple[str, ...] = ("Tiles turn and lay themselves. Lay them all to win.",)
        if level.is_expedition:
            own = (*_EXPEDITION_RULES, *(f"{who} {_ABILITIES[can]}" for who, can in able.items()))
        company = (
            "Heroes take turns in the order listed. They pass each other, but share no square."
        )
        moves = bullets(
            "walk x,y goes to a square by a shortest way. To stay, name your own.",
            able and "place 0, place 90, place 180 or place 270 lays the tile, turned clockwise.",
            Ability.SWAP in able.values() and "swap swaps the drawn tile.",
            Ability.CLEAR in able.values() and "clear north, east, south or west clears rubble.",
        )
        rules = bullets(*_BASIC_RULES, len(able) > 1 and company, *own)
        return f"{_ABOUT}\n\nRules:\n{rules}\n\nMoves:\n{moves}"

    def show(self, state: State) -> str:
        seen = view(state)
        return "\n".join([
            *(f"Tile {_tile_at(tile['position'])}: {_sides(tile)}" for tile in seen["tiles"]),
            *(f"{hero['title']} is at: {hero['square']}" for hero in seen["heroes"]),
            f"Tiles not yet laid: {seen['deck_count']} of {seen['deck_size']}",
            *(_expedition(seen) if state.level.is_expedition else ()),
            *_choices(seen),
        ])  # fmt: skip

    def outcome(self, state: State) -> Outcome:
        """Progress counts the relics, and leaves a share for the way home."""
        if not state.level.is_expedition:
            left = counted(len(state.dungeon.tile_deck), "tile")
            return Outcome(state.won, "Every tile is laid." if state.won else f"{left} not laid.")
        if state.won:
            return Outcome(True, f"The relics are home, with {state.spent} oil spent.")
        taken = f"{state.carried} of {RELICS} relics taken"
        reason = f"The oil ran out, with {taken}." if state.is_over else f"{taken}."
        return Outcome(False, reason, lambda: state.carried / (RELICS + 1))

    def turns(self, level: Level) -> int:
        return 4 * (level.oil or len(level.deck))

    def explain(self, state: State, move: Move) -> str:
        return explain(state, move)


WORDS = DungeonWords()
