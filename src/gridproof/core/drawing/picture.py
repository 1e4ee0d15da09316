"""Just enough SVG to draw levels, with every piece of text escaped."""

import re
from html import escape
from typing import Any, NamedTuple

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Picture(NamedTuple):
    """A drawing. It uses no ids, classes or style sheets, so that many can share a page."""

    width: float
    height: float
    body: str
    title: str

    def svg(self, **placement: object) -> str:
        """A whole SVG element. `x`, `y`, `width` and `height` place it inside another."""
        attributes = {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"0 0 {self.width:g} {self.height:g}",
            "width": self.width,
            "height": self.height,
            "role": "img",
            "font_family": "system-ui, sans-serif",
        }
        title = element("title", plain(self.title))
        return element("svg", title, self.body, **attributes | placement)


def drawn_by(function: str, *values: object) -> Any:
    """Call `module:function`, so that a value can draw itself.

    It goes by name, because drawings import what they draw.
    """
    from pkgutil import resolve_name

    return resolve_name(function)(*values)


def text_picture(drawing: str) -> Picture:
    """A drawing for the terminal as a picture, with a square for each character."""
    lines = drawing.splitlines()
    letters = (
        element("text", plain(letter), x=20 * x + 20, y=20 * y + 26, text_anchor="middle")
        for y, line in enumerate(lines)
        for x, letter in enumerate(line)
    )
    width, height = 20 * max(map(len, lines), default=0) + 20, 20 * len(lines) + 20
    paper = element("rect", width=width, height=height, fill="#fbfaf7")
    return Picture(width, height, paper + "".join(letters), drawing)


def element(tag: str, /, *children: str, **attributes: object) -> str:
    """Markup for one element. Children are markup; `stroke_width` stands for `stroke-width`."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{plain(_value(value))}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def plain(text: str) -> str:
    """Text as markup that shows just that text."""
    return escape(_NOT_XML.sub("\ufffd", text))


def _value(value: object) -> str:
    return f"{round(value, 3):g}" if isinstance(value, float) else str(value)
