"""Pictures as PNG. Text is set in a font from a package, so every machine draws it alike.

Only letters that it lacks come from the machine's own fonts.
"""

from gridproof.core.drawing.picture import Picture
from gridproof.core.extras import import_extra


def png(picture: Picture, zoom: int = 1) -> bytes:
    resvg, roboto = import_extra("resvg_py", "png"), import_extra("font_roboto", "png")
    return bytes(
        resvg.svg_to_bytes(
            picture.svg(font_family="Roboto"),
            zoom=zoom,
            sans_serif_family="Roboto",  # For the pictures within a picture.
            skip_system_fonts=picture.body.isascii(),
            font_files=[roboto.Roboto, roboto.RobotoBold],
        )
    )
