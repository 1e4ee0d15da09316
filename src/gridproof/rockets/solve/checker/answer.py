"""What a search says about a level. It stands apart so that it loads without Numba."""

from typing import Literal, NamedTuple


class Answer(NamedTuple):
    """`unsolvable` is a proof that nothing allowed wins. `unsettled` proves nothing."""

    status: Literal["solved", "unsolvable", "unsettled"]
    length: int | None = None
    solutions: int = 0
    """How many shortest solutions there are, up to the number that was asked for."""
