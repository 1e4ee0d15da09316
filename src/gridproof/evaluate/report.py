"""An evaluation as one page that needs no other file: charts, and replays of some failures."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from gridproof.contracts.encoding import Encoding
from gridproof.contracts.game import Game
from gridproof.core.drawing import charts
from gridproof.core.drawing.picture import Picture, element, plain, text_picture
from gridproof.core.errors import counted
from gridproof.evaluate.rates import CONFIDENCE, Rate
from gridproof.evaluate.scores import Evaluation, Failure
from gridproof.evaluate.suite import SuiteEvaluation
from gridproof.games import game_named

_MOST_FRAMES = 8
_LEGEND = f"Bars show the share of levels solved, and lines its {CONFIDENCE:.0%} interval."
_STYLE = """
h2.track { font-size: 1.3rem; margin: 2rem 0 .1rem }
p { margin: .2rem 0 .8rem; color: #5c6270; overflow-wrap: anywhere }
a { color: #1d5470 }
dd { overflow-wrap: anywhere }
.bar { width: 45%; min-width: 5rem }
.bar svg { overflow: visible }
td[colspan] { text-align: left; white-space: normal; color: #5c6270 }
.boards { grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr)) }
.failures { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(30rem, 100%), 1fr));
            column-gap: 1rem }
input { width: 80% }
"""
_SCRIPT = """
for (const slider of document.querySelectorAll("input")) {
  const frames = [...slider.parentElement.querySelectorAll("figure")];
  slider.hidden = false;
  slider.oninput = () => frames.forEach((frame, n) => { frame.hidden = n != slider.value; });
}
"""


def html(found: Evaluation | SuiteEvaluation) -> str:
    if isinstance(found, Evaluation):
        title = f"{found.source['policy']} on {found.source['corpus']}"
        parts = [_rates("Solved", {found.source["split"]: found.overall}), *_details(found)]
    else:
        title, parts = found.heading, list(_tracks(found))
    style, script = element("style", _STYLE), element("script", _SCRIPT)
    return charts.page(title, style, element("p", _LEGEND), *parts, script)


def _tracks(found: SuiteEvaluation) -> Iterator[str]:
    lines = []
    for track in found.listed:
        if (one := found.tracks.get(track.name)) is None:
            reason = element("td", plain(f"not run: {found.not_run[track.name]}"), colspan=4)
            lines.append(_line(plain(track.name), reason))
        else:
            link = element("a", plain(track.name), href=f"#{track.name}")
            lines.append(_line(link, *_cells(one.overall)))
    yield charts.panel("Tracks", element("table", *lines))
    for track in found.listed:
        if (one := found.tracks.get(track.name)) is not None:
            base = f" In all else it is like {track.base}." if track.base else ""
            yield element("h2", plain(track.name), id=track.name, class_="track")
            yield element("p", plain(f"{track.about}.{base} Solved: {one.overall.rate:.1%}."))
            yield from _details(one)


def _details(found: Evaluation) -> Iterator[str]:
    breakdowns = {"length": found.length_groups(), "label": found.by_label} | found.by
    source, passes = found.source, {f"pass@{k}": rate for k, rate in found.pass_at_k.items()}
    panels = [
        _rates("With several tries", passes) if len(passes) > 1 else "",
        *(_rates(f"By {column}", rates) for column, rates in breakdowns.items() if rates),
        charts.bars("Endings", dict(found.verdicts) or found.endings),
        charts.facts(
            "What was played",
            {key: source[key] for key in ("side", "seed", "limit", "sha256")}
            | {key: source["versions"][key] for key in ("environment", "gridproof")},
        ),
    ]
    yield element("div", *panels, class_="panels")
    game = game_named(source["game"])
    encoding = source["side"] and game.encoding()(game, source["side"])
    replays = (_failure(game, encoding, failure) for failure in found.first_failures)
    yield element("div", "", *replays, class_="failures")


def _rates(title: str, rates: Mapping[str, Rate]) -> str:
    lines = (_line(plain(name), *_cells(rate)) for name, rate in rates.items())
    return charts.panel(title, element("table", *lines))


def _line(head: str, *cells: str) -> str:
    return element("tr", element("th", head, scope="row"), *cells)


def _cells(rate: Rate) -> list[str]:
    if not rate.rows:
        return [element("td", "no level takes a move to win", colspan=4)]
    low, share, high = (f"{value:.1%}" for value in rate.interval)
    ink = {"stroke": "#14181f", "stroke_width": 1.5}
    shapes = [
        element("rect", width="100%", height=14, rx=3, fill="#ecebe5"),
        element("rect", width=share, height=14, rx=3, fill="#6fb0cf"),
        element("line", x1=low, x2=high, y1=7, y2=7, **ink),
        *(element("line", x1=end, x2=end, y1=3, y2=11, **ink) for end in (low, high)),
    ]
    bar = element("td", element("svg", *shapes, aria_hidden="true"), class_="bar")
    texts = share, f"{low} to {high}", f"{round(rate.solved, 1):,} of {rate.rows:,}"
    return [bar, *(element("td", text) for text in texts)]


def _failure(game: Game, encoding: Encoding | None, failure: Failure) -> str:
    """The try, or what a model was asked, beside the stored solution."""
    puzzle, result, attempt = failure.puzzle, failure.result, failure.attempt
    if encoding is not None:
        boards, note = [_replay(encoding, failure)], attempt.problem
    else:
        question = game.words().question
        shown = game.rules.unspoiled(puzzle.level).picture
        boards = [_figure(question.picture(puzzle.level) if question else shown, "The task")]
        note = attempt.answer
    if puzzle.solution is not None:
        moves = counted(len(puzzle.solution), encoding.move_noun if encoding else "move")
        solved = game.rules.picture(puzzle.level, puzzle.solution)
        boards.append(_figure(solved, f"A solution, of {moves}"))
    title = f"Row {result.row}: {result.ending.replace('_', ' ')}"
    words = element("p", plain(note)) if note else ""
    return charts.panel(title, words + element("div", *boards, class_="boards"))


def _replay(encoding: Encoding, failure: Failure) -> str:
    """The try, with a slider over its steps."""
    states, figures = _states(encoding, failure), []
    last = len(states) - 1
    evenly = (last * n // (_MOST_FRAMES - 2) for n in range(_MOST_FRAMES - 1))
    for step in (steps := sorted({*evenly, max(last - 1, 0)})):
        picture = encoding.rules.scene(states[step]) or text_picture(encoding.draw(states[step]))
        caption = f"The try: step {step} of {last}"
        figures.append(_figure(picture, caption, hidden=None if step == last else ""))
    end, name = len(steps) - 1, "The step of the try"
    slider = element("input", type="range", max=end, value=end, hidden="", aria_label=name)
    return element("div", *figures, slider * bool(end), style="text-align: center")


def _states(encoding: Encoding, failure: Failure) -> list[Any]:
    """Each state of the try. An answer in moves, and not in actions, gives only the two ends."""
    attempt = failure.attempt
    states = [encoding.start(failure.puzzle.level)]
    for action in attempt.answer or ():
        if type(action) is not int or not encoding.mask(states[-1])[action]:
            break
        states.append(encoding.play(states[-1], action))
    return states if attempt.state in (None, states[-1]) else [*states, attempt.state]


def _figure(picture: Picture, caption: str, **attributes: object) -> str:
    return element("figure", picture.svg(), element("figcaption", plain(caption)), **attributes)
