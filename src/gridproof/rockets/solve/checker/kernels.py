"""Count the winning sets of so many arrows, by a search that is simple enough to be believed.

A *state* is `4 * tile + heading` for a sprite that arrives on a tile, and an arrow is numbered in
the same way. Mice change nothing for cats or for each other, so the cats are played first, which
settles when arrows break, and then each mouse alone. The arrows win if no mouse has a *failure*:
it falls or loops, or before it is saved a cat eats it or, by arcade rules, enters a rocket.

The search adds one arrow at a time. When an arrow has been tried, it is barred from the branches
that follow, since every set that holds it has been met. So each set is met once and can be counted.
Two rules leave arrows untried.

1. An arrow must lie where it can change a failure. The mouse and the cat of a failure repeat their
   steps, and so the failure, unless a new arrow sends one of them another way, or an arrow that
   they met breaks at another time. That takes a new arrow which sends some cat another way
   beforehand. Every win adds an arrow of these kinds for every failure. So it is enough to try
   those of any one failure, and the last arrow must serve them all.
2. A mouse must be able to get home. `needs` is the fewest new arrows that lead from a state to a
   rocket, if no cat bites and each breakable arrow is there or gone as suits the mouse. Cut out of
   a saved mouse's walk all that lies between its first and last use of each new arrow: what is left
   is such a route and pays for each arrow once, so `needs` is never too high. So a branch ends if a
   mouse needs more arrows than are left, and a mouse can only use an arrow after which it needs
   fewer than are left. If it needs them all, it uses them all, so that holds for every new arrow.
"""

from typing import NamedTuple

from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.rockets.constants import CAT_TICKS, HITS_TO_BREAK, MOUSE_TICKS, REACH, TILE

NONE, NEVER, TOO_MANY = -1, 2**60, 255
STEPS_PER_STATE = 8
ROCKET, HOLE = 1, 2
WON, LOST, UNSETTLED = range(3)
_STEP_X, _STEP_Y = (0, 1, 0, -1), (-1, 0, 1, 0)


class Board(NamedTuple):
    width: int
    height: int
    arcade: bool
    ends: Array  # for each tile: ROCKET, HOLE or 0
    mice: Array  # their first states
    cats: Array
    after: Array  # the next state of a sprite so headed; it stays if it has ended or is boxed in
    source: Array  # the tile from which a sprite comes to a state, or NONE
    breakable: Array  # for each arrow: whether a cat could ever come against it


class Run(NamedTuple):
    arrows: Array  # for each tile: its arrow, or NONE
    hits: Array
    broken_at: Array  # for each tile: the last tick on which its arrow is obeyed
    path: Array  # the states of the mouse that was played last
    trails: Array  # the states of each cat, until all only repeat themselves
    periods: Array  # the steps after which each cat then repeats itself
    seen: Array  # the clock when each cat, and in the last row a mouse, was last in a state
    clock: Array  # one number, which goes up with every step
    spent: Array  # one number: the effort so far


class Tree(NamedTuple):
    stock: Array  # arrows left in each direction
    placed: Array  # the arrow being tried at each depth
    allowed: Array  # for each depth: the arrows that may be added
    choices: Array  # for each depth: those of them that must be tried
    mends: Array  # the arrows that could change one failure
    needs: Array
    queue: Array


@kernel
def join_tiles(board: Board, closed: Array) -> None:
    """Fill in `after`, `source` and `breakable`, from the sides that have a wall."""
    for state in range(len(closed)):
        tile = state >> 2
        board.after[state] = state
        board.breakable[state] = len(board.cats) > 0 and not closed[state]
        for turn in (0, 1, 3, 2):
            way = (state + turn) & 3
            if not board.ends[tile] and not closed[4 * tile + way]:
                x = (tile % board.width + _STEP_X[way]) % board.width
                y = (tile // board.width + _STEP_Y[way]) % board.height
                board.after[state] = 4 * (y * board.width + x) + way
                board.source[board.after[state]] = tile
                break
    for state in board.cats:
        board.breakable[state ^ 2] = True


@kernel
def count_wins(board: Board, run: Run, tree: Tree, length: int, count_to: int, effort: int) -> int:
    """The wins with `length` arrows, given that none has fewer. NONE if the effort runs out."""
    states, wins, depth = len(board.after), 0, 0
    everything = tree.allowed[0].copy()
    while depth >= 0:
        outcome = _examine(board, run, tree, depth, length - depth, effort)
        wins += outcome == WON
        if outcome == UNSETTLED or wins == count_to:
            return NONE if outcome == UNSETTLED else wins
        arrow = _next_choice(tree.choices[depth], 0) if depth < length else NONE
        while arrow == NONE and (depth := depth - 1) >= 0:
            tried = tree.placed[depth]
            run.arrows[tried >> 2] = NONE
            tree.stock[tried & 3] += 1
            tree.allowed[depth, tried] = False
            arrow = _next_choice(tree.choices[depth], tried + 1)
        if arrow != NONE:
            run.arrows[arrow >> 2] = tree.placed[depth] = arrow
            tree.stock[arrow & 3] -= 1
            depth += 1
            if depth < length:
                _narrow(tree, depth, arrow)
    for arrow in range(states):
        tree.allowed[0, arrow] = everything[arrow]
    return wins


@helper
def _next_choice(choices: Array, first: int) -> int:
    for arrow in range(first, len(choices)):
        if choices[arrow]:
            return arrow
    return NONE


@helper
def _narrow(tree: Tree, depth: int, placed: int) -> None:
    """Allow what the depth above allows, on the other tiles and while the stock lasts."""
    above, allowed = tree.allowed[depth - 1], tree.allowed[depth]
    sold_out = NONE if tree.stock[placed & 3] else placed & 3
    for arrow in range(len(allowed)):
        allowed[arrow] = above[arrow] & (arrow >> 2 != placed >> 2) & (arrow & 3 != sold_out)


@helper
def _examine(board: Board, run: Run, tree: Tree, depth: int, left: int, effort: int) -> int:
    """Play the placed arrows. If they lose, `choices[depth]` gets the arrows to try next."""
    choices, allowed = tree.choices[depth], tree.allowed[depth]
    choices[:] = False
    run.spent[0] += len(choices)
    if left and not _can_get_home(board, run, tree, allowed, left):
        return LOST
    known, last_hit = play_cats(board, run)
    fewest = NEVER
    for start in board.mice:
        steps = play_mouse(board, run, start, last_hit)
        run.spent[0] += (known + steps) * (1 + len(board.cats))
        if NONE in (known, steps) or run.spent[0] > effort:
            return UNSETTLED
        end = board.ends[run.path[steps] >> 2]
        cat, tick = NONE, MOUSE_TICKS * steps if end else NEVER
        if end == ROCKET:
            cat, tick = first_harm(board, run, known, steps)
            if cat == NONE:
                continue
        if left == 0:
            return LOST
        _find_mends(board, run, tree, left, known, steps, cat, tick)
        fewest = _choose(choices, tree.mends, allowed, left, fewest)
        if fewest == 0:
            break
    return WON if fewest == NEVER else LOST


@helper
def _choose(choices: Array, mends: Array, allowed: Array, left: int, fewest: int) -> int:
    """Keep the failure with the fewest mends, or for a last arrow what mends all (rule 1)."""
    is_narrowing, count = left == 1 and fewest != NEVER, 0
    within = choices if is_narrowing else allowed
    for arrow in range(len(mends)):
        mends[arrow] &= within[arrow]
        count += mends[arrow]
    if count < fewest:
        for arrow in range(len(mends)):
            choices[arrow] = mends[arrow]
    return min(count, fewest)


@helper
def _step(board: Board, run: Run, state: int, tick: int) -> int:
    """Obey the arrow, if it is still there, and then the walls."""
    arrow = run.arrows[state >> 2]
    is_obeyed = arrow != NONE and tick <= run.broken_at[state >> 2]
    return int(board.after[arrow if is_obeyed else state])


@helper
def play_cats(board: Board, run: Run) -> tuple[int, int]:
    """The last step of the trails (NONE if they do not fit), and the tick of the last hit."""
    run.hits[:], run.broken_at[:] = 0, NEVER
    since, last_hit = run.clock[0], NONE
    for cat in range(len(board.cats)):
        run.trails[cat, 0] = board.cats[cat]
    for step in range(run.trails.shape[1] - 1):
        run.clock[0] += 1
        tick, now, all_repeat = CAT_TICKS * step, run.clock[0], True
        for cat in range(len(board.cats)):
            state = int(run.trails[cat, step])
            run.trails[cat, step + 1] = _step(board, run, state, tick)
            all_repeat &= run.seen[cat, state] > since
            run.periods[cat], run.seen[cat, state] = now - run.seen[cat, state], now
            if run.arrows[state >> 2] == state ^ 2 and tick <= run.broken_at[state >> 2]:
                since, last_hit, all_repeat = now, tick, False
                run.hits[state >> 2] += 1
                if run.hits[state >> 2] == HITS_TO_BREAK:
                    run.broken_at[state >> 2] = tick
        if all_repeat:
            return step, last_hit
    return NONE, last_hit


@helper
def _cat_at(run: Run, known: int, cat: int, step: int) -> int:
    while step > known:
        step -= run.periods[cat]
    return int(run.trails[cat, step])


@helper
def play_mouse(board: Board, run: Run, state: int, last_hit: int) -> int:
    """The steps to a rocket, a hole or round a loop that lasts. NONE if the path does not fit."""
    run.clock[0] += 1
    now, seen = run.clock[0], run.seen[len(board.cats)]
    for step in range(len(run.path)):
        run.path[step] = state
        if board.ends[state >> 2] or seen[state] == now:
            return step
        if MOUSE_TICKS * step > last_hit:
            seen[state] = now
        state = _step(board, run, state, MOUSE_TICKS * step)
    return NONE


@helper
def first_harm(board: Board, run: Run, known: int, steps: int) -> tuple[int, int]:
    """A cat that loses the level before the mouse of `path` is saved (or NONE), and the tick."""
    for cat in range(len(board.cats)):
        for leg in range(MOUSE_TICKS * steps // CAT_TICKS + 1):
            here, there = _cat_at(run, known, cat, leg), _cat_at(run, known, cat, leg + 1)
            start = CAT_TICKS * leg
            if board.arcade and board.ends[here >> 2] == ROCKET:
                return cat, start
            if here >> 2 == there >> 2:
                break
            first = start // MOUSE_TICKS
            for step in range(first, min(first + 2, steps)):
                # A cat's leg overlaps two of a mouse's. Legs that share no tile are a tile apart.
                tiles = run.path[step] >> 2, run.path[step + 1] >> 2
                if here >> 2 in tiles or there >> 2 in tiles:
                    tick = _bite(board, run.path[step + 1], MOUSE_TICKS * step, there, start)
                    if tick != NONE:
                        return cat, tick
    return NONE, NEVER


@helper
def _bite(board: Board, mouse: int, mouse_left: int, cat: int, cat_left: int) -> int:
    """When sprites that left for these states on these ticks come too close. NONE if never."""
    mouse_due, cat_due = mouse_left + MOUSE_TICKS, cat_left + CAT_TICKS
    across, down = TILE * board.width, TILE * board.height
    for tick in range(max(mouse_left, cat_left) + 1, min(mouse_due, cat_due) + 1):
        x, y = _place(board, mouse, TILE * (mouse_due - tick) // MOUSE_TICKS)
        cat_x, cat_y = _place(board, cat, TILE * (cat_due - tick) // CAT_TICKS)
        dx, dy = (x - cat_x) % across, (y - cat_y) % down
        if min(dx, across - dx) ** 2 + min(dy, down - dy) ** 2 < REACH**2:
            return tick
    return NONE


@helper
def _place(board: Board, state: int, units_to_go: int) -> tuple[int, int]:
    y, x = divmod(state >> 2, board.width)
    return TILE * x - units_to_go * _STEP_X[state & 3], TILE * y - units_to_go * _STEP_Y[state & 3]


@helper
def _find_mends(
    board: Board, run: Run, tree: Tree, left: int, known: int, steps: int, culprit: int, tick: int
) -> None:
    """Mark the arrows that could change a failure at `tick`, which for a loop is NEVER (rule 1)."""
    tree.mends[:] = False
    run.spent[0] += len(tree.mends) // 4
    relied = 0  # the last tick on which the mouse or the culprit meets a breakable arrow
    for step in range(min(steps, -(-tick // MOUSE_TICKS))):
        _mark_turns(board, tree, run.path[step], run.path[step + 1], left)
        if _may_break(board, run, run.path[step] >> 2):
            relied = NEVER if tick == NEVER else MOUSE_TICKS * step
    for step in range(0 if culprit == NONE else -(-tick // CAT_TICKS)):
        if _may_break(board, run, _cat_at(run, known, culprit, step) >> 2):
            relied = max(relied, CAT_TICKS * step)
    for cat in range(len(board.cats)):
        until = tick if cat == culprit else relied
        for step in range(min(known, -(-until // CAT_TICKS))):
            _mark_turns(board, tree, run.trails[cat, step], run.trails[cat, step + 1], NEVER)


@helper
def _may_break(board: Board, run: Run, tile: int) -> bool:
    return bool(run.arrows[tile] != NONE and board.breakable[run.arrows[tile]])


@helper
def _mark_turns(board: Board, tree: Tree, here: int, there: int, left: int) -> None:
    """Mark the arrows that turn a sprite off this step, to where it needs fewer than `left`."""
    for arrow in range(here & ~3, (here & ~3) + 4):
        tree.mends[arrow] |= (board.after[arrow] != there) & (tree.needs[board.after[arrow]] < left)


@helper
def _can_get_home(board: Board, run: Run, tree: Tree, allowed: Array, left: int) -> bool:
    """Rule 2. If a mouse needs every arrow that is left, bar those that it cannot use."""
    _find_needs(board, run, tree, allowed, left)
    most = 0
    for state in board.mice:
        most = max(most, tree.needs[state])
    if most == left:
        for arrow in range(len(allowed)):
            allowed[arrow] &= tree.needs[board.after[arrow]] < left
    return most <= left


@helper
def _find_needs(board: Board, run: Run, tree: Tree, allowed: Array, left: int) -> None:
    """Search backwards from the rockets: the states that need no new arrow, then one, and so on."""
    tree.needs[:] = TOO_MANY
    done = count = 0
    for tile in range(len(board.ends)):
        if board.ends[tile] == ROCKET:
            count = _reach(tree, count, 4 * tile, 4, 0)
    for cost in range(left + 1):
        first = done
        while done < count:
            state, done = tree.queue[done], done + 1
            tile = board.source[state]
            for way in range(4 * tile, 4 * tile + 4 * (tile != NONE)):
                if board.after[way] == state and run.arrows[tile] == way:
                    count = _reach(tree, count, 4 * tile, 4, cost)
                elif board.after[way] == state and (
                    run.arrows[tile] == NONE or _may_break(board, run, tile)
                ):
                    count = _reach(tree, count, way, 1, cost)
        for state in tree.queue[first : done if cost < left else first]:
            tile = board.source[state]
            for arrow in range(4 * tile, 4 * tile + 4 * (tile != NONE)):
                if board.after[arrow] == state and allowed[arrow]:
                    count = _reach(tree, count, 4 * tile, 4, cost + 1)
    run.spent[0] += 8 * count


@helper
def _reach(tree: Tree, count: int, first: int, states: int, cost: int) -> int:
    """Queue those of some states that are new. Returns the length of the queue."""
    for state in range(first, first + states):
        if tree.needs[state] == TOO_MANY:
            tree.needs[state], tree.queue[count] = cost, state
            count += 1
    return count
