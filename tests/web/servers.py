"""A real `gridproof play` in a process of its own, on loopback."""

import signal
import subprocess
import sys
from urllib.parse import urlsplit


class Server:
    """Keeps its port and its data folder across restarts."""

    def __init__(self, folder, *arguments):
        self.data_dir = folder / "data"
        self.log = folder / "server.log"
        self.arguments = [str(argument) for argument in arguments]
        self.port = 0

    def start(self):
        """Returns once the socket listens. Requests wait there until the server takes them."""
        options = ["--no-open", "--port", str(self.port), "--data-dir", str(self.data_dir)]
        command = [sys.executable, "-m", "gridproof", "play", *options, *self.arguments]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                # Tests that run as a background job would pass on that Ctrl-C is ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        address = urlsplit(self.process.stdout.readline().strip())
        assert address.port, self.log.read_text()
        self.port = address.port
        self.url = f"http://{address.netloc}"

    def kill(self):
        """As `kill -9` does: the server gets no chance to tidy up."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()
