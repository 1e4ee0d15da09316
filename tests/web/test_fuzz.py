"""The HTTP API, fuzzed from its own OpenAPI description against a real server on loopback.

GRIDPROOF_FUZZ_EXAMPLES raises the number of requests for each operation.
"""

import base64
import json
import os

import httpx
import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.rockets.web.scenes import CORNER, CORNER_DRAWING, HEAD_ON
from tests.web.clients import PLAYABLES, Player
from tests.web.servers import Server

EXAMPLES = int(os.environ.get("GRIDPROOF_FUZZ_EXAMPLES", "12"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
PATIENCE_SECONDS = 180

JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 40) | st.integers() | st.floats() | st.text()
    | st.sampled_from(["north", "west", "arcade", "\ud800"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=6,
)  # fmt: skip


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    (corpus := folder / "rows.jsonl").write_text(f"{json.dumps(CORNER)}\n{json.dumps(HEAD_ON)}\n")
    with (
        Server(folder, "--corpus", corpus) as server,
        httpx.Client(base_url=server.url, timeout=PATIENCE_SECONDS, trust_env=False) as client,
    ):
        yield client


@pytest.mark.parametrize("mode", GenerationMode, ids=lambda mode: mode.value)
@pytest.mark.parametrize("part", [*PLAYABLES, "menu", "corpus"])
def test_every_operation_answers_as_it_is_described(api, part, mode):
    schema = schemathesis.openapi.from_dict(api.get("/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    operations = [one for one in operations if one.path.startswith(f"/api/{part}")]
    assert operations
    for operation in operations:
        takes_input = operation.body or operation.path_parameters or operation.query
        if takes_input or mode == GenerationMode.POSITIVE:
            fuzz(api, operation, mode, part)


def fuzz(api, operation, mode, part):
    @settings(max_examples=EXAMPLES)
    @given(operation.as_strategy(generation_mode=mode))
    def send(case):
        # An invented id or revision would never get as far as the game.
        if "run_id" in operation.path and mode == GenerationMode.POSITIVE:
            player = Player(api, part, seed=1)
            case.path_parameters["run_id"] = player.id
            if isinstance(case.body, dict):
                case.body["revision"] = player.snapshot["revision"]
        case.call_and_validate(str(api.base_url), checks=CHECKS, timeout=PATIENCE_SECONDS)

    send()


def post(api, path, body):
    response = api.post(
        path, content=json.dumps(body), headers={"Content-Type": "application/json"}
    )
    assert response.status_code in (200, 422), response.text


@settings(max_examples=5 * EXAMPLES)
@given(st.dictionaries(st.sampled_from([*CORNER, "solution"]), JSON_VALUES, min_size=1, max_size=2))
def test_no_damage_to_a_level_breaks_the_server(api, damage):
    post(api, "/api/rockets/check", {"level": CORNER | damage})
    post(api, "/api/rockets/runs", {"level": CORNER | damage})


@settings(max_examples=5 * EXAMPLES)
@given(
    st.sampled_from([CORNER_DRAWING, json.dumps(CORNER), "seed,level\n1,{}\n"]),
    st.sampled_from(["level", "a.json", "a.jsonl", "a.csv", "a.mbf", "a.Level"]),
    st.sampled_from(list(PLAYABLES)),
    st.integers(0, 200),
    st.binary(max_size=6),
)
def test_no_damage_to_an_upload_breaks_the_server(api, text, name, game, place, damage):
    data = text.encode()[:place] + damage + text.encode()[place + 1 :]
    file = {"name": name, "data": base64.b64encode(data).decode()}
    post(api, f"/api/{game}/runs", {"file": file})
