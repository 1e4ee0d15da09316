"""The marks that people and programs use for cells, and what each may mean."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping

from gridproof.core.errors import SettingsError, quoted

BLANK = " "
GAP = ""
WORDS = {
    "hidden": "?", "zero": "0", "trap": "*", "flag": "F", "obstacle": "#", "exit": "E",
    "start": "S", "gap": GAP,
}  # fmt: skip
"""What `--marks` calls each of our own marks."""

_SQUARES = "⬜⬛🟦🟩🟫🟪🟨🟧🟥◻◼◽◾▫▪🔲🔳⏹■□▢█▓▒░"
MEANINGS = {
    mark: meanings
    for marks, meanings in (
        *((mark, mark) for mark in "012345678?*FE"),
        (".", "0?"),
        ("#", "#?*"),
        ("!", "F"),
        ("HUhu", "?"),
        ("M@9", "*"),
        ("Xx", "?*"),
        ("Bb", "*0"),
        ("-_Oo·" + BLANK, "0?"),
        (_SQUARES, "?0"),
    )
    for mark in marks
}
"""Each mark's meanings, as our own marks. Ours comes first where the mark is one of ours."""

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_CODES = {name: str(number) for number, name in enumerate(_NUMBERS)} | {
    "bomb": "*", "boom": "*", "collision": "*", "triangular_flag_on_post": "F", "flag": "F",
    "question": "?", "grey_question": "?", "white_large_square": "⬜", "black_large_square": "⬛",
    "blue_square": "🟦", "green_square": "🟩", "x": "X",
}  # fmt: skip
_CODE = re.compile(r":([a-z_]{1,40}):", re.IGNORECASE)
_PICTURES = {
    "*": "💣💥✹✱☀",
    "F": "🚩⚑⚐🏴⛳",
    "?": "❓❔",
    "X": "❌\N{MULTIPLICATION SIGN}",
    "|": "│┃║",
    "": "\ufe0e\ufe0f\u20e3\u200b",
}
_PLAIN = str.maketrans(
    {picture: mark for mark, pictures in _PICTURES.items() for picture in pictures}
    | {letter: letter.upper() for letter in "semgdf"}
)
_ALIASES = {"empty": "zero", "0": "zero", "mine": "trap"}
_PAIR = re.compile(r"\s*([^\s=]+|=)\s*=\s*(\w+)\s*(?:[,;\s]|$)")


def plain(text: str) -> str:
    """Text with one character for each emoji or `:code:`, and with our own marks in capitals."""
    text = _CODE.sub(lambda code: _CODES.get(code[1].lower(), code[0]), text)
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def read_marks(given: object) -> dict[str, str]:
    """Our own mark for each of the user's, from `x=hidden,space=zero` or a mapping."""
    if given is None:
        return {}
    if isinstance(given, Mapping):
        pairs = [(str(mark), str(word)) for mark, word in given.items()]
    else:
        text = str(given)[:1000]
        pairs = [(text, "")] if _PAIR.sub("", text) else _PAIR.findall(text)
    marks = {}
    for typed, word in pairs:
        mark = BLANK if typed.lower() in ("space", "blank") else plain(typed)
        meaning = WORDS.get(_ALIASES.get(word.lower(), word.lower()))
        if len(mark) != 1 or meaning is None:
            raise SettingsError(
                f"--marks takes pairs like 'x=hidden,space=zero', not {quoted(given)}; "
                f"a mark may mean {', '.join(WORDS)}"
            )
        marks[mark] = meaning
    return marks


def write_marks(marks: Mapping[str, str]) -> str:
    """The flag that gives these meanings."""
    words = {meaning: word for word, meaning in WORDS.items()}
    pairs = (f"{'space' if mark == BLANK else mark}={words[to]}" for mark, to in marks.items())
    return f"--marks '{','.join(pairs)}'"
