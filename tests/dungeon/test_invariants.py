from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from gridproof import dungeon
from gridproof.core.errors import IllegalMoveError
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.dungeon import Clear, Place, Swap, Walk
from tests.dungeon.boards import board, expedition, first_steps
from tests.dungeon.invariants import check_board, check_move, distances, random_game

SEEDS = st.integers(0, 2**32 - 1)
LEVELS = st.builds(first_steps, SEEDS) | st.builds(
    expedition, st.integers(1, 5), SEEDS, st.integers(12, 40)
)


class Expedition(RuleBasedStateMachine):
    @initialize(level=LEVELS)
    def begin(self, level):
        self.state = dungeon.start(level)
        check_board(self.state.dungeon)

    def play(self, move):
        after, events = dungeon.apply(self.state, move)
        check_move(self.state, after, events)
        self.state = dungeon.start(after.level) if after.is_over else after

    @rule(data=st.data())
    def any_legal_move(self, data):
        self.play(data.draw(st.sampled_from(dungeon.legal_moves(self.state))))

    @rule(moves=st.integers(1, 6))
    def press_on(self, moves):
        for _ in range(moves):
            self.play(dungeon.greedy_move(self.state))

    @rule(dx=st.integers(-9, 9), dy=st.integers(-9, 9))
    def a_move_is_accepted_just_when_it_is_listed(self, dx, dy):
        x, y = self.state.hero.square
        tries = [Walk(Cell(x + dx, y + dy)), Swap(), *map(Place, (0, 90, 180, 270))]
        legal = dungeon.legal_moves(self.state)
        for move in [*tries, *map(Clear, DIRECTIONS)]:
            if move in legal:
                check_move(self.state, *dungeon.apply(self.state, move))
            else:
                with pytest.raises(IllegalMoveError):
                    dungeon.apply(self.state, move)

    @rule()
    def every_path_is_a_shortest_one(self):
        state = self.state
        steps = distances(state.dungeon, state.hero.square)
        assert len(steps) == 16 * len(state.dungeon.tiles)
        others = {hero.square for hero in state.heroes} - {state.hero.square}
        near = {to: n for to, n in steps.items() if n <= state.hero.speed and to not in others}
        costs = {square: len(path) for square, path in state.reachable.items()}
        assert costs == ({} if state.fits else near)


TestExpedition = Expedition.TestCase
TestExpedition.settings = settings(max_examples=40, stateful_step_count=50)


@pytest.mark.parametrize(("tiles", "games"), [(8, 300), (40, 60)])
def test_random_games_keep_the_invariants(tiles, games):
    for seed in range(games):
        level = first_steps(seed) if tiles == 8 else expedition(1 + seed % 5, seed, tiles, oil=999)
        for before, _, after, events in random_game(level, seed):
            check_move(before, after, events)
        assert len(after.dungeon.tiles) == tiles + 1


def broken(table, **change):
    return replace(table, tiles=(*table.tiles[:-1], replace(table.tiles[-1], **change)))


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        (broken(board("S─"), position=Cell(0, 0)), "share a position"),
        (broken(board("S─"), edges=board("S│").tiles[1].edges), "disagree"),
        (board("S│"), "cut off"),
        (board("S", closed={(Cell(0, 0), side) for side in DIRECTIONS}), "sealed"),
    ],
)
def test_the_checker_notices_a_broken_dungeon(table, fault):
    with pytest.raises(AssertionError, match=fault):
        check_board(table)
