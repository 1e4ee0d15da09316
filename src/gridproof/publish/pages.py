"""A site's scripts and styles, which are the server's own, and the one page that opens them."""

import html
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from gridproof.publish.tools import Files, files_in

HERE = Path(__file__).parent / "static"
_SHARED = Path(__file__).parents[1] / "web" / "static"
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self';"
    " connect-src 'self'; worker-src 'self'; manifest-src 'self';"
    " base-uri 'none'; form-action 'none'"
)
_IMPORT = re.compile(rb'^(?:import [^;]*|import )"(\.[^"]+)";', re.MULTILINE)
_LATE_IMPORT = re.compile(rb'await import\("(\.[^"]+)"\)')
_PAGE = """\
<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="{policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="description" content="{about}">
    <meta name="theme-color" content="{colour}">
    <title>{title}</title>
    <link rel="icon" href="{app}/icon-192.png">
    <link rel="apple-touch-icon" href="{app}/icon-192.png">
    <link rel="manifest" href="manifest.json">
    <link rel="stylesheet" href="{app}/shell/shell.css">
    <link rel="stylesheet" href="{app}/site/site.css">
    <script type="module" src="{app}/site/main.js"></script>
{preloads}  </head>
  <body>
    <noscript>This game needs JavaScript.</noscript>
    <p class="unopened">If nothing appears, reload this page. It must come from a web server, and
      not be opened as a file.</p>
  </body>
</html>
"""


def page_files(games: Mapping[str, Path], *, is_whole: bool) -> Files:
    """A script that loads late, such as an editor, is only in the whole app."""
    folders = {"shell": _SHARED / "shell", "site": HERE / "site", **games}
    folders |= {"menu": _SHARED / "menu"} if is_whole else {}
    files = {
        f"{name}/{path}": data
        for name, folder in folders.items()
        for path, data in files_in(folder).items()
    }
    firsts = ["site/worker.js", *(f"{name}/main.js" for name in folders if name != "shell")]
    scripts = scripts_from(firsts, files, late_too=is_whole)
    others = (name for name in files if not name.endswith((".js", ".html", "favicon.svg")))
    return {name: files[name] for name in (*scripts, *others)}


def scripts_from(firsts: list[str], files: Files, *, late_too: bool = False) -> list[str]:
    """These scripts, and all that they import."""
    found = list(firsts)
    for name in found:
        paths = _IMPORT.findall(files[name]) + _LATE_IMPORT.findall(files[name]) * late_too
        for path in paths:
            imported = posixpath.normpath(f"{posixpath.dirname(name)}/{path.decode()}")
            found += [imported] * (imported not in found)
    return found


def page(app: str, title: str, about: str, colour: str, scripts: list[str]) -> bytes:
    """Each of `scripts` is fetched at once, and not only when the one before it has arrived."""
    preloads = "".join(f'    <link rel="modulepreload" href="{app}/{one}">\n' for one in scripts)
    words = {"title": html.escape(title), "about": html.escape(about)}
    return _PAGE.format(policy=_POLICY, app=app, colour=colour, preloads=preloads, **words).encode()
