"""One reply: where its answer is, how it may be written, and what it earns."""

import json
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridproof import LevelError, forest, rockets, tasks
from gridproof.tasks.answers import count_answers
from tests.forest.oracle import forced_in_view
from tests.support import rows_of
from tests.tasks.support import CORNER, DETOUR, GLADE, SIDE_DOOR, reference, sample, tagged

WIN, LOSS = f"<answer>{DETOUR}</answer>", "<answer>0,1,west</answer>"


def said(*texts):
    return [{"role": "assistant", "content": text} for text in texts]


def asked(text):
    return [{"role": "user", "content": text}]


@pytest.mark.parametrize(
    "reply",
    [
        f"{LOSS} No, wait. {WIN}",
        f"{WIN} I put it in <answer> tags, as the <answer></answer> format asks.",
        f"I must use <answer> here. {WIN}",
        f"<answer>{WIN}</answer>",
        f"{LOSS} That is wrong. Final answer: {DETOUR}",
        f"It turns in time.\nAnswer: {DETOUR}",
        f"So the answer is {DETOUR}.",
        f"{WIN} The mouse goes south instead of east, and no cat has to wait for it.",
        f"{WIN}, that is, \\boxed{{{DETOUR}}}",
        f"<|begin_of_box|>{DETOUR}<|end_of_box|>",
        json.dumps({"answer": DETOUR, "reasoning": "It passes 0,1 going west"}),
        json.dumps({"answer": [[2, 0, "south"], [2, 2, "west"]]}),
        "<answer>2,0,v; 2,2,<</answer>",
        "<answer>(2, 0) \N{DOWNWARDS ARROW}, (2, 2) \N{RIGHTWARDS ARROW} west</answer>",
        "\\boxed{(2,0)\\downarrow, (2,2)\\leftarrow}",
        "<answer>(x, y) = (2, 0) south; (row, col) = (2, 2) west</answer>",
        f"<|channel|>analysis<|message|>{LOSS}<|end|><|start|>assistant<|channel|>final<|message|>{WIN}",
        f"analysisMaybe {LOSS}assistantfinal{WIN}",
        f"<|START_THINKING|>{LOSS}<|END_THINKING|><|START_RESPONSE|>{WIN}<|END_RESPONSE|>",
        f"<|channel>thought\n{LOSS}<channel|>{WIN}<turn|>{LOSS}",
        {"choices": [{"message": said(WIN)[0], "finish_reason": "stop"}]},
        {"type": "message", "role": "assistant", "content": [{"type": "text", "text": WIN}]},
        {"candidates": [{"content": {"parts": [{"text": WIN}, {"text": LOSS, "thought": True}]}}]},
        {"output": [{"type": "reasoning", "content": LOSS}, *said(WIN)], "text": {"format": {}}},
        [{"from": "gpt", "value": WIN}, {"from": "human", "value": LOSS}],
        f"<think>{LOSS}</think>{WIN}",
        f"{WIN}<think>{LOSS}</think>",
        f"{LOSS}</think>Final answer: {DETOUR}",
        f"<think>I am in <think> tags</think>{WIN}",
        f"[THINK]{LOSS}[/THINK]\\boxed{{{DETOUR}}}",
        f"<answer>{DETOUR}",
        f"<answer>{DETOUR}<answer>",
        f"{LOSS}<answer>{DETOUR}</answer",
        f"<answer>{DETOUR}<|im_end|>junk",
        "<answer>\n2,0,south\n\n2,2,west\n\nRight, the mouse at 0,0 goes east.",
        f"\\boxed{{0,1,west}} or rather $\\boxed{{{DETOUR}}}$, which uses 2 arrows",
        "\\boxed{\\text{2,0,south}; \\\\ \\left(2,\\,2,\\ \\mathrm{west}\\right)}",
        f"\\boxed{{{DETOUR}",
        f"\\boxed{{0,1,west}}\nFinal answer: {DETOUR}",
        f"Final answer: 0,1,west\n**Final Answer:** **{DETOUR}**. It takes 4 steps.",
        f"**Final answer**: `{DETOUR}`",
        f"The final answer is {DETOUR}.",
        "## Final Answer\r\n\r\n```text\r\n2,0,south\r\n2,2,west\r\n```\r\nGood luck!",
        f"\\boxed{{{DETOUR}}} That is my final answer\n",
        f"**<ANSWER> {DETOUR.upper()}. </Answer>**",
        f"```xml\n<answer>__{DETOUR}__;</answer>\n```",
        "<answer>\n1. (2, 0) South\n2. (2, 2) West\n</answer>",
        "<answer>\n- [2, 0]: down\n- [2, 2] -> left\n</answer>",
        "<answer>Arrow 1: 2,0,S\nArrow 2: 2,2,W</answer>",
        "<answer>Place an arrow pointing south at (2,0) and west at (2,2)</answer>",
        "<answer>2-0-south<br>2.0 2.0 west</answer>",
        '<answer>```json\n[[2, 0, "south"], [2, 2, "west"]]\n```</answer>',
        "<answer>[((2, 0), 'south'), ((2, 2), 'west')]</answer>",
        '<answer>{"arrows": [{"direction": "south", "y": 0, "x": 2}, [2, 2, "west"]]}</answer>',
        "<answer>row 0, column 2, south; 2,2,west</answer>",
        "Final answer:\n" + json.dumps([[2, 0, "south"], [2, 2, "west"]], indent=2) + "\nDone 1",
        f"[Reasoning] It is easy. {WIN}",
        f"{WIN} Without the arrows it fails.",
        f"<|im_start|>assistant\n<solution>{DETOUR}</solution>",
        [("assistant", WIN)],
        WIN.encode(),
        np.array(said(LOSS, WIN)),
        said(LOSS, WIN),
        said(WIN, "Thanks!") + asked(LOSS),
        said(WIN)[0],
        said([{"type": "text", "text": WIN}, {"type": "thinking", "text": LOSS}]),
        [{"role": "assistant", "content": WIN, "reasoning_content": LOSS}, *said(None)],
        [SimpleNamespace(role="assistant", content=[SimpleNamespace(type="text", text=WIN)])],
    ],
)
def test_an_answer_is_found_however_it_is_written(reply):
    assert tasks.grade(SIDE_DOOR, reply) == tasks.Grade(
        True, 1.0, False, "won", "Every mouse reached a rocket."
    )


@pytest.mark.parametrize(
    ("reply", "verdict", "reason"),
    [
        (f"{WIN} No, wait. {LOSS}", "lost", "A mouse fell into the hole at [3, 0]."),
        (said(WIN, LOSS), "lost", "hole"),
        ("<answer>none</answer>", "lost", "hole"),
        ("<answer>[]</answer>", "lost", "hole"),
        (f"<think>{WIN}", "unreadable", "cut off"),
        (f"<think><reasoning>a</reasoning>{WIN}", "unreadable", "cut off"),
        (f"{WIN}</think>I give up.", "unreadable", "no <answer>"),
        (f"<think>Final answer: {DETOUR}</think>", "unreadable", "no <answer>"),
        (f"<think><think></think>{WIN}</think>", "unreadable", "no <answer>"),
        (f"{WIN} \\boxed{{0,1,west}}", "lost", "hole"),
        (f"{WIN}<THINKING>or {LOSS} and then", "unreadable", "cut off"),
        (said(WIN, f"<think>{LOSS}"), "unreadable", "cut off"),
        (f"<|channel|>analysis<|message|>{WIN}", "unreadable", "cut off"),
        (f"<mm:think>{WIN}</mm:think>No.", "unreadable", "no <answer>"),
        (f"<|begin_of_thought|>{WIN}<|end_of_thought|>", "unreadable", "no <answer>"),
        (f"{WIN}[BEGIN FINAL RESPONSE]No.", "unreadable", "no <answer>"),
        (f"{LOSS}<|eot_id|>{WIN}", "lost", "hole"),
        (f"{LOSS}<\uff5cend\u2581of\u2581sentence\uff5c>{WIN}", "lost", "hole"),
        (f"{LOSS}<start_of_turn>user\n{WIN}", "lost", "hole"),
        (f"{LOSS}\nUser: Try {WIN}", "lost", "hole"),
        (f"{LOSS}[INST]{WIN}", "lost", "hole"),
        (f"{WIN} Wait, that is wrong.", "unreadable", "taken back"),
        (said(WIN, "I do not know."), "unreadable", "taken back"),
        (f"Final answer: {DETOUR}\nHmm, no.", "unreadable", "taken back"),
        (f"{LOSS} or {WIN}", "unreadable", "Two answers"),
        (f"<answer>\\boxed{{0,1,w}} or \\boxed{{{DETOUR}}}</answer>", "unreadable", "'or'"),
        ("<answer>~~1,0,south~~</answer>", "unreadable", "'~~'"),
        ("<answer>row 1, 0, south</answer>", "unreadable", "which number is which"),
        ("<answer>(row, col) = (1, 0), south</answer>", "lost", "hole"),
        ("<answer>\N{EM DASH}1,0,south</answer>", "illegal", "[-1, 0] is off"),
        ([{"type": "human", "content": WIN}], "unreadable", "no <answer>"),
        ([{"author": {"role": "tool"}, "content": WIN}], "unreadable", "no <answer>"),
        ({"choices": [{"text": WIN, "finish_reason": "length"}]}, "unreadable", "cut off"),
        ({"choices": [{"text": LOSS}, {"text": WIN}]}, "unreadable", "no <answer>"),
        (f"The answer is not {WIN}.", "unreadable", "only weighed"),
        (f"{WIN} is wrong.", "unreadable", "taken back"),
        (f"{WIN}, but the mouse falls.", "unreadable", "taken back"),
        (f"{WIN}\nThat fails.", "unreadable", "taken back"),
        (f"<tool_response>{WIN}</tool_response>", "unreadable", "no <answer>"),
        (f"{WIN} Here is my response: none", "unreadable", "no <answer>"),
        (f"{LOSS}<|im_start|>assistant\n{WIN}", "lost", "hole"),
        ([("user", WIN)], "unreadable", "no <answer>"),
        (asked(WIN), "unreadable", "no <answer>"),
        (DETOUR, "unreadable", "no <answer>"),
        (f"{WIN}<answer></answer>", "unreadable", "empty"),
        (f"{WIN}<answer>1,0,south\n2,", "unreadable", "Move 2 is not complete"),
        ("<answer>1,0,south or 2,0,south</answer>", "unreadable", "'or' is not part of a move"),
        ("<answer>no 1,0,south</answer>", "unreadable", "none"),
        ("<answer>1,0,south-east</answer>", "unreadable", "not complete"),
        ("<answer>1,0,0,south</answer>", "unreadable", "too many numbers"),
        ("<answer>1.5,0,south</answer>", "unreadable", "'1.5' is not a whole number"),
        ("<answer>1/0,south</answer>", "unreadable", "'/' is not part of a move"),
        ("<answer>1+0,south</answer>", "unreadable", "'+' is not part of a move"),
        ("```thinking\n<answer>1,0,south</answer>\n```", "unreadable", "There is no <answer>"),
        ("```reflection\n<answer>1,0,south</answer>\n```", "unreadable", "There is no <answer>"),
        ("```tool\n<answer>1,0,south</answer>\n```", "unreadable", "There is no <answer>"),
        ("```thinking\n<answer>1,0,south</answer>", "unreadable", "thinking was cut off"),
        ("```thinking\nhmm\n```\n```\n<answer>-1,0,south</answer>\n```", "illegal", "is off"),
        ("<answer>4,0,south</answer>", "illegal", "[4, 0] is off the 4x3 board"),
        ("<answer>-3,0,south</answer>", "illegal", "[-3, 0] is off"),
        ("<answer>1,\N{MINUS SIGN}3,south</answer>", "illegal", "[1, -3] is off"),
        pytest.param(f"<answer>1{'0' * 9999},0,south</answer>", "illegal", "off", id="huge"),
        ("<answer>1,2,south</answer>", "illegal", "that tile is a rocket"),
        ("<answer>1,0,south; 1,0,south</answer>", "illegal", "already has an arrow"),
        ("<answer>1,0,s; 0,1,s; 2,1,s; 3,1,s</answer>", "illegal", "the budget is 3 arrows"),
    ],
)
def test_the_verdict_tells_failures_apart(reply, verdict, reason):
    found = tasks.grade(SIDE_DOOR, reply)
    assert (found.won, found.reward, found.optimal, found.verdict) == (False, 0, False, verdict)
    assert reason in found.reason


def test_the_reported_replies_get_their_right_grades(shared_data):
    rows = rows_of(shared_data / "reports" / "replies.jsonl")
    assert len(rows) == 19
    assert [tasks.grade(row["level"], row["reply"]).won for row in rows] == [r["won"] for r in rows]


def test_a_reply_that_was_cut_off_while_thinking_earns_nothing():
    weighing, opened = f"Maybe {WIN} works, since", "<|im_start|>assistant\n<think>\n"
    assert not tasks.grade(SIDE_DOOR, weighing, prompt=opened).won
    assert tasks.grade(SIDE_DOOR, f"So.</think>{WIN}", prompt=opened).won
    assert not tasks.grade(SIDE_DOOR, weighing, stop_reason="max_tokens").won
    assert tasks.reward([weighing], [SIDE_DOOR], prompts=[opened]) == [0]
    tokens = [[5, 2], [5, 6, 2], [5, 6, 7]]
    assert tasks.reward([WIN, WIN, weighing], [SIDE_DOOR] * 3, completion_ids=tokens) == [1, 1, 0]


@pytest.mark.parametrize("track", ["rockets-base", "forest-tier1", "dungeon-fair"])
def test_no_part_of_a_prompt_holds_an_answer(track):
    puzzle = sample(track, 1)[0]
    for text in {tasks.prompt(puzzle), tasks.Conversation(puzzle).prompt}:
        assert text.count("<answer>") == count_answers(text) == 1
        start = text.index("<answer>")
        for echo in (text[start:end] for end in range(start, len(text) + 1)):
            talk = tasks.Conversation(puzzle).replay(echo)
            assert tasks.grade(puzzle, echo).verdict == talk.verdict == "unreadable"


def test_optimal_means_that_no_fewer_arrows_win():
    assert tasks.grade(SIDE_DOOR, "<answer>1,0,south</answer>").optimal is True
    for puzzle in sample("rockets-gaps", 10):
        assert tasks.grade(puzzle, reference(puzzle)).optimal is True


def test_a_level_may_be_given_as_its_document_or_json():
    for level in (rockets.write(SIDE_DOOR), rockets.dumps(SIDE_DOOR)):
        assert tasks.prompt(level) == tasks.prompt(SIDE_DOOR)
        assert tasks.grade(level, WIN).won
    with pytest.raises(TypeError, match="level must be a game's level"):
        tasks.grade(None, WIN)
    with pytest.raises(LevelError, match="not valid JSON"):
        tasks.grade(WIN, SIDE_DOOR)
    with pytest.raises(LevelError, match="nothing to ask"):
        tasks.prompt(forest.Position(["1?", "??"], 1))


class Hostile:
    def __getattr__(self, name):
        raise RuntimeError(name)


PIECES = st.sampled_from([
    "<answer>", "</answer>", "<think>", "</think>", "\\boxed{", "}", "Final answer:", "\n", ";",
    ",", "-", ".", "0", "1", "2", "90", "9" * 30, "\N{ARABIC-INDIC DIGIT THREE}", "²", "\ud800",
    " south ", " dig ", " flag ", " chord ", " walk ", " place ", " swap ", " start ", " remove ",
    " exit ", " enter ", " none ", " y ",
])  # fmt: skip
TEXTS = st.lists(PIECES, max_size=10).map(lambda pieces: "<answer>" + "".join(pieces))
ANYTHING = st.recursive(
    TEXTS | st.none() | st.floats() | st.binary() | st.builds(Hostile) | st.just("assistant"),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["role", "content", "type", "text"]), inner)
    ),
    max_leaves=5,
)


@given(TEXTS | ANYTHING)
def test_no_reply_raises(reply):
    levels = SIDE_DOOR, GLADE, sample("dungeon-fair", 1)[0].level
    for level in levels:
        found = tasks.grade(level, reply, partial=True)
        assert found.won == (found.verdict == "won") == (found.reward == 1)
        assert found.reason.encode()
        assert tasks.Conversation(level).step(reply).encode()


@pytest.mark.parametrize(
    "piece",
    [
        "<answer>",
        "<think>",
        "\\boxed{",
        '"answer": "',
        "<",
        "\nanswer:",
        "->",
        "{",
        "final answer ",
        "1,1,n;",
        "9",
        " ",
        "\n*",
    ],
)
def test_a_long_reply_is_graded_and_its_reason_is_short(piece):
    """A grader that took quadratic time would not finish."""
    for opening in ("", "<answer>"):
        found = tasks.grade(SIDE_DOOR, opening + piece * (100_000 // len(piece)))
        assert not found.won
        assert len(found.reason) < 200


@pytest.mark.parametrize(
    ("answer", "verdict", "reason"),
    [
        ("2,1", "won", "none is missing"),
        ("**Dig (2, 1).**", "won", "safe"),
        ('{"row": 1, "col": 2}', "won", "safe"),
        ("3,0", "lost", "is a guess"),
        ("0,2", "illegal", "not a hidden cell"),
        ("-2,1", "illegal", "off the 4x4 board"),
        ("2,1; 3,0", "lost", "[3, 0] is a guess"),
        ("flag 2,1", "unreadable", "'flag'"),
        ("2.1", "unreadable", "whole number"),
    ],
)
def test_a_position_takes_its_provably_safe_cells(answer, verdict, reason):
    found = tasks.grade(CORNER, f"<answer>{answer}</answer>", partial=True)
    assert (found.verdict, found.reward) == (verdict, verdict == "won")
    assert reason in found.reason


def in_a_room():
    """The forest opens at once, and the room takes a deduction."""
    return forest.Level(["D.E", "S.."], room=forest.Level(["....", "*...", "...*", "S..."]))


@pytest.mark.parametrize("track", ["forest-tier1", "forest-tier2", "forest-tier3", None])
def test_the_position_is_before_the_hardest_step_and_luck_does_not_count(track):
    for level in [puzzle.level for puzzle in sample(track, 4)] if track else [in_a_room()]:
        proof, state = forest.Solver().solve(level), forest.start(level)
        for step in proof.solution[: [step.tier for step in proof.solution].index(proof.tier)]:
            state, _ = forest.apply(state, step)
        position = tasks.question(level)
        assert list(position.view) == [row.replace("F", "?") for row in forest.view(state)["view"]]
        assert tasks.prompt(position) == tasks.prompt(level)
        safe, _ = forced_in_view(position.view, position.traps)
        hidden = position.find("?")
        for cells in (safe, *(safe ^ {cell} for cell in hidden)):
            assert tasks.grade(level, f"<answer>{sorted(map(tuple, cells))}").won == (cells == safe)


def test_partial_credit_is_for_the_mice_that_the_arrows_save():
    level = rockets.read_drawing("""
        arrows: 9
        +---+---+---+---+
        |M>   .   .   . |
        +   +   +   +---+
        | .  Mv   . |M^ |
        +   +   +   +---+
        | . | R | .   . |
        +---+---+---+---+
    """).level
    everything = tagged(level, rockets.legal_moves(rockets.start(level))[:-1])
    replies = ["<answer>1,0,south</answer>", "<answer>none</answer>", "<answer>", everything]
    assert [tasks.grade(level, one, partial=True).reward for one in replies] == [0.25, 0, 0, 0]
    assert tasks.partial_reward(replies, [level] * 4) == [0.25, 0, 0, 0]
    assert tasks.reward(replies, [level] * 4) == [0, 0, 0, 0]
