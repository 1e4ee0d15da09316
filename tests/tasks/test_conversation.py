import pytest

from gridproof import LevelError, SettingsError, dungeon, tasks
from gridproof.tasks.subjects import find
from tests.tasks.support import CORNER, GLADE, SIDE_DOOR, sample, tagged


def play(level, *answers, **options):
    talk = tasks.Conversation(level, **options)
    return talk, [talk.step(f"<answer>{answer}</answer>") for answer in answers]


def test_an_illegal_move_gets_its_reason_and_play_goes_on():
    talk, texts = play(SIDE_DOOR, "2,0,west; 1,2,east; start", "jump", "remove 2,0", "1,0,s; start")
    assert texts[0].startswith(
        'Your reply was illegal. After 1 move, "1,2,east" was refused: the arrow [1, 2] east '
        "cannot be placed: that tile is a rocket.\n"
    )
    assert "Arrows placed: 2,0,west\n" in texts[0]
    assert texts[1].startswith("Your reply was unreadable. 'jump' is not part of a move.")
    assert texts[2] == "Arrows placed: none\nArrows left: 3\n8 replies left."
    assert texts[3] == "Every mouse reached a rocket. The game is won."
    assert (talk.done, talk.grade.reward, talk.grade.optimal) == (True, 1, True)
    assert talk.step("<answer>remove 1,0</answer>") == texts[3]


def test_a_failed_run_is_reported_and_play_goes_on_with_one_run_to_a_reply():
    talk, texts = play(SIDE_DOOR, "0,2,east; start; 1,0,south; start")
    assert "goes east 3 to [3, 0]. A mouse fell into the hole at [3, 0]" in texts[0]
    assert (talk.done, talk.grade.won) == (False, False)
    assert talk.step("<answer>1,0,south; start</answer>").endswith("The game is won.")
    assert "hole" in play(SIDE_DOOR, "start", "start", turns=2)[0].grade.reason


def test_the_limit_on_turns_ends_the_game():
    talk, texts = play(SIDE_DOOR, "1,0,south", "0,1,south", "start", turns=2)
    assert texts[1] == texts[2] == "No replies are left. Start was not pressed. The game is lost."
    assert (talk.done, talk.grade.verdict) == (True, "lost")
    assert play(SIDE_DOOR, "9,9,south", turns=1)[0].grade.verdict == "illegal"
    with pytest.raises(SettingsError, match="turns"):
        tasks.Conversation(SIDE_DOOR, turns=0)


def test_a_forest_is_played_with_one_life():
    talk, texts = play(GLADE, "0,1", partial=True)
    assert not talk.done
    assert 0 < talk.grade.reward < 0.5
    talk, texts = play(GLADE, "0,1", '[1, 1, "dig"]; dig 0,0', partial=True)
    assert texts[1] == "You dug the trap at [1, 1]. The game is lost."
    assert (talk.done, talk.grade.verdict, talk.grade.reward) == (True, "lost", 0)
    with pytest.raises(LevelError, match="needs a whole level"):
        tasks.Conversation(CORNER)


def test_a_dungeon_is_graded_from_its_messages_or_from_one_list():
    puzzle = sample("dungeon-fair", 2)[0]
    turns = [{"role": "assistant", "content": tagged(puzzle, [move])} for move in puzzle.solution]
    opening = {"role": "user", "content": tasks.prompt(puzzle)}
    whole = tasks.grade(puzzle, [opening, *turns])
    assert (whole.won, whole.optimal) == (True, None)
    assert tasks.grade(puzzle, tagged(puzzle, puzzle.solution)) == whole
    short = tasks.grade(puzzle, turns[:-1], partial=True)
    assert (short.verdict, short.reward) == ("lost", 0.375)
    assert tasks.grade(puzzle, turns[:-1]).reward == 0
    assert "at most 20,000 moves" in tasks.grade(puzzle, "<answer>" + "swap " * 20_001).reason


def test_a_heros_abilities_are_moves_too():
    level = sample("dungeon-fair", 2)[0].level
    _, texts = play(level, "clear north", "walk 3,1; swap")
    assert '"clear north" was refused: Quinn does not have the ability to clear' in texts[0]
    assert "Tile swapped away: doorways north, east" in texts[1]


def test_no_credit_for_nothing_or_for_every_move():
    steps = dungeon.BoardBuilder(dungeon.Settings(scenario="first-steps")).deal(1)
    forests = [puzzle.level for puzzle in sample("forest-tier1", 4)]
    for level in (SIDE_DOOR, GLADE, *forests, steps, sample("dungeon-fair", 2)[0].level):
        rules = find(level).game.rules
        for moves in ([], rules.legal_moves(rules.start(level))):
            assert tasks.Conversation(level, partial=True).replay(tagged(level, moves)).reward == 0
