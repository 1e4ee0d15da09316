"""The application in this process, and a run as a program would play it."""

from fastapi.testclient import TestClient

from gridproof.games import all_games
from gridproof.web import create_app

PLAYABLES = {game.name: game.playable() for game in all_games() if game.playable}


def client_for(data_dir, **options):
    """The app's lifespan does not run, so no game warms up that the test does not play."""
    return TestClient(create_app(data_dir, **options), base_url="http://127.0.0.1")


def accepted(response):
    assert response.status_code == 200, response.text
    return response.json()


def refused(response, status):
    """The message of a refusal."""
    assert response.status_code == status, response.text
    return response.json()["error"]["message"]


class Player:
    """Opens a run through any httpx client, and keeps track of its revision."""

    def __init__(self, client, game, **start):
        self.client = client
        self.snapshot = accepted(client.post(f"/api/{game}/runs", json=start))
        self.id = self.snapshot["id"]
        self.path = f"/api/{game}/runs/{self.id}"
        self.page = f"/{game}?run={self.id}"

    @property
    def view(self):
        return self.snapshot["view"]

    def attempt(self, move):
        """The response, whatever it is."""
        body = {"revision": self.snapshot["revision"], "move": move}
        return self.client.post(f"{self.path}/moves", json=body)

    def move(self, move):
        self.snapshot = accepted(self.attempt(move))
        return self.snapshot["events"]

    def hint(self):
        body = {"revision": self.snapshot["revision"]}
        self.snapshot = accepted(self.client.post(f"{self.path}/hint", json=body))
        return self.snapshot["hint"]

    def end(self):
        """The response, whatever it is."""
        return self.client.post(f"{self.path}/end", json={"revision": self.snapshot["revision"]})

    def reload(self):
        self.snapshot = accepted(self.client.get(self.path))
        return self.view
