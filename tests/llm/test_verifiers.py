"""verifiers plays whole episodes against a scripted model, all on this machine's loopback."""

import asyncio
from itertools import islice

import pytest
import verifiers.v1 as vf
from aiohttp import ClientSession, web
from aiohttp.test_utils import TestServer as Server
from verifiers.v1.clients import ModelContext
from verifiers.v1.configs.client import EvalClientConfig
from verifiers.v1.runtimes import ProgramResult
from verifiers.v1.utils.loaders import load_environment, resolve_env_config

from gridproof_verifiers import GridproofHarness
from tests.tasks.support import reference, sample, tagged, whole_game


@pytest.fixture(autouse=True)
def chat_in_this_process(monkeypatch, tmp_path):
    """The library's own chat program would first install an environment for itself."""

    async def launch(self, context, trace, runtime, endpoint, secret, tools, data, **_):
        messages = [{"role": "user", "content": data.prompt}]
        if not isinstance(data.prompt, str):
            messages = [{"role": one.role, "content": one.content} for one in data.prompt]
        async with ClientSession(headers={"Authorization": f"Bearer {secret}"}) as session:
            request = {"model": context.model, "messages": messages}
            (await session.post(f"{endpoint}/chat/completions", json=request)).raise_for_status()
        return ProgramResult(0, "", "")

    monkeypatch.setattr(GridproofHarness, "setup", lambda *_: asyncio.sleep(0))
    monkeypatch.setattr(GridproofHarness, "launch", launch)
    monkeypatch.setenv("HOME", str(tmp_path))


def environment(**taskset):
    return load_environment(
        resolve_env_config({"taskset": {"id": "gridproof-verifiers"} | taskset})
    )


def play(script, stop="stop", **taskset):
    async def complete(request):
        text = script[len((await request.json())["messages"]) // 2]
        choice = {"index": 0, "message": {"role": "assistant", "content": text}}
        about = {"id": "1", "object": "chat.completion", "created": 0, "model": "script"}
        return web.json_response(about | {"choices": [choice | {"finish_reason": stop}]})

    async def episode():
        app, env = web.Application(), environment(**taskset)
        assert env.config.agent.runtime == vf.SubprocessConfig()
        app.router.add_post("/v1/chat/completions", complete)
        async with Server(app, host="127.0.0.1") as server, env.serving():
            client = EvalClientConfig(base_url=str(server.make_url("/v1")), api_key_var="NO_KEY")
            return await env.run_episode(next(iter(env.taskset)), ModelContext("script", client))

    found = asyncio.run(episode())
    assert found.ok, found
    return found.traces[0]


@pytest.mark.parametrize("track", ["rockets-base", "forest-tier2"])
def test_one_reply_gets_its_exact_reward(track):
    right = reference(sample(track, 1)[0])
    traces = (
        play([right], track=track),
        play(["No."], track=track),
        play([right], "length", track=track),
    )
    assert [trace.reward for trace in traces] == [1, 0, 0]


@pytest.mark.parametrize("track", ["rockets-base", "forest-tier1", "dungeon-fair"])
def test_many_turns_get_their_exact_reward(track):
    puzzle = sample(track, 1)[0]
    first, *rest = whole_game(puzzle)
    script = ["Hello.", tagged(puzzle, [first]), tagged(puzzle, rest)]
    trace = play(script, track=track, many_turns=True)
    assert (trace.reward, len(trace.assistant_messages)) == (1, 3)
    assert play(script, track=track, many_turns=True, turns=2).reward == 0


def test_the_default_levels_are_endless_and_the_model_has_no_tools():
    env = environment(game="forest")
    assert not env.taskset.bounded
    assert len({task.data.prompt for task in islice(env.taskset, 5)}) == 5
    assert [type(one) for one in env._harnesses.values()] == [GridproofHarness]
