"""All that a release promises to keep, gathered through the public API alone.

With a release's `src` on PYTHONPATH, this writes the record that `test_released.py` reads:

    python -m tests.surface > tests/fixtures/released/COMMIT.json
"""

import hashlib
import inspect
import json
import re
import tempfile
from enum import Enum
from importlib import import_module

import gymnasium

from tests.support import run
from tests.web.clients import Player, client_for

GAMES = ("rockets", "forest", "dungeon")
PACKAGES = (
    "gridproof",
    *(f"gridproof.{name}" for name in (*GAMES, "forest.campaign", "learn", "web")),
)
COMMANDS = (
    *("", "merge", "solve", "replay", "hint", "show", "verify", "audit", "evaluate", "export"),
    *("play", *(f"{command} {game}" for command in ("generate", "pack") for game in GAMES)),
)
BOARDS = {
    "rockets": [{}, {"width": 12, "height": 9, "gaps": 2, "rules": "arcade"}],
    "forest": [{}, {"level": 3}, {"level": 25}, {"level": 64}, {"classic": True}],
    "dungeon": [{}, {"heroes": 3, "tiles": 14}, {"scenario": "first-steps"}],
}
LINKS = {
    "rockets": [
        {"mode": "campaign", "options": {"number": 1}},
        {"mode": "campaign", "options": {"number": 72}},
        {"mode": "endless", "seed": 7, "options": {"number": 4}},
        {"mode": "daily", "seed": 20261225},
    ],
    "forest": [
        {"seed": 7},
        {"seed": 10, "options": {"level": 12}},
        {"mode": "daily", "seed": 20261225},
    ],
    "dungeon": [{"seed": 11}, {"mode": "daily", "seed": 20261225}],
}


def fingerprint(data):
    return hashlib.sha256(data).hexdigest()[:16]


def arguments(function):
    """For each argument, its place if it can be given by place, and its default."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return {}
    found = {}
    for place, one in enumerate(parameters):
        if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            found["*" if one.kind is one.VAR_POSITIONAL else "**"] = {}
            continue
        is_plain = isinstance(one.default, int | float | str | None)
        found[one.name] = {
            **({} if one.kind is one.KEYWORD_ONLY else {"place": place}),
            **({"default": one.default} if is_plain else {}),
            **({} if one.default is one.empty else {"optional": True}),
        }
    return found


def shape(value):
    if inspect.isfunction(value) or inspect.ismethod(value):
        return {"arguments": arguments(value)}
    if not inspect.isclass(value):
        return {}
    ours = [kind for kind in value.__mro__ if kind.__module__.startswith("gridproof")]
    names = {name for kind in ours for name in (*vars(kind), *inspect.get_annotations(kind))}
    members = {name: getattr(value, name, None) for name in sorted(names) if name[0] != "_"}
    return {
        "arguments": {} if issubclass(value, Enum) else arguments(value),
        "members": {
            name: {} if inspect.isclass(one) else shape(one) for name, one in members.items()
        },
    }


def names():
    packages = {name: import_module(name) for name in PACKAGES}
    return {
        place: {name: shape(getattr(package, name)) for name in package.__all__}
        for place, package in packages.items()
    }


def flags():
    pages = {command: run(command, "--help").out for command in COMMANDS}
    return {
        command: {word: {} for word in re.findall(r"^  (--[a-z-]+|[a-z]+(?=:|  ))", page, re.M)}
        for command, page in pages.items()
    }


def routes():
    with tempfile.TemporaryDirectory() as folder:
        described = client_for(folder).get("/openapi.json").json()

    def keys(schema):
        """The keys that a body may hold, at any depth, and the words that they may be."""
        if "$ref" in schema:
            return keys(described["components"]["schemas"][schema["$ref"].split("/")[-1]])
        found = {name: keys(inner) for name, inner in schema.get("properties", {}).items()}
        words = [*schema.get("enum", ()), *([schema["const"]] if "const" in schema else ())]
        found |= {f"= {word}": {} for word in words}
        for choice in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
            for name, inner in keys(choice).items():
                found[name] = found.get(name, {}) | inner
        return found

    def body(part):
        return keys(part.get("content", {}).get("application/json", {}).get("schema", {}))

    return {
        f"{method} {path}": {
            "parameters": {one["name"]: {} for one in route.get("parameters", ())},
            "request": body(route.get("requestBody", {})),
            "answer": body(route["responses"]["200"]),
        }
        for path, methods in described["paths"].items()
        for method, route in methods.items()
    }


def boards():
    found = {}
    for name, choices in BOARDS.items():
        game = import_module(f"gridproof.{name}")
        for options in choices:
            builder = game.BoardBuilder(game.Settings(**options))
            levels = [game.write(builder.build(seed)) for seed in (0, 1, 4, 2**32 - 1)]
            found[f"{name} {options}"] = fingerprint(json.dumps(levels, sort_keys=True).encode())
    return found


def links():
    with tempfile.TemporaryDirectory() as folder:
        client = client_for(folder)
        return {
            f"{game} {start}": {
                key: fingerprint(json.dumps(value, sort_keys=True).encode())
                for key, value in Player(client, game, **start).view.items()
            }
            for game, starts in LINKS.items()
            for start in starts
        }


def observations():
    import_module("gridproof.learn")
    found = {}
    for name in GAMES:
        env = gymnasium.make(f"gridproof/{name.title()}-v0")
        for seed in (0, 1):
            seen, info = env.reset(seed=seed)
            found[f"{name} {seed}"] = {
                "spaces": f"{seen.shape} {seen.dtype} {env.action_space}",
                "observation": fingerprint(seen.tobytes()),
                "mask": fingerprint(info["action_mask"].tobytes()),
            }
    return found


PARTS = {part.__name__: part for part in (names, flags, routes, boards, links, observations)}

if __name__ == "__main__":
    print(json.dumps({name: part() for name, part in PARTS.items()}, separators=(",", ":")))
