"""These requests reach only the application in this process. Other names are just header text."""

import json
import re

import pytest

from gridproof.core.errors import SettingsError
from gridproof.web.app import STATIC
from gridproof.web.guards import MAX_BODY_BYTES
from tests.rockets.web.scenes import CORNER
from tests.web.clients import PLAYABLES, accepted, client_for, refused

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize("host", ["127.0.0.1:8642", "localhost", "LocalHost:1", "[::1]:8642"])
def test_loopback_names_are_answered(client, host):
    accepted(client.get("/api/menu", headers={"Host": host}))


@pytest.mark.parametrize(
    "host", ["rebound.example", "localhost.example", "localhost@x.example", "192.0.2.1", ""]
)
@pytest.mark.parametrize("path", ["/", "/api/menu", "/static/shell/dom.js"])
def test_any_other_host_is_refused(client, host, path):
    assert "does not answer" in refused(client.get(path, headers={"Host": host}), 403)


def test_a_server_on_every_address_answers_to_numbers_and_listed_names_only(tmp_path):
    client = client_for(tmp_path, hosts=["0.0.0.0", "Games.example"])
    hosts = ("192.0.2.1:80", "games.example", "rebound.example")
    statuses = [client.get("/", headers={"Host": host}).status_code for host in hosts]
    assert statuses == [200, 200, 403]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_cannot_call_the_api(client, headers):
    refused(client.post("/api/rockets/runs", json={"level": CORNER}, headers=headers), 403)
    refused(client.get("/api/menu", headers=headers), 403)


def test_our_pages_can_call_the_api_and_other_sites_can_link_to_them(client):
    accepted(client.get("/api/menu", headers={"Origin": "http://127.0.0.1"}))
    assert client.get("/rockets", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_may_fill_the_limit_but_not_pass_it(client, is_chunked):
    def post(size):
        body = json.dumps({"level": CORNER}).encode().ljust(size)
        content = iter([body[:100], body[100:]]) if is_chunked else body
        return client.post("/api/rockets/runs", content=content, headers=JSON)

    accepted(post(MAX_BODY_BYTES))
    assert "512 KiB" in refused(post(MAX_BODY_BYTES + 1), 413)


@pytest.mark.parametrize("path", ["/", "/api/menu", "/nowhere"])
def test_every_answer_forbids_inline_and_outside_script(client, path):
    policy = client.get(path).headers["content-security-policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert policy.endswith("frame-ancestors 'self'")
    assert "unsafe" not in policy


def test_only_a_real_origin_may_be_allowed_to_embed(tmp_path):
    page = client_for(tmp_path, embedders=["https://host.example/"]).get("/")
    assert page.headers["content-security-policy"].endswith("'self' https://host.example")
    with pytest.raises(SettingsError, match="not an origin"):
        client_for(tmp_path, embedders=["https://host.example; script-src *"])


def test_no_file_outside_the_static_folder_is_served(client):
    refused(client.get("/static/%2e%2e/app.py"), 404)


def test_no_page_names_an_outside_address():
    folders = [STATIC, *(playable.pages for playable in PLAYABLES.values())]
    texts = (path.read_text(encoding="utf-8") for one in folders for path in one.rglob("*.*"))
    addresses = {found for text in texts for found in re.findall(r"https?://[\w./]+", text)}
    assert {one for one in addresses if "example" not in one} == {"http://www.w3.org/2000/svg"}


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"\xff\xfe\xfd",
        b"[" * 100_000,
        b'{"level": ' + b'{"a": ' * 900 + b"1" + b"}" * 901,
        b'{"seed": ' + b"9" * 5000 + b"}",
        b'{"seed": NaN}',
        b'{"mode": "\\ud800"}',
        b'{"\\ud800": 1}',
        b'{"file": {"name": "\\ud800", "data": "e30="}}',
        b'{"file": {"name": "\\u0000", "data": "\xc3\xa9"}}',
    ],
    ids=range(11),
)
def test_a_malformed_body_gets_a_message(client, body):
    response = client.post("/api/rockets/runs", content=body, headers=JSON)
    assert response.status_code in (400, 422)
    assert 0 < len(response.json()["error"]["message"]) < 400
