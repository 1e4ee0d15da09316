"""The audit page's parts. Charts are tables with a bar in each row, so they also read aloud."""

from collections.abc import Mapping, Sequence

from gridproof.core.drawing.picture import element, plain

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #22252b; background: #f4f2ec;
       max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0; overflow-wrap: anywhere }
h2 { font-size: 1rem; margin: 0 0 .6rem }
section { background: #fff; border-radius: 10px; padding: 1rem; margin-bottom: 1rem;
          break-inside: avoid; overflow-x: auto }
.panels { columns: 26rem; column-gap: 1rem; margin-bottom: 1rem }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .15rem .4rem; text-align: right; white-space: nowrap; font-weight: normal }
th[scope=row] { text-align: left }
thead th, figcaption, dt { color: #5c6270 }
.bar { width: 60% }
.bar svg { display: block; width: 100%; height: 14px; fill: #2f6f8f }
dl { display: flex; flex-wrap: wrap; gap: .5rem 1.4rem; margin: 0 }
dd { margin: 0 }
.boards { display: grid; grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr)); gap: 1rem }
figure { margin: 0; text-align: center }
figure > svg { width: 100%; height: 15rem }
"""


def page(title: str, *sections: str) -> str:
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("link", rel="icon", href="data:,"),
        element("title", plain(title)),
        element("style", _STYLE),
    )
    body = element("body", element("main", element("h1", plain(title)), *sections))
    return f"<!doctype html>\n{element('html', head, body, lang='en')}\n"


def panel(title: str, content: str) -> str:
    return element("section", element("h2", plain(title)), content)


def bars(title: str, counts: Mapping[str, int], total: int | None = None) -> str:
    whole = max(1, sum(counts.values()) if total is None else total)
    longest = max([1, *counts.values()])
    rows = []
    for name, count in counts.items():
        bar = element("rect", width=f"{count / longest:.2%}", height=14, rx=3)
        drawn = element("td", element("svg", bar, aria_hidden="true"), class_="bar")
        rows.append(
            _row(name, drawn, element("td", f"{count:,}"), element("td", f"{count / whole:.1%}"))
        )
    return panel(title, element("table", "", *rows))


def grid(title: str, columns: Sequence[str], rows: Mapping[str, Mapping[str, int]]) -> str:
    """Counts by row and column, shaded by their share of the row."""
    heads = (element("th", plain(name), scope="col") for name in columns)
    lines = [element("thead", element("tr", element("td", ""), *heads))]
    for name, counts in rows.items():
        whole = max(1, sum(counts.values()))
        shades = {
            column: f"rgb(47 111 143 / {0.5 * counts[column] / whole:.2f})" for column in columns
        }
        cells = (element("td", f"{counts[c]:,}", style=f"background: {shades[c]}") for c in columns)
        lines.append(_row(name, *cells))
    return panel(title, element("table", *lines))


def facts(title: str, values: Mapping[str, object]) -> str:
    """Names and values, less those that are switched off."""
    items = (
        element("div", element("dt", plain(name)), element("dd", plain(str(value))))
        for name, value in values.items()
        if value is not None and value is not False
    )
    return panel(title, element("dl", "", *items))


def _row(name: str, *cells: str) -> str:
    return element("tr", element("th", plain(name), scope="row"), *cells)
