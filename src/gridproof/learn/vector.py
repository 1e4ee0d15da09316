"""The vector environment that a Minari dataset names if an earlier release exported it."""

from gridproof.learn.env import Stored
from gridproof.learn.envs.batch import BatchEnv


class NativeVectorEnv(Stored, BatchEnv):
    pass
