"""Importing this registers `gridproof_GAME` with reasoning-gym, for each game with a question."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from reasoning_gym.coaching import BaseCurriculum, ScalarAttributeDefinition
from reasoning_gym.dataset import ProceduralDataset
from reasoning_gym.factory import register_dataset

from gridproof.core.documents import dump_json
from gridproof.games import all_games, game_named
from gridproof.tasks.answers import count_answers
from gridproof.tasks.fresh import fresh_puzzle
from gridproof.tasks.moves import write_moves
from gridproof.tasks.replies import judge, prompt


@dataclass
class Config:
    game: str = ""
    difficulty: int = 1
    settings: dict[str, Any] = field(default_factory=dict)
    """Options of `generate`, laid over those of the difficulty."""
    seed: int | None = None
    size: int = 500


class Dataset(ProceduralDataset):  # type: ignore[misc]
    def __init__(self, config: Config) -> None:
        super().__init__(config, config.seed, config.size)

    def __getitem__(self, index: int) -> dict[str, Any]:
        config = self.config
        game = game_named(config.game)
        puzzle = fresh_puzzle(game, self.seed, index, config.difficulty, config.settings)
        question = game.words().question
        assert question is not None
        subject = question.pose(puzzle.level)
        about = {"source_dataset": f"gridproof_{game.name}", "source_index": index}
        about |= {"level": dump_json(question.write(subject))}
        return {
            "question": prompt(subject),
            "answer": write_moves(
                question.phrases, question.answer(subject, puzzle.solution or ())
            ),
            "metadata": about | {"difficulty": {"difficulty": config.difficulty}},
        }

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        """reasoning-gym passes what stood between the tags. A whole reply is taken too."""
        is_bare = isinstance(answer, str) and not count_answers(answer)
        reply = f"<answer>{answer}</answer>" if is_bare else answer
        return judge(entry["metadata"]["level"], reply, False, False).reward


def _register(name: str, rungs: int) -> None:
    title = name.title()
    own = {"__annotations__": {"game": str}, "game": name, "__module__": __name__}
    config: Any = dataclass(type(f"{title}Config", (Config,), own))

    class Curriculum(BaseCurriculum):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__(f"{title}Curriculum", config)
            self._define_attributes(
                ScalarAttributeDefinition(
                    name="difficulty",
                    field_name="difficulty",
                    levels=list(range(rungs)),
                    description="Larger boards and harder solutions",
                )
            )

    globals()[config.__name__] = config  # Pickle finds a class by its name.
    register_dataset(f"gridproof_{name}", Dataset, config, Curriculum)


for _game in all_games():
    if _game.words and _game.words().question:
        _register(_game.name, len(_game.words().ladder))
