"""The numbers in a column of compact JSON, without making a Python object of any of them.

This is no parser. Callers first match the text against a pattern of the shape that they expect, and
check the numbers afterwards. On any other bytes it gives nonsense, but stays within its arrays.
"""

from gridproof.core.kernels.jit import Array, helper, kernel

TEXT, KEY, LIST, DEPTH, X, Y, LETTER, FIELDS = range(8)
"""An item: which text it is in, how many keys came before it, how many lists had opened at depth 2,
its depth in lists, its numbers (-1 if missing), and the first letter of its word (0 if missing)."""

_OPEN, _CLOSE, _COLON, _COMMA, _QUOTE, _ZERO = b'[]:,"0'
_LARGEST = 9999


@kernel
def scan(data: Array, offsets: Array, items: Array) -> int:
    """Give each `:7`, `[1,2]`, `[1,2,"word"` and `["word"` a column of `items`, and count them."""
    count = 0
    for text in range(len(offsets) - 1):
        key = lists = depth = 0
        end = offsets[text + 1]
        for at in range(offsets[text], end - 1):
            byte = data[at]
            if byte == _CLOSE:
                depth -= 1
            elif byte in (_OPEN, _COLON):
                key += byte == _COLON
                depth += byte == _OPEN
                lists += byte == _OPEN and depth == 2
                is_item = _is_digit(data[at + 1]) or (byte == _OPEN and data[at + 1] == _QUOTE)
                if is_item and count < items.shape[1]:
                    items[TEXT, count], items[KEY, count] = text, key
                    items[LIST, count], items[DEPTH, count] = lists, depth
                    _read_item(data, at + 1, end, items, count)
                    count += 1
    return count


@helper
def _read_item(data: Array, at: int, end: int, items: Array, count: int) -> None:
    for field in (X, Y):
        number, first = 0, at
        while at < end and _is_digit(data[at]):
            number = min(10 * number + data[at] - _ZERO, _LARGEST)
            at += 1
        items[field, count] = number if at > first else -1
        at += at < end and data[at] == _COMMA
    items[LETTER, count] = data[at + 1] if at + 1 < end and data[at] == _QUOTE else 0


@helper
def _is_digit(byte: int) -> bool:
    return _ZERO <= byte < _ZERO + 10
