"""Pictures as PNG. Their text is drawn as strokes, so no font of the machine is ever used."""

from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from gridproof.core.drawing.glyphs import GLYPHS
from gridproof.core.drawing.picture import Picture
from gridproof.core.errors import GridproofError, quoted
from gridproof.core.extras import import_extra

# In the units of a glyph's box.
_WIDTH, _HEIGHT, _ADVANCE, _EM = 4, 8, 6.4, 12
_PEN, _BOLD_PEN = 1.1, 1.6
_SMALL_CAPITAL = 0.75
_SHARE_BEFORE = {"start": 0, "middle": 0.5, "end": 1}


def png(picture: Picture, zoom: int = 1) -> bytes:
    resvg = import_extra("resvg_py", "png")
    root = fromstring(picture.svg(xmlns=None))
    for text in list(root.iter("text")):
        _stroke(text)
    root.set("xmlns", "http://www.w3.org/2000/svg")
    markup = tostring(root, encoding="unicode")
    return bytes(resvg.svg_to_bytes(markup, zoom=zoom, skip_system_fonts=True))


def _stroke(node: Element) -> None:
    """Turn a text element into a group of paths. Small letters become small capitals."""
    letters, style = node.text or "", dict(node.attrib)
    length = len(letters) * _ADVANCE
    left = (_ADVANCE - _WIDTH) / 2 - length * _SHARE_BEFORE[style.get("text-anchor", "start")]
    scale = float(style.get("font-size", 16)) / _EM
    node.clear()
    node.tag = "g"
    node.attrib = {
        "transform": f"translate({style.get('x', 0)} {style.get('y', 0)})scale({scale})",
        "fill": "none",
        "stroke": style.get("fill", "black"),
        "stroke-width": str(_BOLD_PEN if "font-weight" in style else _PEN),
        "stroke-linecap": "round",
        "stroke-linejoin": "round",
    }
    for place, letter in enumerate(letters):
        if letter.upper() not in GLYPHS:
            raise GridproofError(f"a PNG cannot show {quoted(letter)}; write an .svg instead")
        tall = _SMALL_CAPITAL if letter.islower() else 1
        where = f"translate({left + place * _ADVANCE} {-_HEIGHT * tall})scale(1 {tall})"
        SubElement(node, "path", d=GLYPHS[letter.upper()], transform=where)
