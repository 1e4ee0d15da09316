import signal
import socket
import subprocess
import sys
import threading

import httpx
import psutil
import pytest

from gridproof.cli import main
from gridproof.web import server as serving
from tests.rockets.web.scenes import CORNER
from tests.web.clients import Player
from tests.web.servers import Server


def test_kill_9_in_the_middle_of_play_loses_no_acknowledged_move(tmp_path):
    with Server(tmp_path) as server, httpx.Client(base_url=server.url, timeout=120) as client:
        player = Player(client, "rockets", level=CORNER)
        killer = threading.Timer(0.02, server.process.kill)

        def play_until_killed():
            for count in range(10_000):
                player.move({"kind": "turn", "x": 1, "y": 1})
                if count == 12:
                    killer.start()

        with pytest.raises(httpx.TransportError):
            play_until_killed()
        acknowledged = player.snapshot["revision"]
        server.restart()
        player.reload()
    saved = player.snapshot["revision"]
    assert saved in (acknowledged, acknowledged + 1)
    turns = [[], *([[1, 1, way]] for way in ("north", "east", "south", "west"))]
    assert player.view["arrows"] == turns[saved % 5]


def test_the_server_listens_on_loopback_only_and_stops_on_ctrl_c(tmp_path):
    with Server(tmp_path) as server:
        assert "/api/rockets/runs" in httpx.get(f"{server.url}/openapi.json", timeout=120).text
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {one.laddr.ip for one in sockets if one.status == "LISTEN"} == {"127.0.0.1"}
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 130


def test_the_menu_does_not_wait_for_heavy_imports(tmp_path):
    program = (
        "import sys; from gridproof.web import create_app; create_app(sys.argv[1]);"
        "print(*{'numba', 'pyarrow'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path]).strip() == b""


def test_a_taken_port_is_an_error_only_if_it_was_asked_for(tmp_path, monkeypatch, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SystemExit, match="2"):
            main(["play", "--no-open", "--port", str(port), "--data-dir", str(tmp_path)])
        assert f"port {port} is in use" in capsys.readouterr().err
        monkeypatch.setattr(serving, "DEFAULT_PORT", port)
        with serving.listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] != port


@pytest.mark.parametrize(("content", "complaint"), [(None, "no such file"), ("", "no level")])
def test_a_bad_corpus_is_refused_before_serving(tmp_path, capsys, content, complaint):
    corpus = tmp_path / "levels.jsonl"
    if content is not None:
        corpus.write_text(content)
    with pytest.raises(SystemExit, match="2"):
        main(["play", "--port", "0", "--data-dir", str(tmp_path), "--corpus", str(corpus)])
    assert complaint in capsys.readouterr().err
