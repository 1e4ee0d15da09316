"""`gridproof/GAME` for Inspect, which finds this module by an entry point of the package."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, generate, solver

from gridproof.contracts.game import Game
from gridproof.contracts.words import Words
from gridproof.core.documents import dump_json
from gridproof.core.errors import SettingsError
from gridproof.core.options import read_choice, read_flag
from gridproof.games import all_games
from gridproof.tasks.conversation import Conversation
from gridproof.tasks.moves import write_answer
from gridproof.tasks.replies import grade, prompt


def converse(turns: int | None = None) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        talk = Conversation(state.metadata["level"], turns=turns)
        while not (talk.done or state.completed):
            state = await generate(state)
            state.messages.append(ChatMessageUser(content=talk.step(state.messages)))
        return state

    return solve


def play(many_turns: bool = False, turns: int | None = None, partial: bool = False) -> Scorer:
    """It needs only the messages, so it also scores a sample that hit a limit, or an old log."""

    async def score(state: TaskState, target: Target) -> Score:
        level = state.metadata["level"]
        if many_turns:
            found = Conversation(level, turns=turns, partial=partial).replay(state.messages)
        else:
            found = grade(level, state.messages, partial=partial)
        return Score(value=found.reward, explanation=found.reason, metadata=asdict(found))

    return score


_converse = solver(converse)
_play = scorer(metrics=[mean(), stderr()])(play)


def _samples(game: Game, track: str, many_turns: bool, turns: int | None) -> list[Sample]:
    from gridproof.corpus.read.records import ParquetRecord
    from gridproof.corpus.suite import track_named, unpack

    question, samples = game.words().question, []
    for row in unpack(*track_named(track))[1].to_pylist():
        puzzle = ParquetRecord(track, row).entry().puzzle()
        if many_turns:
            text, target = Conversation(puzzle.level, turns=turns).prompt, ""
            document = game.rules.write(puzzle.level)
        else:
            subject = question.pose(puzzle.level)
            text, document = prompt(subject), question.write(subject)
            target = write_answer(question.phrases, question.answer(subject, puzzle.solution))
        about = {"label": row[game.rows.label_column], "length": row["length"]}
        about["level"] = dump_json(document)
        samples.append(Sample(input=text, target=target, id=row["hash"], metadata=about))
    return samples


def _register(game: Game) -> None:
    tracks = [track.name for track in game.tracks()]

    def run_track(
        track: str = tracks[0],
        many_turns: bool = False,
        turns: int | None = None,
        partial: bool = False,
    ) -> Task:
        from gridproof.corpus.suite import Index

        words: Words = game.words()
        track = read_choice("track", track, tracks)
        many_turns = read_flag("many_turns", many_turns) or words.question is None
        if turns is not None and not many_turns:
            raise SettingsError("turns needs many_turns=true")
        about: dict[str, Any] = {"suite_version": Index.model_fields["version"].default}
        return Task(
            dataset=MemoryDataset(_samples(game, track, many_turns, turns), name=track),
            solver=_converse(turns) if many_turns else generate(),
            scorer=_play(many_turns, turns, read_flag("partial", partial)),
            version=words.version,
            metadata=about | {"prompt_version": words.version, "many_turns": many_turns},
        )

    task(name=game.name)(run_track)


for _game in all_games():
    if _game.words and _game.tracks:
        _register(_game)
