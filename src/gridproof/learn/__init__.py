"""The learning kit: batches from a corpus, a curriculum, Gymnasium environments and an evaluator.

Importing it registers `gridproof/<Game>-v0` for each game that has an encoding.
"""

from importlib.util import find_spec

import gymnasium

from gridproof.core.contracts.samples import Batch
from gridproof.games import GAMES
from gridproof.learn.curriculum import Curriculum
from gridproof.learn.encoding import environment_id
from gridproof.learn.evaluation import evaluate
from gridproof.learn.export import export_minari
from gridproof.learn.loader import Loader
from gridproof.learn.policies import random_actions
from gridproof.learn.scores import Evaluation

__all__ = [
    "Batch",
    "Curriculum",
    "Evaluation",
    "Loader",
    "evaluate",
    "export_minari",
    "random_actions",
]

for _game in GAMES:
    _is_native = find_spec(f"gridproof.{_game}.learning.native") is not None
    gymnasium.register(
        environment_id(_game),
        entry_point=f"{__name__}.env:GameEnv",
        vector_entry_point=f"{__name__}.vector:NativeVectorEnv" if _is_native else None,
        kwargs={"game": _game},
    )
