"""Online learning: MaskablePPO learns small Rockets boards from wins and losses alone.

    python examples/online_learning.py

It never sees a solution, and is told nothing about the rules but which actions are legal. At the
end it plays the test split beside two baselines. It needs the `sb3` extra.
"""

import argparse
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import gymnasium

import gridproof
from gridproof import learn
from gridproof.core.extras import import_extra
from gridproof.learn.constants import ROCKETS_PLANES

try:
    sb3_contrib = import_extra("sb3_contrib", "sb3")
except gridproof.GridproofError as error:
    sys.exit(f"error: {error}")

import torch
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from torch import nn

SIDE, WIDTH = 4, 32
BOARDS = {"size": SIDE, "walls": 3, "mice": 2, "rockets": 1, "cats": 1, "holes": 1, "arrows": 2}
ROWS, STEPS = 20_000, 400_000


class Network(nn.Module):
    """Convolutions that give a score to each arrow on each tile, to Start, and to the position."""

    latent_dim_pi, latent_dim_vf = 4 * SIDE * SIDE + 1, 2 * WIDTH

    def __init__(self):
        super().__init__()
        self.embed = nn.Conv2d(ROCKETS_PLANES, WIDTH, 1)
        self.layers = nn.ModuleList(nn.Conv2d(WIDTH, WIDTH, 3, padding=1) for _ in range(3))
        self.arrows = nn.Conv2d(WIDTH, 4, 1)
        self.board = nn.Sequential(nn.Flatten(), nn.Linear(WIDTH * SIDE**2, 2 * WIDTH), nn.ReLU())
        self.start = nn.Linear(2 * WIDTH, 1)

    def forward(self, observations):
        planes = observations.view(-1, ROCKETS_PLANES, SIDE, SIDE)
        tiles = self.embed(planes.contiguous(memory_format=torch.channels_last))
        for layer in self.layers:
            tiles = tiles + layer(tiles).relu()
        board = self.board(tiles)
        return torch.cat([self.arrows(tiles).flatten(1), self.start(board)], 1), board

    def forward_actor(self, observations):
        return self(observations)[0]

    def forward_critic(self, observations):
        return self(observations)[1]


class Policy(MaskableActorCriticPolicy):
    """The network's scores are the logits, so what it learns on one tile holds on the others."""

    def _build_mlp_extractor(self):
        self.mlp_extractor = Network()

    def _build(self, lr_schedule):
        super()._build(lr_schedule)
        self.action_net = nn.Identity()


def train(corpus, steps, seed):
    envs = gymnasium.make_vec("gridproof/Rockets-v1", 256, corpus=corpus, side=SIDE)
    model = sb3_contrib.MaskablePPO(
        Policy,
        learn.to_sb3(envs),
        learning_rate=lambda left: 3e-3 * left,
        n_steps=8,
        batch_size=256,
        n_epochs=2,
        ent_coef=0.02,
        policy_kwargs={"ortho_init": False},
        seed=seed,
        verbose=1,
    )
    return model.learn(steps, log_interval=20)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=ROWS, help="how many levels to generate")
    parser.add_argument("--steps", type=int, default=STEPS, help="actions to learn from")
    parser.add_argument("--seed", type=int, default=0, help="for the network and the episodes")
    given = parser.parse_args()

    with TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.parquet")
        gridproof.generate("rockets", given.rows, corpus, no_freebies=True, **BOARDS)
        model = train(corpus, given.steps, given.seed)

        def trained(observations, masks):
            return model.predict(observations, action_masks=masks, deterministic=True)[0]

        policies = ("random", "greedy", trained)
        found = [learn.evaluate(corpus, one, side=SIDE) for one in policies]
    print(*found, learn.compare(*found[1:]), sep="\n")
    print(f"That took {time.process_time():.0f} s of CPU time.", file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except gridproof.GridproofError as error:
        sys.exit(f"error: {error}")
