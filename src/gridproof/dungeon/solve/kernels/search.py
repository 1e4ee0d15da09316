"""Search by playouts: try each promising move, let the quick player finish, keep the cheapest.

The planner plays out the real deck in several styles. The best playout's own next move is always
among the candidates, so the plan's cost never rises from one move to the next. The hint plays out
guessed decks instead. Neither proves that nothing is cheaper, so leaving moves out loses no proof.

`games` holds the position in record 0, and room for a playout in record 1. `words` is the same
memory as plain numbers.
"""

from gridproof.core.kernels import random
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.dungeon.constants import CLEAR, PLACE, RELICS, SPOTS, SWAP
from gridproof.dungeon.solve.kernels import board, quick_player, rules
from gridproof.dungeon.solve.kernels.layout import RELIC_AT, SIDE_OF, WORDS, Game


@kernel
def resume(games: Array) -> None:
    """Fill in what a position does not say outright."""
    game = games[0]
    if game.exploring:
        board.describe_site(game, game.square[game.acting])


@kernel
def play(games: Array, move: int) -> None:
    rules.play(games[0], move)


@kernel
def list_candidates(games: Array, styles: int, moves: Array) -> int:
    """The moves worth trying, the quick player's first. Returns how many."""
    game = games[0]
    if game.exploring:
        return _list_rotations(game, moves)
    count = 0
    for style in range(styles):
        count = _add(moves, count, quick_player.choose_walk(game, style))
    for index in range(rules.find_reach(game)):
        if _is_promising(game, game.reach[index]):
            count = _add(moves, count, game.reach[index])
    for side in range(4):
        if rules.can_clear(game, side):
            count = _add(moves, count, CLEAR + side)
    return count


@kernel
def quick_move(games: Array, style: int, walks: Array) -> int:
    return quick_player.choose(games[0], style, walks)


@kernel
def play_outs(
    games: Array, words: Array, walks: Array, moves: Array, trials: Array, costs: Array
) -> None:
    """Fill `costs[move, trial]`. A trial is a style, then the deck's shapes, then its relics.

    A playout that lays no tile never reads the deck, so it also stands for the next of its style.
    """
    for index in range(len(moves)):
        for trial in range(len(trials)):
            is_same_style = trial > 0 and trials[trial, 0] == trials[trial - 1, 0]
            if is_same_style and games[1].tiles == games[0].tiles:
                costs[index, trial] = costs[index, trial - 1]
                continue
            for word in range(WORDS):
                words[1, word] = words[0, word]
            game, size = games[1], games[0].deck_size
            for place in range(size):
                game.deck[place] = trials[trial, 1 + place]
                game.deck_relic[place] = trials[trial, 1 + size + place]
            rules.play(game, moves[index])
            costs[index, trial] = quick_player.play_out(game, trials[trial, 0], walks)
            games[0].work = game.work


@kernel
def guess_decks(
    stream: Array, cards: Array, seen: int, sure: int, relic: int, trials: Array
) -> None:
    """Deal the deck of each trial from place `seen` on, and hide the relics from number `relic` on.

    The first `sure` of the `cards` must come, and the rest may. The second row is scratch.
    """
    size, pool = trials.shape[1] // 2, cards[1]
    for trial in range(len(trials)):
        deck, relics = trials[trial, 1 : 1 + size], trials[trial, 1 + size :]
        for place in range(len(pool)):
            pool[place] = cards[0, place]
        random.shuffle(stream, pool[sure:])
        random.shuffle(stream, pool[: size - seen])
        for place in range(seen, size):
            deck[place] = pool[place - seen]
        for third in range(relic, RELICS):
            first, end = max(size * third // RELICS, seen), size * (third + 1) // RELICS
            if first < end:
                relics[random.between(stream, first, end - 1)] = 1


@helper
def _list_rotations(game: Game, moves: Array) -> int:
    count, layouts = 0, 0
    for quarters in range(4):
        doorways = board.doorways_when_turned(game, quarters)
        if doorways and not layouts >> doorways & 1:
            layouts |= 1 << doorways
            count = _add(moves, count, PLACE + quarters)
    return _add(moves, count, SWAP) if rules.can_swap(game) else count


@helper
def _is_promising(game: Game, square: int) -> bool:
    """A doorway, a relic's spot, the hero's own square, or as far as the hero can go."""
    tile, spot = square // SPOTS, square % SPOTS
    if board.has(game.open[tile] | game.unexplored[tile], SIDE_OF[spot]):
        return True
    return bool(spot == RELIC_AT or game.steps[square] in (0, rules.speed(game)))


@helper
def _add(moves: Array, count: int, move: int) -> int:
    for index in range(count):
        if moves[index] == move:
            return count
    moves[count] = move
    return count + 1
