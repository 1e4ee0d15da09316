"""What `speed.py` times: every public function and command of each game, on two sizes of input.

Each case is a function that prepares its input and returns the call to time. Only public names are
used, so that the same cases run against another source tree.
"""

import contextlib
import inspect
import io
import json
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from itertools import count, islice
from pathlib import Path

import gridproof

Case = tuple[str, Callable[[], Callable[[], object]]]

FIRST_SEED, ROWS = 7_000_000, 4
INPUTS = {
    ("rockets", "small"): "size=6x5 walls=7 mice=2 rockets=1 cats=1 holes=1 arrows=3 min_arrows=1",
    ("rockets", "large"): "size=20x16 walls=90 mice=12 rockets=3 cats=3 holes=9 arrows=5 "
    "min_arrows=3",
    ("forest", "small"): "size=8x8 traps=11 builder=2",
    ("forest", "large"): "size=32x24 traps=140 builder=2",
    ("dungeon", "small"): "heroes=1 tiles=12 difficulty=easy fair=True",
    ("dungeon", "large"): "heroes=3 tiles=20 difficulty=easy fair=True",
}
COMMANDS = (
    "generate {game} {flags} --count {rows} --workers 1 --force --out made.parquet",
    "pack {game} {flags} --count 2 --workers 1 --force --out pack.jsonl",
    "merge {shard} --workers 1 --force --out merged.parquet",
    "verify {corpus} --workers 1",
    "audit {corpus} --workers 1 --force --out audit.html",
    "evaluate {corpus} --policy greedy --split all",
    "compare {report} {report}",
    "export {corpus} --to tiled --force --out maps",
    "tasks {corpus} --split all --force --out tasks.jsonl",
    *(f"{name} {{level}}" for name in ("solve", "replay", "hint", "show", "critique")),
)
GAMELESS = (
    "suite --force --out suite",
    "design rockets --count 1 --workers 1 --force --out d.json",
)
SHOKO = Path(__file__).parents[1] / "tests" / "fixtures" / "rockets"


def options_of(typed: str) -> dict[str, str]:
    pairs = (word.split("=") for word in typed.split())
    return {name: value == "True" or value for name, value in pairs}


def command(words: str) -> str:
    """Run a command in this process, so that start-up is left out, and give what it printed."""
    from gridproof.cli import main

    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(io.StringIO()) as errors:
        try:
            main(words.split())
        except SystemExit as leaving:
            if leaving.code not in (0, 1, None):
                raise RuntimeError(errors.getvalue().strip()) from None
    return printed.getvalue()


class Sample:
    """One game at one size: a small corpus, and values for its functions' parameters."""

    def __init__(self, game: str, size: str) -> None:
        self.name, self.game = game, import_module(f"gridproof.{game}")
        self.options = options_of(INPUTS[game, size])
        self.corpus, self._stem = f"{game}-{size}.parquet", f"{game}-{size}"
        self.generate(self.corpus)
        self.level, self.solution = next((p.level, p.solution) for p in gridproof.load(self.corpus))
        self.moves = self.arrows = self.solution
        self.move, self.state, self.seed = self.solution[0], self.game.start(self.level), 5
        self.document = self.game.write(self.level, self.solution)
        self.text = json.dumps(self.document)
        self.written = self.step = self.document["solution"][0]
        self.seen = self.state

    def generate(self, out: str) -> None:
        first = {"start_seed": FIRST_SEED, "workers": 1, "force": True}
        gridproof.generate(self.name, ROWS, out, **first, **self.options)

    def command(self, words: str) -> Callable[[], object]:
        flags = " ".join(f"--{k.replace('_', '-')} {v}" for k, v in self.options.items())
        names = {"flags": flags.replace("--fair True", "--fair"), "game": self.name, "rows": ROWS}
        names |= {"corpus": self.corpus, "level": f"{self._stem}.json", "shard": "shard.parquet"}
        names |= {"report": "report.json"}
        Path(names["level"]).write_text(self.text)
        if "{shard}" in words:
            command(COMMANDS[0].replace("made", "shard").format(**names) + " --shard 0/1")
        if "{report}" in words:
            report = command(f"evaluate {self.corpus} --policy expert --split all --json")
            Path("report.json").write_text(report)
        return partial(command, words.format(**names))

    def function(self, name: str) -> Callable[[], object]:
        function = getattr(self.game, name)
        if special := _ARGUMENTS.get(name):
            return partial(function, *special(self))
        parameters = inspect.signature(function).parameters.values()
        wanted = [p.name for p in parameters if p.default is p.empty or p.name == "arrows"]
        return partial(function, *(getattr(self, name) for name in wanted))

    def builder(self) -> Callable[[], object]:
        options = dict(self.options)
        if "size" in options:
            options["width"], options["height"] = options.pop("size").split("x")
        builder, seeds = self.game.BoardBuilder(self.game.Settings(**options)), count(FIRST_SEED)

        def build() -> None:
            with contextlib.suppress(gridproof.BuildError):
                builder.build(next(seeds))

        return build

    def solver(self, method: str) -> Callable[[], object]:
        solver = self.game.BFSSolver() if self.name == "rockets" else self.game.Solver()
        if method == "solve_many":
            return partial(solver.solve_many, [self.level] * 2, 1)
        return partial(getattr(solver, method), self.level)

    @property
    def position(self) -> object:
        return self.game.read_position(self.game.view(self.state))

    @property
    def events(self) -> tuple:
        return self.game.replay(self.level, self.solution).events

    @property
    def event(self) -> object:
        return self.events[0]

    @property
    def dungeon(self) -> object:
        return self.state.dungeon

    @property
    def hero(self) -> object:
        return self.state.hero

    @property
    def edge(self) -> object:
        return next(iter(self.dungeon.unexplored_edges))


def _mbf(level: object) -> bytes:
    head = [level.width, level.height, *len(level.traps).to_bytes(2)]
    return bytes([*head, *(number for cell in level.traps for number in cell)])


def _game_id(level: object) -> str:
    bits = "".join("01"[cell in level.traps] for cell in level.neighbours)
    digits = "".join(f"{int(bits[at : at + 4], 2):x}" for at in range(0, len(bits), 4))
    return f"{level.width}x{level.height}:{level.start.x},{level.start.y},u{digits}"


_ARGUMENTS: dict[str, Callable[[Sample], tuple]] = {
    "read_drawing": lambda s: (s.game.draw(s.level),),
    "read_shoko": lambda s: (next(SHOKO.rglob("*.Level")).read_text(),),
    "parse": lambda s: (str(s.level),),
    "parse_position": lambda s: (re.sub(r"[^\n]", "?", str(s.level)),),
    "read_position": lambda s: (s.game.view(s.state),),
    "read_mbf": lambda s: (_mbf(s.level), tuple(s.level.start)),
    "read_game_id": lambda s: (_game_id(s.level),),
    "write_hint": lambda s: (s.game.hint(s.state),),
    "save_run": lambda s: (s.game.campaign.start(1),),
    "load_run": lambda s: (s.game.save_run(s.game.campaign.start(1)),),
    "place_tile": lambda s: (s.edge, s.dungeon.tile_deck[0], s.dungeon),
    "play_through": lambda s: (s.level, s.game.greedy_move),
}
_TOP_LEVEL: dict[str, Callable[[Sample], object]] = {
    "generate": lambda s: s.generate("made.csv"),
    "stream": lambda s: list(islice(gridproof.stream(s.name, workers=1, **s.options), ROWS)),
    "load": lambda s: list(gridproof.load(s.corpus)),
    "save": lambda s: gridproof.save([s.level] * ROWS, "saved.jsonl", force=True),
    "identify": lambda s: gridproof.identify(s.level),
    "verify": lambda s: gridproof.verify(s.corpus, workers=1),
}
sample = cache(Sample)


def cases() -> Iterator[Case]:
    for game, size in INPUTS:
        module = import_module(f"gridproof.{game}")
        makers: dict[str, Callable[[Sample], Callable[[], object]]] = {}
        for name in module.__all__:
            if inspect.isfunction(getattr(module, name)) and name != "design":
                makers[f"{name}()"] = partial(Sample.function, name=name)
        makers["BoardBuilder.build()"] = Sample.builder
        for method in ("solve", "solve_many", *("solve_all", "hint") * (game == "rockets")):
            makers[f"Solver.{method}()"] = partial(Sample.solver, method=method)
        for name, call in _TOP_LEVEL.items():
            makers[f"gridproof.{name}()"] = partial(partial, call)
        for words in COMMANDS:
            if not (game == "dungeon" and words.startswith(("critique", "export"))):
                makers[f"gridproof {words.split()[0]}"] = partial(Sample.command, words=words)
        for name, make in makers.items():
            yield f"{game}, {size}: {name}", partial(_prepared, make, game, size)
    for words in GAMELESS:
        yield f"gridproof {words.split()[0]}", partial(partial, command, words)
    yield "gridproof.load_track()", lambda: lambda: list(gridproof.load_track("rockets-large"))


def _prepared(make: Callable, game: str, size: str) -> Callable[[], object]:
    return make(sample(game, size))
