"""The learning kit: batches from a corpus, a curriculum, Gymnasium environments and an evaluator.

Importing it registers `gridproof/<Game>-v1` for each game that has an encoding.
"""

import gymnasium

from gridproof.contracts.samples import Batch
from gridproof.contracts.shown import environment_id
from gridproof.evaluate.comparison import Comparison, compare
from gridproof.evaluate.evaluation import evaluate
from gridproof.evaluate.scores import Evaluation
from gridproof.evaluate.suite import SuiteEvaluation, evaluate_suite
from gridproof.games import all_games
from gridproof.learn.curriculum import Curriculum
from gridproof.learn.envs.state import States
from gridproof.learn.export import export_minari
from gridproof.learn.loader import Loader
from gridproof.learn.observing import observe
from gridproof.learn.policies import random_actions
from gridproof.learn.sb3 import to_sb3

__all__ = [
    "Batch",
    "Comparison",
    "Curriculum",
    "Evaluation",
    "Loader",
    "States",
    "SuiteEvaluation",
    "compare",
    "evaluate",
    "evaluate_suite",
    "export_minari",
    "observe",
    "random_actions",
    "to_sb3",
]

for _game in all_games():
    if _game.encoding:
        gymnasium.register(
            environment_id(_game.name),
            entry_point="gridproof.learn.envs.single:SingleEnv",
            vector_entry_point="gridproof.learn.envs.batch:BatchEnv",
            kwargs={"game": _game.name},
        )
