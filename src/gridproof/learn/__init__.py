"""The learning kit: batches from a corpus, a curriculum, Gymnasium environments and an evaluator.

Importing it registers `gridproof/Rockets-v0`, `gridproof/Forest-v0` and `gridproof/Dungeon-v0`.
"""

from importlib.util import find_spec

import gymnasium

from gridproof.games import GAMES
from gridproof.learn.curriculum import Curriculum
from gridproof.learn.encoding import Batch, environment_id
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
    _is_native = find_spec(f"{__name__}.{_game}.native") is not None
    gymnasium.register(
        environment_id(_game),
        entry_point=f"{__name__}.env:GameEnv",
        vector_entry_point=f"{__name__}.vector:NativeVectorEnv" if _is_native else None,
        kwargs={"game": _game},
    )
