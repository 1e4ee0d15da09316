"""Finding the answer in what a model said, for any game.

Only its final word counts: the last answer that it gave in its own turn, outside its thinking, and
did not take back. No pattern here looks more than a few characters ahead, so time is linear in the
reply's length.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gridproof.tasks.messages import Said

# Model families spell a marker as <name>, <|name|>, <seed:name>, [NAME] and so on.
_MARKER = re.compile(
    r"(?:<\|channel\|?>(?:analysis|commentary|thought))"
    r"|[<\N{WHITE LEFT-POINTING TRIANGLE}][^<>\n\N{WHITE RIGHT-POINTING TRIANGLE}]{1,56}"
    r"[>\N{WHITE RIGHT-POINTING TRIANGLE}](?:\s?(?:user|human|system|tool)\b)?"
    r"|\[(?:/?think|/?inst|begin final response|\|endofturn\|)\]|\[e~\["
)
_THINKING = {"think", "thinking", "thought", "thoughts", "reasoning", "scratchpad", "analysis"}
_THINKING |= {"reflection", "tool"}
_BARE_MARKER = re.compile(
    r"\n(?:#{0,3} ?(?:user|human)(?::|\n))|assistantfinal|here is my response:|done thinking\."
    rf"|```(?:(?:{'|'.join(sorted(_THINKING))})\b|(?![a-z]))"
)
"""Markers that are plain words, or that become so once a server drops the special tokens."""
_FENCE = "```"
_OPENS_THINKING = {"channel commentary", "inner prefix"}
_CLOSES_THINKING = {"channel", "inner suffix", "begin final response", "assistantfinal"}
_CLOSES_THINKING |= {"here is my response", "done thinking"}
_ENDS_TURN = {
    *("im end", "eot id", "eom id", "eot", "eos", "/ s", "end", "return", "call", "endoftext"),
    *("end of text", "end of turn", "end of turn token", "end of sentence", "seed eos", "turn"),
    *("inst", "im user", "user token", "endofturn", "endofmessage", "observation", "e"),
}
_BEGINS_TURN = {"im start", "start of turn", "start header id"}
_OTHER_ROLES = {"user", "human", "system", "tool"}

# What follows a tag that is only spoken of, as in "I put it in <answer> tags".
_MENTION = r"(?:[ .…]{0,5}</answer>)?[`'\"* ]{0,3}(?:tags?|blocks?|format|and)\b"
_OPENING = re.compile(
    rf"(?P<tag>< ?(?:(?:final[ _])?answer|solution) ?>(?!{_MENTION})|<\|begin_of_box\|>)"
    r"|(?P<box>\\boxed ?\{(?!\}))"
    r"|(?P<key>\"(?:final[ _])?answer\" ?: ?\")"
    r"|final[ _]answer[*_\" ]{0,6}(?::|is[* ]{0,3}:|is(?=[ *`$(\[\\]{1,8}-?\d))"
    r"|\b(?:the|my|correct|real) answer is(?:[* ]{0,3}:|(?=[ *`$(\[\\]{1,8}-?\d))"
    r"|(?:^[#* ]{0,8}|[.!] |\")answer[*\" ]{0,4}:"
    r"|^[#* ]{0,8}(?:final )?answer[* ]{0,4}$",
    re.MULTILINE,
)
_CLOSINGS = {
    "tag": re.compile(
        r"< ?[/\\]{1,2} ?(?:(?:final[ _])?answer|solution) ?>|<\|end_of_box\|>|< ?answer ?>"
    ),
    "key": re.compile(r'(?<!\\)"'),
}
_BRACES = re.compile("[{}]")
_HEDGE = re.compile(r"\W{0,12}?(?:[,;/]|\b(?:or|and)(?: maybe| perhaps| else)?\b)\W{0,12}")
"""All that stands between two answers, where both are offered."""
_WEIGHING = re.compile(
    r"\b(?:not|maybe|perhaps|tried|suppose|if(?: i \w+)?|(?:what|how) about|for example|such as)"
    r"[ *`$,]{0,6}\Z"
)
_TAKING_BACK = re.compile(
    r"\b(?:wait[,.!:\N{EM DASH}]|hmm|oops|never mind|scratch that|on second thought|correction\b"
    r"|alternatively|or (?:maybe|perhaps|rather)|actually,|i was wrong|my mistake|i give up"
    r"|i (?:do not|don.t) know|i(?: am|.m) not sure|i (?:cannot|can.t|could not|couldn.t) solve"
    r"|let me (?:re|try|check|think|verify|double)|(?:ignore|disregard) (?:that|this|it|the above)"
    r"|(?:that|this|it|answer)(?: is|.s| was| seems) (?:wrong|incorrect|not (?:right|correct))"
    r"|there is no solution)"
    r"|(?:\A\W{0,12}|[.,!?:\n] ?|\bbut )(?:(?:that|this|it) |\A\W{0,12})"
    r"(?:fails|loses|(?:does|will|would) not work|(?:doesn|won|wouldn).t work)"
    r"|\A\W{0,12}(?:or\b|but\b|no[,.!]|(?:is|was) (?:wrong|incorrect))"
)


class Answer(NamedTuple):
    """The text of an answer, in lower case."""

    text: str
    is_closed: bool
    """If not, it runs to the end of the reply, and may be followed by anything."""


class UnreadableError(Exception):
    """Why a reply gives no moves."""


class _Span(NamedTuple):
    marker: int
    start: int
    stop: int | None
    after: int


def final_answer(said: Sequence[Said], prompt: object = None) -> Answer:
    """`prompt` is the text that the model went on from, if it is known. Raises UnreadableError."""
    if said and said[-1].is_cut_off:
        raise UnreadableError("the reply was cut off")
    is_thinking = isinstance(prompt, str) and _opens_thinking(prompt)
    turns = [_spoken(one.text, is_thinking) for one in said]
    if turns and turns[-1] is None:
        raise UnreadableError("the thinking was cut off before a final answer")
    text = "\n".join(filter(None, turns))
    before = last = None
    for span in _spans(text):
        before, last = last, span
    if last is None:
        raise UnreadableError("there is no <answer>...</answer>")
    answer = text[last.start : last.stop]
    if _WEIGHING.search(text[max(0, last.marker - 40) : last.marker]):
        raise UnreadableError("the answer is only weighed, and no other is given")
    if _TAKING_BACK.search(text[last.after :]):
        raise UnreadableError("the answer was taken back, and no other was given")
    is_beside = before and before.stop and _HEDGE.fullmatch(text, before.after, last.marker)
    if before and is_beside and text[before.start : before.stop] != answer:
        raise UnreadableError("two answers are offered")
    return Answer(answer, last.stop is not None)


def count_answers(text: str) -> int:
    return sum(1 for _ in _spans(text.lower()))


def _opens_thinking(prompt: str) -> bool:
    end = prompt[-40:].rstrip().lower()
    last = max(_MARKER.finditer(end), key=re.Match.start, default=None)
    return last is not None and last.end() == len(end) and _meaning(last[0])[0] == "opens"


def _spoken(text: str, is_thinking: bool) -> str | None:
    """The model's own turn, less its thinking. None if it ends in thinking."""
    text = text.lower().replace("\r", "\n")
    markers = sorted([*_MARKER.finditer(text), *_BARE_MARKER.finditer(text)], key=re.Match.start)
    is_thinking |= text.startswith("analysis") and text[8:9].isalpha()
    kept, start, inside = list[str](), 0, "" if is_thinking else None
    for marker in markers:
        meaning, name = _meaning(marker[0])
        if marker[0] == _FENCE != inside:  # It belongs to a block of code.
            continue
        if meaning == "ends" and marker[0] == "<|end|>" and inside in ("analysis", "commentary"):
            meaning = "closes"
        if meaning == "begins" and text[max(0, marker.start() - 99) : marker.start()].strip():
            meaning = "ends"
        if meaning == "ends" and (inside is None or not marker[0].startswith("\n")):
            text = text[: marker.start()]
            break
        if meaning == "opens" and inside is None:
            kept.append(text[start : marker.start()])
            inside = name
        elif meaning == "closes" and (not name or inside in (None, "", name)):
            if inside is None:  # The chat template opened it, so all before was thinking.
                kept.clear()
            start, inside = marker.end(), None
    return "\n".join([*kept, text[start:]]) if inside is None else None


@lru_cache(maxsize=1024)
def _meaning(marker: str) -> tuple[str, str]:
    """Whether it `opens` or `closes` thinking, and by what word, or `begins` or `ends` a turn."""
    if marker.startswith(_FENCE):
        return "closes" if marker == _FENCE else "opens", _FENCE
    words = re.findall("[a-z]+|/", marker)
    name = " ".join(words)
    if name in _CLOSES_THINKING and marker != "<|channel|>":
        return "closes", ""
    if name in _OPENS_THINKING:
        return "opens", words[-1]
    if (
        words[-1:] != ["tool"]
        and (len(words) <= 3 or "think" in words[:2])
        and (found := _THINKING.intersection(words))
    ):
        return "closes" if {"/", "end", "stop"} & set(words) else "opens", min(found)
    if name in _BEGINS_TURN:
        return "begins", ""
    is_anothers = bool(words) and words[-1] in _OTHER_ROLES and not {"/", "answer"} & set(words)
    return "ends" if name in _ENDS_TURN or is_anothers else "", ""


def _spans(text: str) -> Iterator[_Span]:
    """Each answer in order. A marker inside a closed answer is part of that answer."""
    at, unclosed = 0, set[str]()
    while opening := _OPENING.search(text, at):
        kind, at = opening.lastgroup or "", opening.end()
        closing = _closing(text, kind, at) if kind and kind not in unclosed else None
        if closing is None:
            unclosed.add(kind)
            yield _Span(opening.start(), at, None, at)
        elif closing[0].strip("< ").startswith("answer") and text[
            closing.end() : closing.end() + 99
        ].strip(" \n.*`"):
            at = closing.start()  # This one opens another, and has not just lost its slash.
        else:
            yield _Span(opening.start(), at, closing.start(), at := closing.end())


def _closing(text: str, kind: str, at: int) -> re.Match[str] | None:
    if kind != "box":
        return _CLOSINGS[kind].search(text, at)
    depth = 1
    for brace in _BRACES.finditer(text, at):
        if (depth := depth + (1 if brace[0] == "{" else -1)) == 0:
            return brace
    return None
