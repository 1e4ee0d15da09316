"""The specification's unit tests and acceptance criteria, and what the rules add to them."""

from collections import Counter
from dataclasses import replace

import pytest

from gridproof import dungeon
from gridproof.core.errors import IllegalMoveError, LevelError
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.dungeon import DungeonState, Edge, Hero, TileEdge, check_exploration, place_tile
from gridproof.dungeon.table.exploring import explore, fits
from gridproof.dungeon.table.tiles import BASIC_DECK, START_TILE, exits
from tests.dungeon.boards import BEND, CROSSING, FORK, STRAIGHT, board, first_steps, kinds, walk
from tests.dungeon.invariants import check_board

NORTH, EAST, SOUTH, WEST = DIRECTIONS
DOORWAYS = {
    NORTH: [(1, 0), (2, 0)],
    EAST: [(3, 1), (3, 2)],
    SOUTH: [(1, 3), (2, 3)],
    WEST: [(0, 1), (0, 2)],
}
BEYOND = {NORTH: (0, -1), EAST: (1, 0), SOUTH: (0, 1), WEST: (-1, 0)}
every_direction = pytest.mark.parametrize("side", DIRECTIONS, ids=str)
every_tile = pytest.mark.parametrize("tile_type", BASIC_DECK)


def edge_at(table, x, y, side):
    return TileEdge(table.at[Cell(x, y)].id, side)


def test_the_deck_has_three_tiles_of_two_exits_three_of_three_and_two_of_four():
    deck = dungeon.initialize_tile_deck(7)
    assert sorted(deck) == list(BASIC_DECK)
    assert Counter(len(exits(tile)) for tile in deck) == {2: 3, 3: 3, 4: 2}
    assert all(f"{len(exits(tile))}exit" in tile for tile in deck)
    assert [exits(tile) == {NORTH, SOUTH} for tile in BASIC_DECK[:3]] == [True, False, False]


def test_the_seed_shuffles_any_tile_to_the_top():
    tops = Counter(dungeon.initialize_tile_deck(seed)[0] for seed in range(800))
    assert all(70 < tops[tile] < 130 for tile in BASIC_DECK)


def test_check_exploration_detects_a_hero_in_an_unexplored_doorway_and_nowhere_else():
    expected = {spot: ("tile-0", side) for side, spots in DOORWAYS.items() for spot in spots}
    for square in (Cell(x, y) for x in range(4) for y in range(4)):
        assert check_exploration(Hero("quinn", square), DungeonState()) == expected.get(square)


def test_open_edges_and_walls_are_not_explored():
    table = board("S─")
    for square in (Cell(3, 1), Cell(4, 1), Cell(5, 0)):
        assert check_exploration(Hero("quinn", square), table) is None


@every_tile
@every_direction
def test_place_tile_puts_a_connected_tile_beyond_the_edge(tile_type, side):
    tile = place_tile(TileEdge("tile-0", side), tile_type, DungeonState(tile_deck=BASIC_DECK))
    assert (tile.tile_type, tile.position) == (tile_type, BEYOND[side])
    assert tile.sides(Edge.OPEN) == [side.opposite]
    assert set(tile.sides(Edge.UNEXPLORED)) == exits(tile_type, tile.rotation) - {side.opposite}
    assert all(side.opposite not in exits(tile_type, less) for less in range(0, tile.rotation, 90))


@every_tile
@every_direction
def test_ending_a_move_in_a_doorway_draws_a_tile_that_the_hero_can_then_enter(tile_type, side):
    deck = (tile_type, *(tile for tile in BASIC_DECK if tile != tile_type))
    before = dungeon.start(replace(first_steps(), deck=deck))
    for square in DOORWAYS[side]:
        assert ("tile-0", side) in before.dungeon.unexplored_edges
        state, _ = walk(before, *square)
        start, new = state.dungeon.tiles
        assert state.dungeon.tile_deck == deck[1:]
        assert (new.tile_type, new.position) == (tile_type, BEYOND[side])
        assert start.edges[side] is new.edges[side.opposite] is Edge.OPEN
        assert ("tile-0", side) not in state.dungeon.unexplored_edges
        assert len(state.reachable[Cell(*square).step(side)]) == 1


def test_the_best_rotation_joins_the_most_neighbours():
    table = board("┌ ", "S┘")
    after, events = explore(edge_at(table, 1, 0, NORTH), replace(table, tile_deck=(BEND, BEND)))
    assert after.tiles[-1].sides(Edge.OPEN) == [SOUTH, WEST]
    assert kinds(events) == ["tile_placed", "edge_joined", "edge_joined"]
    check_board(after)


def test_among_equal_joins_the_best_rotation_blocks_the_fewest():
    table = board(" │", "└S")
    options = fits(edge_at(table, -1, 0, NORTH), BEND, table)
    assert [(fit.tile.rotation, fit.blocks) for fit in options] == [(180, 0), (90, 1)]


def test_a_new_doorway_that_meets_a_wall_is_rubble():
    table = board("│ ", "S┘")
    after, _ = explore(edge_at(table, 1, 0, NORTH), table)
    assert (after.tiles[-1].edges.west, after.tiles[-1].rubble) == (Edge.WALL, {WEST})
    check_board(after)


def test_an_old_doorway_that_meets_a_wall_is_rubble():
    table = board("┌ ", "S┘", deck=(STRAIGHT, BEND))
    after, _ = explore(edge_at(table, 1, 0, NORTH), table)
    old = after.at[Cell(0, -1)]
    assert (old.edges.east, old.rubble, after.tiles[-1].rubble) == (Edge.WALL, {EAST}, set())
    check_board(after)


def test_the_last_tile_collapses_every_unexplored_edge():
    after, events = explore(TileEdge("tile-0", EAST), DungeonState(tile_deck=(STRAIGHT,)))
    assert after.unexplored_edges == ()
    assert [tile.rubble for tile in after.tiles] == [{NORTH, SOUTH, WEST}, {EAST}]
    assert kinds(events).count("rubble_fell") == 4


def last_way_out(*rows, deck):
    """A board on which only the edge east of the start tile is unexplored."""
    table = board(*rows)
    closed = {(table.tile(name).position, side) for name, side in table.unexplored_edges}
    return board(*rows, deck=deck, closed=closed - {(Cell(0, 0), EAST)})


def test_a_rotation_that_seals_the_dungeon_is_not_allowed():
    table = last_way_out("┌┬", "S ", deck=(BEND, BEND))
    edge = TileEdge("tile-0", EAST)
    assert [fit.tile.rotation for fit in fits(edge, BEND, table)] == [180]
    with pytest.raises(IllegalMoveError, match="may not seal"):
        explore(edge, table, 270)
    assert len(fits(edge, BEND, replace(table, tile_deck=(BEND,)))) == 2


def test_an_edge_into_an_enclosed_pocket_is_no_way_out():
    table = last_way_out("┌─┐", "│ │", "S │", deck=(BEND, BEND))
    (fit,) = fits(TileEdge("tile-0", EAST), BEND, table)
    assert fit.tile.sides(Edge.UNEXPLORED) == [SOUTH]


def test_a_tile_gains_a_doorway_if_every_rotation_would_seal_the_dungeon():
    table = last_way_out("┌─┐", "S │", deck=(STRAIGHT, BEND))
    after, (placed, *_) = explore(TileEdge("tile-0", EAST), table)
    assert placed.gained is Direction.SOUTH
    assert after.unexplored_edges == ((placed.tile.id, SOUTH),)
    check_board(after)


@pytest.mark.parametrize(
    ("edge", "tile_type", "rotation", "error", "message"),
    [
        (("tile-9", NORTH), FORK, None, IllegalMoveError, "no tile has the id"),
        (("tile-0", EAST), FORK, None, IllegalMoveError, "not unexplored"),
        (("tile-0", NORTH), "tile-5exit", None, LevelError, "is not a tile"),
        (("tile-0", NORTH), STRAIGHT, 90, IllegalMoveError, "must connect"),
        (("tile-0", NORTH), CROSSING, 45, IllegalMoveError, "0, 90, 180 or 270"),
    ],
)
def test_place_tile_says_what_is_wrong(edge, tile_type, rotation, error, message):
    with pytest.raises(error, match=message):
        place_tile(TileEdge(*edge), tile_type, board("S─"), rotation)


def test_an_empty_deck_gives_no_tile():
    with pytest.raises(IllegalMoveError, match="deck is empty"):
        explore(TileEdge(START_TILE.id, NORTH), DungeonState())
