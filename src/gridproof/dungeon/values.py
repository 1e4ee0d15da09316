"""Words and numbers as people and other programs write them."""

import re
from numbers import Integral


def word(value: object) -> str:
    """Text in lower case without spaces around it. Anything else is no word."""
    return value.strip().lower() if isinstance(value, str) else ""


def whole(value: object) -> int | None:
    """The number in `3`, `3.0` or `"3"`. None for anything else."""
    if isinstance(value, str):
        return int(value) if re.fullmatch(r" *-?[0-9]{1,18} *", value) else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else None
