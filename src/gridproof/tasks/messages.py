"""What the model said, out of text, chat messages or a provider's whole response."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

# Where the libraries and the providers keep each thing. The first name that is there counts.
_ROLE = ("role", "from", "author", "speaker", "sender")
_CONTENT = ("content", "parts", "value", "text", "output_text")
_WRAPPER = ("messages", "message", "output", "response", "body", "result")
_SAMPLES = ("choices", "candidates", "outputs")
_STOP = ("finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason", "status")

_MODEL = {"assistant", "model", "ai", "gpt", "bot", "chatbot", "aimessage", "aimessagechunk"}
_UNSIGNED = {None, "message", "text", "output_text"}
"""The `type`s that name no speaker and hold no thinking, picture or call of a tool."""
_CUT_OFF = {"length", "max_tokens", "max_output_tokens", "model_length", "incomplete"}
_MAX_DEPTH = 8


class Said(NamedTuple):
    """One of the model's messages."""

    text: str
    is_cut_off: bool = False


def said_in(reply: object, stop_reason: object = None) -> list[Said]:
    """The model's messages, in order. Anything that is no reply gives nothing."""
    try:
        said = list(_said(reply, False, 0))
    except Exception:  # Looking into a stranger's object can raise anything.
        return []
    if said and _means_cut_off(stop_reason):
        said[-1] = said[-1]._replace(is_cut_off=True)
    return said


def samples_in(reply: Any) -> list[Any]:
    """A response that holds several samples, as one reply for each."""
    for _ in range(_MAX_DEPTH):
        if (samples := _first(reply, _SAMPLES)) is not None:
            return list(_items(samples))
        if not isinstance(inner := _first(reply, ("response", "body")), Mapping):
            break
        reply = inner
    return [reply]


def is_message(reply: object) -> bool:
    """Whether it has the shape of a message, even one that says nothing."""
    return any(_first(reply, names) is not None for names in (_ROLE, _STOP, _SAMPLES, _WRAPPER))


def _said(reply: object, is_cut_off: bool, depth: int) -> Iterator[Said]:
    for one in _items(reply) if depth < _MAX_DEPTH else ():
        if isinstance(one, str | bytes | bytearray):
            text = str.__str__(one) if isinstance(one, str) else one.decode(errors="replace")
            yield Said(text, is_cut_off)
        elif isinstance(one, tuple) and len(one) == 2:
            yield from _said({"role": one[0], "content": one[1]}, is_cut_off, depth + 1)
        elif _is_the_models(one):
            facts = one, _first(one, ("metadata", "response_metadata"))
            is_cut = is_cut_off or any(_means_cut_off(_first(each, _STOP)) for each in facts)
            if (samples := _first(one, _SAMPLES)) is not None:
                # Several samples are several tries, and no one of them is the last word.
                yield from _said(samples, is_cut, depth + 1) if len(samples) == 1 else ()
            elif (content := _first(one, _CONTENT)) is None or _is_settings(content):
                yield from _said(_first(one, _WRAPPER) or (), is_cut, depth + 1)
            else:
                parts = _said(content, is_cut, depth + 1)
                yield Said("".join(part.text for part in parts), is_cut)


def _is_the_models(message: object) -> bool:
    if message is None or _first(message, ("thought",)):
        return False
    role, kind = _first(message, _ROLE), _first(message, ("type",))
    role = _first(role, _ROLE) or role
    if role is None and kind in _UNSIGNED:
        return True
    is_thinking = _first(message, ("channel",)) in ("analysis", "commentary")
    return str(role or kind).lower() in _MODEL and not is_thinking


def _is_settings(content: object) -> bool:
    """OpenAI's Responses use `text` for the format that was asked for."""
    return _first(content, ("format",)) is not None and not isinstance(content, str)


def _means_cut_off(reason: object) -> bool:
    return reason is not None and str(reason).lower().rpartition(".")[2] in _CUT_OFF


def _items(value: Any) -> Sequence[Any]:
    """pandas gives a list as an array."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return value if isinstance(value, list | tuple) else [value]


def _first(value: object, names: Sequence[str]) -> Any:
    if value is None or isinstance(value, str):
        return None
    for name in names:
        found = value.get(name) if isinstance(value, Mapping) else getattr(value, name, None)
        if found is not None:
            return found
    return None
