"""The learning kit: batches from a corpus, a curriculum, Gymnasium environments and an evaluator.

Importing it registers `gridproof/<Game>-v0` for each game that has an encoding.
"""

import gymnasium

from gridproof.core.contracts.samples import Batch
from gridproof.games import all_games
from gridproof.learn.comparison import Comparison, compare
from gridproof.learn.curriculum import Curriculum
from gridproof.learn.encoding import environment_id
from gridproof.learn.evaluation import evaluate
from gridproof.learn.export import export_minari
from gridproof.learn.loader import Loader
from gridproof.learn.policies import random_actions
from gridproof.learn.scores import Evaluation
from gridproof.learn.suite import SuiteEvaluation, evaluate_suite

__all__ = [
    "Batch",
    "Comparison",
    "Curriculum",
    "Evaluation",
    "Loader",
    "SuiteEvaluation",
    "compare",
    "evaluate",
    "evaluate_suite",
    "export_minari",
    "random_actions",
]

# Minari datasets store these entry points and their keywords, so they must keep working.
_SINGLE, _VECTOR = "gridproof.learn.env:GameEnv", "gridproof.learn.vector:NativeVectorEnv"

for _game in all_games():
    if _game.has("encoding"):
        gymnasium.register(
            environment_id(_game.name),
            entry_point=_SINGLE,
            vector_entry_point=_VECTOR if _game.has("native") else None,
            kwargs={"game": _game.name},
        )
