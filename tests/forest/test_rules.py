import pytest

from gridproof import IllegalMoveError, LevelError, forest
from gridproof.core.random import Random
from gridproof.forest import Action, Event, Level, Move
from tests.forest.play import kinds, level, move, play, seen

GLADE = level("""
    $.*.E
    .*...
    ...!.
    .....
    S....
""")
WITH_ROOM = level("""
    D*..E
    ...*.
    .....
    S....
    room:
    G*$
    ...
    S..
""")


def test_the_start_is_open_and_a_zero_floods():
    assert seen(forest.start(GLADE)) == "????E ????? 112?? 00111 00000"


def test_a_dug_cell_shows_the_traps_around_it():
    state, events = play(forest.start(GLADE), "dig 2 1")
    assert seen(state) == "????E ??3?? 112?? 00111 00000"
    assert events == [Event("opened", (2, 1), 3)]


def test_a_number_can_be_as_high_as_eight():
    state, _ = play(forest.start(level("..*** ..*.* S.***")), "dig 3 1")
    assert seen(state) == "02??? 03?8? 02???"


def test_a_flood_ripples_outward_and_sweeps_flags_away():
    state, _ = play(forest.start(level("S*....")), "flag 3 0")
    state, events = play(state, "dig 5 0")
    assert [(event.cell.x, event.distance) for event in events[:4]] == [
        (5, 0),
        (4, 1),
        (3, 2),
        (2, 3),
    ]
    assert seen(state) == "1?1000"


def test_obstacles_and_the_exit_stop_a_flood():
    assert seen(forest.start(level("S.#.. ..E.."))) == "00#?? 00E??"


def test_a_trap_costs_a_life_stays_visible_and_never_fires_again():
    state, events = play(forest.start(GLADE), "dig 1 1")
    assert (state.lives, events) == (2, [Event("trap", (1, 1), 1, name="trap")])
    assert seen(state).split()[1] == "?*???"
    with pytest.raises(IllegalMoveError, match="not hidden"):
        play(state, "dig 1 1")


def test_an_elite_trap_counts_once_and_costs_two_lives():
    state, events = play(forest.start(GLADE), "dig 3 2")
    assert (state.lives, events[0].name, seen(state).split()[3]) == (1, "elite", "00111")


def test_lives_stop_at_zero():
    state, events = play(forest.start(GLADE), "dig 1 1", "dig 2 0", "dig 3 2")
    assert (state.lives, state.status, kinds(events)) == (0, "lost", ["trap", "lost"])
    assert forest.legal_moves(state) == []


def test_finds_show_their_number_and_pay_once_however_they_are_opened():
    state = forest.start(level("S.*M*G*$*."), maps=1, picks=1)
    state, events = play(state, "dig 7 0")
    assert events == [Event("opened", (7, 0), 2), Event("treasure", (7, 0), 10)]
    state, _ = play(state, "pick 5 0", "map 4 0")
    assert (state.coins, state.gems, seen(state)) == (40, 1, "01?2*2?2??")


def test_the_opening_flood_pays_too():
    assert forest.start(level("S$G.*.")).coins == 10


def test_the_exit_is_locked_until_opened_cells_join_it_to_the_start():
    state, _ = play(forest.start(GLADE), "dig 4 1")
    with pytest.raises(IllegalMoveError, match="no path"):
        play(state, "dig 4 0")
    state, events = play(state, "dig 4 2")
    assert events[-1] == Event("exit_unlocked", (4, 0))
    for way in ("dig 4 0", "exit"):
        assert kinds(play(state, way)[1]) == ["won"]


@pytest.mark.parametrize("drawing", ["*E S*", "#E S#"])
def test_a_path_takes_no_diagonal_and_crosses_no_trap_or_obstacle(drawing):
    state = forest.start(level(drawing), maps=1)
    if "*" in drawing:
        state, _ = play(state, "map 0 0")
    assert not forest.view(state)["exit_unlocked"]


def test_a_flag_is_free_and_guards_its_cell():
    state, _ = play(forest.start(GLADE), "flag 1 1")
    with pytest.raises(IllegalMoveError, match="has a flag"):
        play(state, "dig 1 1")
    assert forest.view(state)["traps_left"] == 2
    assert play(state, "unflag 1 1")[0] == forest.start(GLADE)


def test_a_chord_digs_around_a_number_whose_flags_and_known_traps_match():
    with pytest.raises(IllegalMoveError, match="matched number"):
        play(forest.start(GLADE), "chord 2 2")
    state, _ = play(forest.start(GLADE), "dig 1 1", "flag 3 2")
    assert [2, 2] in forest.view(state)["chords"]
    assert seen(play(state, "chord 2 2")[0]).split()[1] == "?*32?"


def test_a_chord_on_wrong_flags_stops_with_the_last_life():
    state = forest.start(level("**. .S. ..."), lives=1)
    state, events = play(state, "flag 0 2", "flag 1 2", "chord 1 1")
    assert (kinds(events), seen(state)) == (["trap", "lost"], "*?? ?2? FF?")


def test_a_map_opens_three_by_three_and_disarms_but_leaves_the_exit():
    state, events = play(forest.start(GLADE, maps=1), "flag 2 0", "map 3 1")
    assert seen(state) == "??*1E ??321 112*1 00111 00000"
    assert (state.lives, state.maps, state.status) == (3, 0, "playing")
    assert kinds(events).count("disarmed") == 2


def test_a_pick_digs_one_cell_safely():
    state, events = play(forest.start(GLADE, picks=1), "pick 3 2")
    assert (state.lives, state.picks, kinds(events)) == (3, 0, ["item_used", "disarmed"])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("map 0 4", "would open nothing"),
        ("pick 0 4", "not hidden"),
        ("pick 4 0", "not hidden"),
        ("flag 4 0", "not hidden"),
        ("dig 5 0", "only 5x5"),
        ("dig -1 0", "only 5x5"),
        ("unflag 0 0", "no flag"),
        ("enter", "no door"),
        ("leave", "not in a room"),
        ("next", "not a move on the board"),
    ],
)
def test_an_illegal_move_says_why_and_spends_nothing(text, reason):
    state = forest.start(GLADE, maps=1, picks=1)
    with pytest.raises(IllegalMoveError, match=reason):
        play(state, text)
    assert state == forest.start(GLADE, maps=1, picks=1)


@pytest.mark.parametrize("parts", [("jump",), ("dig",), ("exit", (1, 1)), ("dig", (0.5, 1)), ([],)])
def test_a_malformed_move_is_refused(parts):
    with pytest.raises(IllegalMoveError):
        Move(*parts)


def test_a_room_shares_lives_and_is_as_it_was_left():
    state, events = play(forest.start(WITH_ROOM), "dig 0 0")
    assert "door" in kinds(events)
    state, _ = play(state, "enter", "dig 1 0", "dig 0 0", "leave", "enter")
    assert (seen(state), state.lives, state.gems) == ("1*? 111 000", 2, 1)
    with pytest.raises(IllegalMoveError, match="in the room"):
        play(state, "exit")
    state, events = play(state, "dig 2 0")
    assert (events[-1], state.status) == (Event("cleared", name="room"), "playing")


def test_the_door_shuts_once_the_exit_is_taken():
    state, _ = play(forest.start(WITH_ROOM), "dig 0 0", "dig 4 1", "exit")
    with pytest.raises(IllegalMoveError, match="already won"):
        play(state, "enter")


def test_a_classic_level_is_won_when_every_safe_cell_is_open():
    assert kinds(play(forest.start(level("S.*.")), "dig 3 0")[1]) == ["opened", "cleared", "won"]


def test_legal_moves_are_just_those_that_apply():
    random = Random(5)
    cells = [(x, y) for x in range(5) for y in range(4)]
    every = [Move(action, cell) for action in list(Action)[:6] for cell in cells]
    every += [Move(action) for action in list(Action)[6:]]
    state = forest.start(WITH_ROOM, maps=2, picks=2)
    for _ in range(60):
        legal = forest.legal_moves(state)
        for candidate in set(every) - set(legal) - {move("dig 4 0")}:
            with pytest.raises(IllegalMoveError):
                forest.apply(state, candidate)
        state = forest.apply(state, random.choice(legal))[0] if legal else forest.start(WITH_ROOM)


def test_the_view_is_the_same_whatever_is_hidden():
    other = level("..!GE .*.M. ...*. ..... S....")
    assert forest.view(forest.start(GLADE)) == forest.view(forest.start(other))


@pytest.mark.parametrize(
    ("moves", "outcome"),
    [(["dig 4 2", "dig 4 1", "exit"], "won"), (["dig 1 1", "exit"], "lost"), ([], "unfinished")],
)
def test_a_replay_has_one_life(moves, outcome):
    assert forest.replay(GLADE, [move(text) for text in moves]).outcome == outcome


def test_a_replay_names_the_illegal_move():
    with pytest.raises(IllegalMoveError, match=r"solution\[1\]: cannot exit"):
        forest.replay(GLADE, [move("dig 4 2"), move("exit")])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["..", "S"],), r"rows\[1\]: has 1 cell"),
        ((["S.x"],), r"'x' at \[2, 0\]"),
        ((["..."],), "no start"),
        ((["S.S"],), r"one at \[0, 0\] and one at \[2, 0\]"),
        ((["SEE"],), "only one exit"),
        ((["SD"],), "room: missing"),
        ((["S."], Level(["S"])), "no door"),
        ((["SD"], Level(["SE"])), "no exit"),
        ((["S" + "." * 64],), "limit of 64x64"),
        (([],), "empty"),
        (("S..",), "list of strings"),
    ],
)
def test_a_malformed_level_is_refused(arguments, message):
    with pytest.raises(LevelError, match=message):
        Level(*arguments)
