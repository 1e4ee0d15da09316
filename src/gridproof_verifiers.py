"""The taskset `gridproof-verifiers`. verifiers finds a taskset only as a top-level module."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from itertools import count
from typing import Any

import verifiers.v1 as vf
from verifiers.v1.harnesses.null import NullHarness

import gridproof
from gridproof import tasks
from gridproof.core.documents import dump_json
from gridproof.games import game_named
from gridproof.tasks.fresh import fresh_puzzle
from gridproof.tasks.subjects import find

__all__ = ["GridproofEnv", "GridproofHarness", "GridproofTaskset"]


class GridproofConfig(vf.TasksetConfig):  # type: ignore[misc]
    game: str = "rockets"
    track: str | None = None
    """A track of the suite, in place of endless levels of the train split."""
    difficulty: int = 0
    seed: int = 0
    many_turns: bool = False
    turns: int | None = None
    partial: bool = False


class GridproofData(vf.TaskData):  # type: ignore[misc]
    level: str
    many_turns: bool
    turns: int | None
    partial: bool


class GridproofTask(vf.Task[GridproofData, vf.State, vf.TaskConfig]):  # type: ignore[misc]
    pass


class GridproofTaskset(vf.Taskset[GridproofTask, GridproofConfig]):  # type: ignore[misc]
    def __init__(self, config: GridproofConfig) -> None:
        super().__init__(config)
        self.INFINITE = config.track is None

    def load(self) -> Iterator[GridproofTask]:
        config = self.config
        if config.track is None:
            game = game_named(config.game)
            puzzles: Any = (
                fresh_puzzle(game, config.seed, n, config.difficulty, {}) for n in count()
            )
        else:
            puzzles = gridproof.load_track(config.track)
        for puzzle in puzzles:
            game, words, level = find(puzzle)
            is_long = config.many_turns or words.question is None
            data = GridproofData(
                name=gridproof.identify(level).id,
                prompt=tasks.Conversation(level, turns=config.turns).prompt
                if is_long
                else tasks.prompt(level),
                level=dump_json(game.rules.write(level)),
                many_turns=is_long,
                turns=config.turns,
                partial=config.partial,
            )
            yield GridproofTask(data, config.task)


class GridproofHarness(NullHarness):  # type: ignore[misc]
    """The default, with no tools. With a shell, a model could simply run a solver."""


class GridproofEnvConfig(vf.EnvConfig):  # type: ignore[misc]
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())


class GridproofEnv(vf.Env[GridproofEnvConfig]):  # type: ignore[misc]
    async def run(self, task: GridproofTask, agents: Any) -> None:
        data = task.data
        async with agents.agent.interaction(task) as interaction:
            trace, segment = interaction.trace, await interaction.turn()

            def stop_reason() -> Any:
                return trace.calls[-1].finish_reason if trace.calls else None

            if data.many_turns:
                talk = tasks.Conversation(data.level, turns=data.turns, partial=data.partial)
                while not segment.terminated:
                    text = talk.step(segment.last_reply, stop_reason=stop_reason())
                    if talk.done:
                        break
                    segment = await interaction.turn(text)
                found = talk.grade
            else:
                found = tasks.grade(
                    data.level, segment.last_reply, partial=data.partial, stop_reason=stop_reason()
                )
        trace.record_reward("play", found.reward, 1.0)
        trace.info["grade"] = asdict(found)
