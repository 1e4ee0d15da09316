"""A whole site, as files.

    index.html, sw.js, manifest.json, licences.txt
    runtime-DIGEST/    Pyodide and the libraries, which seldom change
    app-DIGEST/        the pages, and one archive of our Python, the kernels and the levels

A folder's name changes with its content, so a page can never load a file of another version.
"""

import json
from concurrent.futures import ThreadPoolExecutor

from gridproof.campaign.shelf import Watched
from gridproof.contracts.game import Game
from gridproof.core.documents import Document
from gridproof.core.errors import GridproofError
from gridproof.core.processes import worker_count
from gridproof.core.version import __version__
from gridproof.games import all_games
from gridproof.publish import pages
from gridproof.publish.archives import bundled
from gridproof.publish.browser.worker import Site
from gridproof.publish.campaign import campaign_files, cover_name, own_levels
from gridproof.publish.code import PACKAGE, code_of
from gridproof.publish.downloads import from_npm
from gridproof.publish.icons import icon
from gridproof.publish.kernels import kernels_of
from gridproof.publish.licences import licences
from gridproof.publish.output import MARK
from gridproof.publish.runtime import runtime_files, wheels_for
from gridproof.publish.tools import Files, digest_of

FORMAT = "gridproof-site/1"
_OURS = {
    "title": "Gridproof",
    "about": "Grid games in which every level comes with proof that it can be won.",
    "background": "#272158",
    "accent": "#ffc94a",
    "id": "",
}
_ICON_PIXELS = (192, 512)
_UNDATED = {"daily_seed": 0, "daily_seconds": 24 * 3600}


def site_files(opened: Watched | None = None) -> Files:
    """All the games, or with `opened` one maker's game."""
    games = [opened.last.game] if opened else list(filter(_can_publish, all_games()))
    if not all(map(_can_publish, games)):
        raise GridproofError(f"{games[0].name} is no part of the package, and cannot be published")
    names, look = [game.name for game in games], _look_of(opened)
    wheels = wheels_for(imports_files=opened is None)
    from_npm("pyodide")  # Without npm, fail before any long work.
    with ThreadPoolExecutor(worker_count(None)) as threads:
        kernels = threads.map(kernels_of, names)
        runtime, code = runtime_files(wheels), code_of(names, has_editor=opened is None)
        for made in kernels:
            code |= made
    app = pages.page_files({one.name: one.playable().pages for one in games}, is_whole=not opened)
    app |= {
        f"icon-{size}.png": icon(look["id"], look["background"], look["accent"], size)
        for size in _ICON_PIXELS
    }
    if opened is None:
        code |= {path: data for game in games for path, data in own_levels(game).items()}
    else:
        folder = f"campaign/{opened.key.removeprefix('my-')}"
        code |= {f"{folder}/{name}": data for name, data in campaign_files(opened.last).items()}
        app |= {
            cover_name(opened.last): cover.read_bytes() for cover in [opened.last.cover] if cover
        }
    runtime_folder = f"runtime-{digest_of(runtime)}"
    app["code.bin"] = bundled(code)
    sizes = {name: len(runtime[name]) for name in ("pyodide.asm.wasm", "libraries.bin")}
    settings = _settings(names, opened) | {"title": look["title"], "id": look["id"]}
    settings |= {"runtime": runtime_folder, "bytes": sum(sizes.values()) + len(app["code.bin"])}
    settings["lock"] = json.loads(from_npm("pyodide")["pyodide-lock.json"])["info"]
    app["site/settings.js"] = f"export const settings = {json.dumps(settings)};\n".encode()
    folder = f"app-{digest_of(app)}"
    scripts = pages.scripts_from(["site/main.js", f"{names[0] if opened else 'menu'}/main.js"], app)
    files = {
        **{f"{runtime_folder}/{name}": data for name, data in runtime.items()},
        **{f"{folder}/{name}": data for name, data in app.items()},
        "index.html": pages.page(folder, look["title"], look["about"], look["background"], scripts),
        "manifest.json": json.dumps(_manifest(look, folder)).encode(),
        "licences.txt": licences(wheels).encode("utf-8-sig"),
    }
    version = {"name": digest_of(files), "app": folder, "files": sorted(files)}
    opening = f"const VERSION = {json.dumps(version)};\n".encode()
    mark = json.dumps({"format": FORMAT, "gridproof": __version__}).encode()
    return files | {"sw.js": opening + (pages.HERE / "sw.js").read_bytes(), MARK: mark}


def _can_publish(game: Game) -> bool:
    return bool(game.playable) and (PACKAGE / game.name).is_dir()


def _look_of(opened: Watched | None) -> dict[str, str]:
    if opened is None:
        return _OURS
    table = opened.last.table
    own = {"title": table.title, "about": table.about, "id": table.id or opened.key}
    return _OURS | own | table.colours.model_dump(exclude_none=True)


def _settings(games: list[str], opened: Watched | None) -> Document:
    """`site/settings.js` describes them."""
    site = Site(games, opened)
    table = [one for game in ("menu", *games) for one in site.requests_of(game)]
    first = {
        one.path: json.loads(site.answer(one.path)[1], object_hook=_undated)
        for one in table
        if one.body is None and "{" not in one.path
    }
    return {
        "games": games,
        "campaign": opened and opened.key,
        "cover": opened and cover_name(opened.last),
        "colours": opened.last.table.colours.model_dump(exclude_none=True) if opened else {},
        "lanes": {one.path: one.lane for one in table if one.lane != "moves"},
        "answers": first,
    }


def _undated(part: Document) -> Document:
    """A new player's first screen needs no date, and equal games then give equal sites."""
    return {key: _UNDATED.get(key, value) for key, value in part.items()}


def _manifest(look: dict[str, str], folder: str) -> Document:
    return {
        "name": look["title"],
        "description": look["about"],
        "start_url": "index.html",
        "display": "standalone",
        "background_color": look["background"],
        "theme_color": look["background"],
        "icons": [
            {"src": f"{folder}/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
            | {"purpose": "any maskable"}
            for size in _ICON_PIXELS
        ],
    }
