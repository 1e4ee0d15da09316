"""A network that scores every action of a Rockets board of any size, by listening along paths."""

from math import isqrt

import numpy as np
import torch
from board_graph import FEATURES, graph_of, reversed_paths
from torch import nn


class SumAlong(torch.autograd.Function):
    """Sums over each node's list of nodes. The gradient is the same sum over the reversed lists."""

    @staticmethod
    def forward(context, values, lists, reversed_lists):
        context.lists = reversed_lists
        return nn.functional.embedding_bag(lists[0], values.detach(), lists[1], mode="sum")

    @staticmethod
    def backward(context, gradient):
        return SumAlong.apply(gradient.contiguous(), context.lists, None), None, None


class Layer(nn.Module):
    """Each node hears from the path ahead, the paths that lead to it, its tile and its board."""

    def __init__(self, width):
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.own = nn.Linear(2 * width, 2 * width, bias=False)
        self.tile = nn.Linear(width, 2 * width)
        self.board = nn.Linear(width, 2 * width, bias=False)
        self.out = nn.Linear(2 * width, width, bias=False)

    def forward(self, nodes, ahead, behind, boards, count):
        normal = self.norm(nodes)
        one, other = (half.relu() for half in normal.chunk(2, 1))
        heard = SumAlong.apply(one, ahead, behind), SumAlong.apply(other, behind, ahead)
        hidden = self.own(torch.cat([normal, *(part.log1p() for part in heard)], 1))
        tiles = normal.unflatten(0, (-1, 4)).mean(1)
        around = self.tile(tiles) + self.board(most_of(tiles, boards, count)).index_select(
            0, boards
        )
        hidden = (hidden.unflatten(0, (-1, 4)) + around[:, None]).relu_()
        return nodes + self.out(hidden.flatten(0, 1))


def most_of(tiles, boards, count):
    """A soft maximum over the tiles of each board."""
    return tiles.new_zeros(count, tiles.shape[1]).index_add(0, boards, (2 * tiles).exp()).log() / 2


class Network(nn.Module):
    def __init__(self, width=32, depth=5):
        super().__init__()
        self.embed = nn.Linear(FEATURES, width)
        self.layers = nn.ModuleList(Layer(width) for _ in range(depth))
        self.norm = nn.LayerNorm(width)
        self.arrow, self.start = nn.Linear(width, 1), nn.Linear(width, 1)

    def forward(self, observations, masks):
        def tensor(array):
            return torch.as_tensor(array, device=self.embed.weight.device)

        def lists(members, lengths):
            return tensor(members), tensor(np.cumsum(lengths, dtype=np.int32) - lengths)

        count, side = len(masks), isqrt(masks.shape[1] // 4)
        graph = graph_of(observations.reshape(count, -1, side, side))
        ahead = lists(graph.paths, graph.lengths)
        behind = lists(*reversed_paths(graph.paths, graph.lengths))
        boards = tensor(np.repeat(np.arange(count), graph.tiles))
        nodes = self.embed(2 * tensor(graph.features).log1p())
        for layer in self.layers:
            nodes = layer(nodes, ahead, behind, boards, count)
        nodes = self.norm(nodes)
        scores = nodes.new_zeros(masks.shape)
        scores[boards.repeat_interleave(4), tensor(graph.actions)] = self.arrow(nodes)[:, 0]
        tiles = nodes.unflatten(0, (-1, 4)).mean(1)
        scores[:, -1] = self.start(most_of(tiles, boards, count))[:, 0]
        return scores.masked_fill(~tensor(masks), -torch.inf)
