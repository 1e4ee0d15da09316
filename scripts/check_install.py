"""Install Gridproof as a user would, away from the checkout, and use it.

    python scripts/check_install.py wheel   # a wheel built here
    python scripts/check_install.py git     # a git+file:// URL of the last commit

The installed folder is made read-only, and must also stay unchanged, which holds for root too.
"""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
GAMES = ("rockets", "forest", "dungeon")


def requirement(kind: str, scratch: Path) -> str:
    if kind == "git":
        return f"git+{ROOT.as_uri()}"
    build = [sys.executable, "-m", "build", "--wheel", "--outdir", str(scratch), str(ROOT)]
    subprocess.run(build, check=True, capture_output=True)
    return str(next(scratch.glob("*.whl")))


def listing(folder: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def check_corpora(gridproof: Path) -> None:
    for game in GAMES:
        corpus = f"{game}.parquet"
        subprocess.run([gridproof, "generate", game, "--count", "8", "--out", corpus], check=True)
        subprocess.run([gridproof, "verify", corpus], check=True)


def check_pages(gridproof: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [gridproof, "play", "--no-open", "--port", str(port), "--data-dir", "data"]
    with subprocess.Popen(command) as server:
        try:
            wait_for(port, server)
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for path in ("", *GAMES, "openapi.json"):
                with direct.open(f"http://127.0.0.1:{port}/{path}", timeout=30) as page:
                    print(f"/{path}: {page.status}, {len(page.read()):,} bytes")
        finally:
            server.kill()


def check_site(gridproof: Path) -> None:
    subprocess.run([gridproof, "publish", "rockets.parquet", "--out", "game.zip"], check=True)
    with zipfile.ZipFile("game.zip") as site:
        if b"MIT License" not in site.read("licences.txt")[:500]:
            sys.exit("the published game lacks Gridproof's own licence")


def wait_for(port: int, server: subprocess.Popen[bytes]) -> None:
    for _ in range(300):
        with socket.socket() as probe:
            if server.poll() is not None or probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)


def check_complete(package: Path) -> None:
    """Pages, art and the campaign are data, which a wheel can silently leave out."""
    source = ROOT / "src" / "gridproof"
    tracked = subprocess.check_output(["git", "ls-files"], cwd=source, text=True).splitlines()
    if missing := [name for name in tracked if not (package / name).exists()]:
        sys.exit(f"not installed: {', '.join(missing)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["wheel", "git"])
    kind = parser.parse_args().kind
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.chdir(scratch)
        venv.create("env", with_pip=True)
        install = ["env/bin/pip", "install", "-qq", "-c", str(ROOT / "constraints.txt")]
        subprocess.run([*install, requirement(kind, scratch)], check=True)
        package = next(scratch.glob("env/lib/*/site-packages/gridproof"))
        check_complete(package)
        subprocess.run(["chmod", "-R", "a-w", package], check=True)
        before = listing(package)
        check_corpora(scratch / "env/bin/gridproof")
        check_pages(scratch / "env/bin/gridproof")
        check_site(scratch / "env/bin/gridproof")
        if listing(package) != before:
            sys.exit("Gridproof wrote into the folder that it is installed in")
        os.chdir(ROOT)
    print(f"The {kind} install works.")


if __name__ == "__main__":
    main()
