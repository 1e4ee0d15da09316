"""Contact sheets: many levels on one page."""

import math
from itertools import accumulate
from typing import NamedTuple
from unicodedata import east_asian_width

from gridproof.core.drawing.picture import Picture, element, plain

_CARD, _MARGIN, _CAPTION, _HEADING, _MOST_ACROSS = 260, 20, 26, 36, 6
_INK = "#22252b"


class Card(NamedTuple):
    picture: Picture
    caption: str
    note: str


class Section(NamedTuple):
    heading: str
    cards: list[Card]


def sheet(title: str, sections: list[Section], heading: str = "") -> Picture:
    counts = [len(section.cards) for section in sections]
    wanted = max(counts) if len(sections) > 1 else math.ceil(math.sqrt(counts[0]))
    across = max(1, min(_MOST_ACROSS, wanted))
    pictures = [card.picture for section in sections for card in section.cards]
    tall = round(_CARD * max((min(1, one.height / one.width) for one in pictures), default=1))
    pitch_x, pitch_y = _CARD + _MARGIN, tall + _CAPTION + _MARGIN
    width, top, marks = across * pitch_x + _MARGIN, _MARGIN, []
    for size, (words, cards) in [(26, Section(heading, [])), *((18, one) for one in sections)]:
        if words:
            place = {"x": _MARGIN, "y": top + 22, "font_weight": "bold"}
            marks.append(_text(words, size, width - 2 * _MARGIN, **place))
            top += _HEADING
        for number, (picture, *lines) in enumerate(cards):
            x, y = _MARGIN + number % across * pitch_x, top + number // across * pitch_y
            marks.append(picture.svg(x=x, y=y, width=_CARD, height=tall))
            for line, (small, text) in enumerate(zip((12, 9), lines, strict=True), start=1):
                place = {"x": x + _CARD // 2, "y": y + tall + 15 * line, "text_anchor": "middle"}
                marks += [_text(text, small, pitch_x, **place)] * bool(text)
        top += math.ceil(len(cards) / across) * pitch_y
    paper = element("rect", width=width, height=top, fill="#fbfaf7")
    return Picture(width, top, paper + "".join(marks), title)


def _text(text: str, size: int, room: int, **place: object) -> str:
    """Text that would run into its neighbour is cut short."""
    ends = accumulate(size * (1 if east_asian_width(one) in "WF" else 0.5) for one in text)
    if (fitting := sum(end <= room for end in ends)) < len(text):
        text = text[: fitting - 1] + "…"
    return element("text", plain(text), **place, font_size=size, fill=_INK)
