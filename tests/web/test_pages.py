"""Every game's pages have the same files, and join the shell in the same way."""

import pytest

from tests.web.clients import PLAYABLES

SCRIPTS = ("main", "lobby", "play", "board", "art", "help", "sounds", "words", "types")
STYLES = ("main", "lobby", "play", "board")
SHARED_FILES = ("cover.svg", *(f"{name}.js" for name in SCRIPTS), *(f"{n}.css" for n in STYLES))


@pytest.mark.parametrize("name", PLAYABLES)
def test_every_game_serves_the_same_files(client, name):
    missing = [file for file in SHARED_FILES if client.get(f"/static/{name}/{file}").is_error]
    assert missing == []
    page = client.get(f"/{name}").text
    assert f"/static/{name}/main.js" in page
    assert f"/static/{name}/main.css" in page


@pytest.mark.parametrize("name", PLAYABLES)
def test_every_game_joins_the_shell_alike(client, name):
    main, play = (client.get(f"/static/{name}/{file}.js").text for file in ("main", "play"))
    assert f'new GamePage("{name}", {{ help: HELP, lobby, PlayScreen' in " ".join(main.split())
    assert "export class PlayScreen" in play
    assert "constructor(run, page)" in play
