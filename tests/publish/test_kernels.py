"""The site's own Python and kernels, run by Node.js, give what the native ones give."""

import ast
import base64
import json
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest

from gridproof.publish.archives import unbundled
from gridproof.publish.downloads import from_npm
from gridproof.publish.tools import write_files
from tests.publish import seeded
from tests.rockets.web.scenes import CORNER_DRAWING
from tests.support import run

STATUSES = ("solved", "unsolvable", "gave_up")
PROGRAM = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "./runtime/pyodide.mjs";
const python = await loadPyodide({
  stdLibURL: "empty",
  env: { PYTHONPATH: "/site" },
  fsInit(disk) {
    disk.mkdir("/site");
    disk.mount(disk.filesystems.NODEFS, { root: "site" }, "/site");
  },
});
process.on("uncaughtException", (error) => process.exit(console.error(error.message) ?? 1));
console.log(python.runPython(readFileSync("program.py", "utf8")));
"""
IMPORT_EACH = """
import importlib, json
lacking = set()
for name in %r:
    try:
        importlib.import_module(name)
    except ModuleNotFoundError as error:
        lacking.add(error.name)
json.dumps(sorted(lacking))
"""


@pytest.fixture(scope="module")
def in_pyodide(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pyodide")
    write_files(from_npm("pyodide"), folder / "runtime")
    for bundle in site.glob("*/*.bin"):
        write_files(unbundled(bundle.read_bytes()), folder / "site")
    own = {"run.mjs": PROGRAM.encode(), "empty": b""}
    write_files(own | {"site/seeded.py": Path(seeded.__file__).read_bytes()}, folder)

    def evaluate(code):
        (folder / "program.py").write_text(code)
        done = subprocess.run(["node", "run.mjs"], cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-3000:]
        return json.loads(done.stdout)

    return evaluate


def uploads(folder):
    """A file for each library that reading needs: both kinds of Tiled map, and wide text."""
    (folder / "corner.txt").write_text(CORNER_DRAWING)
    (folder / "wide.txt").write_text(CORNER_DRAWING, encoding="utf-16")
    for kind in ("tiled", "tiled-json"):
        assert run("export", folder / "corner.txt", "--to", kind, "--out", folder / kind).code == 0
    paths = [folder / "wide.txt", *folder.glob("tiled*/*.tm[xj]")]
    assert len(paths) == 3
    found = [("rockets", path.name, path.read_bytes()) for path in paths]
    found.append(("rockets", "broken.xml", b"<Level><Name>cut short"))
    found += [("rockets", "deep.json", b"[" * 10**5), ("rockets", "deep.xml", b"<Level>" * 50_000)]
    return [(game, name, base64.b64encode(data).decode()) for game, name, data in found]


def test_boards_proofs_hints_and_counted_work_are_the_native_ones(in_pyodide, tmp_path):
    files = json.dumps(uploads(tmp_path))
    native = json.loads(seeded.everything(files))
    there = in_pyodide(f"import seeded; seeded.everything({files!r})")
    for part, results in native.items():
        assert len(results) >= 10
        for here, published in zip(results, there[part], strict=True):
            assert published == here
    assert all(any(f"'{status}'" in one for one in native["rockets"]) for status in STATUSES)
    assert sum("(200, " in one and ".t" in one[:24] for one in native["requests"]) == 3


def imported_by(module):
    """Also inside functions, where a missing module would show only to the player who needs it."""
    for node in ast.walk(ast.parse(Path(find_spec(module).origin).read_text())):
        if isinstance(node, ast.Import):
            yield from (one.name for one in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_the_trimmed_libraries_have_all_that_the_code_imports(site, in_pyodide):
    files = unbundled(next(site.glob("app-*/code.bin")).read_bytes())
    paths = (name.removesuffix(".pyc") for name in files if name.endswith(".pyc"))
    own = {path.removesuffix("/__init__").replace("/", ".") for path in paths}
    assert len(own) > 200
    others = {name for one in own - {"gridproof.core.kernels.jit"} for name in imported_by(one)}
    names = sorted(own | {name for name in others if not name.startswith("gridproof")})
    # These serve commands that write corpora, and no request.
    unwanted = ["loky", "multiprocessing", "pyarrow"]
    assert in_pyodide(IMPORT_EACH % names) == unwanted


def test_a_kernel_refuses_arguments_that_it_was_not_published_for(in_pyodide):
    code = """
import json, numpy as np
from gridproof.rockets.build.kernels.build import draw_numbers
try:
    draw_numbers(*[np.arange(9)] * 3, np.zeros(1, np.uint64), np.zeros((9, 9), np.int64))
except TypeError as error:
    told = str(error)
json.dumps(told)
"""
    assert "draw_numbers was not published for int32[1], int32[1]" in in_pyodide(code)
