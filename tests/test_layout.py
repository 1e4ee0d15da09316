"""Each game has one home. import-linter holds the layers; this holds what it cannot see."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

import gridproof
from gridproof.games import GAMES

PACKAGE = Path(gridproof.__file__).parent
SHARED = sorted(
    path.name
    for path in PACKAGE.iterdir()
    if path.is_dir() and path.name not in (*GAMES, "__pycache__")
)
GAME_WORDS = re.compile("|".join([*(name.rstrip("s") for name in GAMES), "mbf"]), re.IGNORECASE)


@pytest.mark.parametrize("folder", SHARED)
def test_shared_code_names_no_game(folder):
    files = [
        path for path in (PACKAGE / folder).rglob("*") if path.suffix in (".py", ".js", ".css")
    ]
    assert files
    assert [
        f"{path.relative_to(PACKAGE)}:{number}: {line.strip()}"
        for path in files
        for number, line in enumerate(path.read_text().splitlines(), start=1)
        if GAME_WORDS.search(line)
    ] == []


def test_no_module_imports_itself_by_any_route():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("gridproof", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    # A circle raises CycleError, which lists it.
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)
