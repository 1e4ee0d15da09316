"""The table that every benchmark prints, a row at a time as its figures come in."""


class Table:
    def __init__(self, first: str, *others: str, width: int = 52) -> None:
        self._widths = [width, *(max(len(heading), 11) for heading in others)]
        self.row(first, *others)

    def row(self, name: str, *cells: object) -> None:
        figures = (shown(cell).rjust(n) for cell, n in zip(cells, self._widths[1:], strict=False))
        print(name.ljust(self._widths[0]), *figures, sep="  ", flush=True)


def shown(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return "-" if value is None else str(value)
