"""The learning kit: batches from a corpus, a curriculum, Gymnasium environments and an evaluator.

Importing it registers `gridproof/<Game>-v0` and `-v1` for each game that has those encodings.
"""

import warnings

import gymnasium

from gridproof.contracts.samples import Batch
from gridproof.evaluate.comparison import Comparison, compare
from gridproof.evaluate.evaluation import evaluate
from gridproof.evaluate.policies import random_actions
from gridproof.evaluate.scores import Evaluation
from gridproof.evaluate.suite import SuiteEvaluation, evaluate_suite
from gridproof.games import all_games
from gridproof.learn.curriculum import Curriculum
from gridproof.learn.encoding import VERSIONS, environment_id
from gridproof.learn.export import export_minari
from gridproof.learn.loader import Loader
from gridproof.learn.sb3 import to_sb3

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
    "to_sb3",
]

# Minari datasets store these entry points and their keywords, so they must keep working.
_SINGLE, _VECTOR = "gridproof.learn.env:GameEnv", "gridproof.learn.vector:NativeVectorEnv"

for _game in all_games():
    for _version, _part in enumerate(VERSIONS):
        if _game.has(_part):
            gymnasium.register(
                environment_id(_game.name, _version),
                entry_point=_SINGLE,
                vector_entry_point=_VECTOR if _game.has("native") else None,
                kwargs={"game": _game.name} | ({"env_version": _version} if _version else {}),
            )

# Gymnasium calls every version but the last out of date. Ours all stay supported.
warnings.filterwarnings("ignore", ".*environment gridproof/.* is out of date", DeprecationWarning)
