"""`gridproof/GAME` for Inspect, which finds this module by an entry point of the package."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

from gridproof.contracts.game import Game
from gridproof.contracts.words import Words
from gridproof.core.documents import dump_json
from gridproof.core.errors import SettingsError
from gridproof.core.options import read_choice, read_flag
from gridproof.games import all_games
from gridproof.tasks.conversation import Conversation
from gridproof.tasks.moves import write_answer
from gridproof.tasks.replies import grade, prompt

_OVERFLOW = "model_length"
"""The reason for stopping that Inspect gives when a chat no longer fits the model's context."""


def converse() -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        about = state.metadata
        talk = Conversation(about["level"], turns=about["turns"]) if about["many_turns"] else None
        while not state.completed:
            state = await generate(state)
            # A log keeps only the last reason for stopping, and scoring again needs them all.
            reply = state.messages[-1]
            reply.metadata = (reply.metadata or {}) | {"stop_reason": state.output.stop_reason}
            if talk is None or state.output.stop_reason == _OVERFLOW:
                break
            state.messages.append(ChatMessageUser(content=talk.step(state.messages)))
            state.completed = talk.done
        return state

    return solve


def play(many_turns: bool = False, turns: int | None = None, partial: bool = False) -> Scorer:
    """A sample says how it was played, so scoring a log again needs no arguments.

    Only logs of version 1 of the prompts lack that, and give it as these.
    """

    async def score(state: TaskState, target: Target) -> Score:
        is_chat = many_turns or state.messages[-1].role == "user"
        about = {"many_turns": is_chat, "turns": turns, "partial": partial} | state.metadata
        if state.output.choices and state.output.stop_reason == _OVERFLOW:
            reason = "The chat outgrew the model's context, so the game was not played out."
            return Score(value=0.0, explanation=reason, metadata={"verdict": "overflow"})
        if about["many_turns"]:
            talk = Conversation(about["level"], turns=about["turns"], partial=about["partial"])
            found = talk.replay(state.messages)
        else:
            found = grade(about["level"], state.messages, partial=about["partial"])
        return Score(value=found.reward, explanation=found.reason, metadata=asdict(found))

    return score


_converse = solver(converse)
# A log drops the package from a scorer's name, but `inspect score` finds a package's scorer only
# with it. So tasks use a second name that has it twice, and is logged as the first.
scorer(metrics=[mean(), stderr()])(play)
_play = scorer(metrics=[mean(), stderr()], name="gridproof/play")(play)


def _samples(
    game: Game, track: str, many_turns: bool, turns: int | None, partial: bool
) -> list[Sample]:
    from gridproof.corpus.read.records import ParquetRecord
    from gridproof.corpus.suite import track_named, unpack

    question: Any = game.words().question
    samples = []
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
        about |= {"level": dump_json(document), "many_turns": many_turns}
        about |= {"turns": turns, "partial": partial}
        samples.append(Sample(input=text, target=target, id=row["id"], metadata=about))
    return samples


def _register(game: Game) -> None:
    tracks = [track.name for track in game.tracks()]

    def run_track(
        track: str = tracks[0],
        many_turns: bool = False,
        turns: int | None = None,
        partial: bool = False,
    ) -> Task:
        from gridproof.corpus.suite import VERSION

        words: Words = game.words()
        track = read_choice("track", track, tracks)
        many_turns = read_flag("many_turns", many_turns) or words.question is None
        if turns is not None and not many_turns:
            raise SettingsError("turns needs many_turns=true")
        about: dict[str, Any] = {"suite_version": VERSION}
        return Task(
            dataset=MemoryDataset(
                _samples(game, track, many_turns, turns, read_flag("partial", partial)), name=track
            ),
            solver=_converse(),
            scorer=_play(),
            version=words.version,
            metadata=about | {"prompt_version": words.version, "many_turns": many_turns},
        )

    task(name=game.name)(run_track)


for _game in all_games():
    if _game.words and _game.tracks:
        _register(_game)
