"""Finding the answer in a reply, for any game.

No pattern here looks more than a few characters ahead, so time is linear in the reply's length.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

_MODEL_ROLES = (None, "assistant", "model", "ai", "gpt")
_TEXT_PARTS = (None, "text", "output_text")

_THINKING = re.compile(
    r"(?:<|\[(?=/?think\])) ?(/?) ?(think|thinking|thought|reasoning|scratchpad) ?[>\]]"
    r"|<\|(?:begin|(end))_of_thought\|>"
)
# What follows a tag that is only spoken of, as in "I put it in <answer> tags".
_MENTION = r"(?:[ .…]{0,5}</answer>)?[`'\"* ]{0,3}(?:tags?|blocks?|format|and)\b"
_OPENING = re.compile(rf"< ?answer ?>(?!{_MENTION})")
_CLOSING = re.compile(r"< ?[/\\]{1,2} ?answer ?>")
_FALLBACK = re.compile(
    r"(?P<box>\\boxed ?\{(?!\}))"
    r"|final[ _]answer[*_\" ]{0,6}(?::|is[* ]{0,3}:|is(?=[ *`$(\[\\]{1,8}-?\d))"
    r"|^[#* ]{0,8}final answer[* ]{0,4}$",
    re.MULTILINE,
)
_BRACES = re.compile("[{}]")


class Answer(NamedTuple):
    """The text of an answer, in lower case."""

    text: str
    is_closed: bool
    """If not, it runs to the end of the reply, and may be followed by anything."""


class UnreadableError(Exception):
    """Why a reply gives no moves."""


def texts_of(reply: object) -> list[str]:
    """What the model said in each of its messages. Anything that is no reply gives nothing."""
    try:
        return [text for message in _items(reply) if (text := _text_of(message)) is not None]
    except Exception:  # Looking into a stranger's object can raise anything.
        return []


def last_answer(texts: list[str]) -> Answer:
    """Raises UnreadableError."""
    was_cut_off = False
    for text in reversed(texts):
        said, is_thinking = _without_thinking(text.lower().replace("\r", "\n"))
        if answer := _tagged(said) or _untagged(said):
            return answer
        was_cut_off |= is_thinking
    if was_cut_off:
        raise UnreadableError("the thinking was cut off before any answer")
    raise UnreadableError("there is no <answer>...</answer>")


def _items(value: Any) -> Sequence[Any]:
    """pandas gives a list as an array."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return value if isinstance(value, list | tuple) else [value]


def _field(value: object, name: str) -> Any:
    return value.get(name) if isinstance(value, Mapping) else getattr(value, name, None)


def _text_of(message: object) -> str | None:
    if isinstance(message, bytes | bytearray):
        return bytes(message).decode(errors="replace")
    if isinstance(message, str):
        return str.__str__(message)
    role, content = _field(message, "role"), _field(message, "content")
    if (role.lower() if isinstance(role, str) else role) not in _MODEL_ROLES:
        return None
    if role is None and content is None:
        content = [message]
    return "".join(_texts_in(_items(content)))


def _texts_in(parts: Sequence[Any]) -> Iterator[str]:
    """Parts of other types hold thinking, pictures or calls of tools."""
    for part in parts:
        if isinstance(part, str):
            yield part
        elif _field(part, "type") in _TEXT_PARTS and isinstance(text := _field(part, "text"), str):
            yield text


def _without_thinking(text: str) -> tuple[str, bool]:
    """The rest of the text, and whether it ends in thinking that was never closed."""
    kept, start, inside = list[str](), 0, None
    for tag in _THINKING.finditer(text):
        name, is_closing = tag[2] or "thought", tag[1] or tag[3]
        if inside is None and not is_closing:
            kept.append(text[start : tag.start()])
            inside = name
        elif is_closing and inside in (None, name):
            if inside is None:  # The chat template opened it, so all before was thinking.
                kept.clear()
            start, inside = tag.end(), None
    return "\n".join(kept if inside else [*kept, text[start:]]), inside is not None


def _tagged(text: str) -> Answer | None:
    before = last = None
    for tag in _OPENING.finditer(text):
        before, last = last, tag
    if last is None:
        return None
    if closing := _CLOSING.search(text, last.end()):
        return Answer(text[last.end() : closing.start()], True)
    is_bare = not text[last.end() :].strip(" \n.*`")
    if is_bare and before and not _CLOSING.search(text, before.end()):  # Its slash was left out.
        return Answer(text[before.end() : last.start()], True)
    return Answer(text[last.end() :], False)


def _untagged(text: str) -> Answer | None:
    last = max(_FALLBACK.finditer(text), key=re.Match.start, default=None)
    if last is None:
        return None
    depth = 1
    for brace in _BRACES.finditer(text, last.end()) if last["box"] else ():
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return Answer(text[last.end() : brace.start()], True)
    return Answer(text[last.end() :], False)
