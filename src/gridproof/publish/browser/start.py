"""Setting up a new worker's Python, which has the standard library and the wheels in one zip."""

import gc
import os
import sys
from collections.abc import Callable
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any
from zipimport import ZipImportError, zipimporter

HOME = Path(__file__).parents[3]


class _Extensions:
    """A compiled module cannot be loaded from a zip, so it is unpacked when it is imported."""

    def __init__(self) -> None:
        self._libraries = zipimporter(next(path for path in sys.path if path.endswith(".zip")))

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        try:
            code = self._libraries.get_data(name.replace(".", "/") + EXTENSION_SUFFIXES[0])
        except (OSError, ZipImportError):
            return None
        (path := HOME / f"{name}.so").write_bytes(code)
        return spec_from_file_location(name, path)


def start(report: Callable[[str], None]) -> Any:
    """The `Site` of the games and the campaign that were unpacked beside the package."""
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    sys.meta_path.append(_Extensions())
    gc.set_threshold(50_000)  # Nearly all that imports make stays alive.
    from gridproof.campaign.shelf import Watched
    from gridproof.games import GAMES
    from gridproof.publish.browser.worker import Site

    for absent in [game for game in GAMES if not (HOME / "gridproof" / game).is_dir()]:
        del GAMES[absent]
    opened = next(map(Watched, HOME.glob("campaign/*")), None)
    return Site(list(GAMES), opened, report)
