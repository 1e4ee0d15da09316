"""Published sites behind a plain file server, for the tests that are written for any host."""

import base64
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import httpx
from filelock import FileLock

from gridproof.games import GAMES
from gridproof.publish.browser.worker import Site
from tests.support import run

SUBFOLDER = "/some%20where/site/"
BLANK = "/blank"
_SAVES = """async ([module, stamp, text]) => {
  const { saves } = await import(module);
  const file = text && Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  await saves.refresh();
  if (file && !(await saves.commit(stamp, file))) return null;
  return [saves.stamp, btoa(Array.from(saves.file, (byte) => String.fromCharCode(byte)).join(""))];
}"""


def publish(*arguments):
    result = run("publish", *arguments)
    assert result.code == 0, result.err


def whole_site(tmp_path_factory):
    """All the games, published once for all the processes of a test run."""
    folder = tmp_path_factory.getbasetemp()
    folder = (folder.parent if folder.name.startswith("popen-") else folder) / "whole-site"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            publish("--out", folder)
    return folder


class FileServer:
    """Serves `folders` by their paths, with no headers of its own, as itch.io does.

    A test's own visit to a server's address, such as /rockets?seed=1, is led to the site's.
    """

    def __init__(self, folder):
        self.folders, self.asked = {SUBFOLDER: folder}, []
        self.is_down = False

    @property
    def folder(self):
        return self.folders[SUBFOLDER]

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.files = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        files, (_, host, path, query, _) = self.server.files, urlsplit(self.path)
        files.asked.append(path)
        root = next((root for root in files.folders if path.startswith(root)), None)
        is_the_sites_own = SUBFOLDER in self.headers.get("Referer", "")
        if files.is_down or host:  # Only a browser that takes this for its proxy names a host.
            self.send_error(503)
        elif root:
            self.directory, self.path = str(files.folders[root]), path.removeprefix(root[:-1])
            super().do_GET()
        elif path == BLANK:
            self._answer(200, b'<!doctype html><link rel="icon" href="data:,"><body>')
        elif path[1:] in ("", *GAMES) and not is_the_sites_own:
            parts = [f"game={path[1:]}"] * (path != "/") + [query] * bool(query)
            self._answer(302, Location=f"{SUBFOLDER}index.html{'?' * bool(parts)}{'&'.join(parts)}")
        else:
            self.send_error(404)

    def _answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Type": "text/html"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class SideDoor(httpx.BaseTransport):
    """Answers with the native kernels, from and to a browser's saves, as another tab would."""

    def __init__(self, server):
        (app,) = server.folder.glob("app-*")
        self._module = f"{server.url}{SUBFOLDER}{app.name}/site/saves.js"
        self._site, self._evaluate, self._file = Site(list(GAMES), None), None, b""

    def enter(self, evaluate):
        """From now on use the saves of this browser, in place of any that it has."""
        self._evaluate = evaluate
        stamp, _ = self.sync()
        self.sync(stamp, self._file or self._site.saves.store.file())

    def handle_request(self, request):
        while True:
            stamp, file = self.sync()
            assert self._site.open(file)
            body = request.read().decode() or None
            status, text, changed = self._site.answer(request.url.path, body)
            if changed is None or self.sync(stamp, changed):
                return httpx.Response(status, text=text)

    def sync(self, stamp="", file=b""):
        """The stamp and the saves, after storing any `file`. None if the stamp was stale."""
        if self._evaluate is None:
            self._file = file or self._file
            return "", self._file
        found = self._evaluate(_SAVES, [self._module, stamp, base64.b64encode(file).decode()])
        return found and (found[0], base64.b64decode(found[1]))
