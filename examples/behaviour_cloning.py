"""From nothing to a trained, evaluated Rockets policy, on a CPU.

    python examples/behaviour_cloning.py --out run

It generates a corpus, trains a small graph network on it with a curriculum, plays the test split
beside two baselines, and plots the learning curve. It needs the `train` extra.
"""

import argparse
import json
import sys
import time
from pathlib import Path
from statistics import fmean

import gridproof
from gridproof import learn
from gridproof.core.extras import import_extra
from gridproof.learn.constants import ARROW, CAT, HOLE, MOUSE, ROCKET, ROCKETS_PLANES, WALL

try:
    torch = import_extra("torch", "train")
    figure = import_extra("matplotlib.figure", "train")
except gridproof.GridproofError as error:
    sys.exit(f"error: {error}")
nn = torch.nn

SIDE = 5
BENCHMARK = {"walls": 5, "mice": 2, "rockets": 1, "cats": 1, "holes": 1, "arrows": 3}
ROWS, STEPS, BATCH_SIZE, LEARNING_RATE = 100_000, 2500, 64, 5e-3
CURVE_POINTS, CURVE_ROWS = 10, 1000
HORIZON, FADING = 16, 0.9


def onward(seen):
    """The board as a graph. Node `direction * tiles + tile` is a wish to go that way from there.

    Returns each node's successor: where the walls send a sprite, and which way it then wishes to
    go. The nodes are numbered as the actions are. Nothing leaves a rocket or a hole, and
    the border is taken to have no gaps.
    """
    side = seen.shape[-1]
    planes, tiles = seen.flatten(2).long(), torch.arange(side * side)
    wish = torch.arange(4)[:, None]
    way = ((wish + 2) % 4).expand(len(seen), 4, len(tiles))
    for turn in (3, 1, 0):  # Left, right, straight: the last that is open wins.
        is_open = planes[:, WALL : WALL + 4].roll(-turn, 1) == 0
        way = torch.where(is_open, (wish + turn) % 4, way)
    ahead = (tiles + torch.tensor([-side, 1, side, -1])[way]).flatten(1) % len(tiles)
    has_arrow, arrow = planes[:, ARROW : ARROW + 4].max(1)
    heading = torch.where(has_arrow.gather(1, ahead) > 0, arrow.gather(1, ahead), way.flatten(1))
    is_end = (planes[:, ROCKET] + planes[:, HOLE]).repeat(1, 4) > 0
    return torch.where(is_end, torch.arange(4 * len(tiles)), heading * len(tiles) + ahead)


def paths(successor):
    """`[board, i, j]` says how soon the path from node i comes to node j: 1 at once, 0 never."""
    nodes = successor.shape[1]
    steps = [torch.arange(nodes).expand_as(successor)]
    for _ in range(HORIZON):
        steps.append(successor.gather(1, steps[-1]))
    soon = (FADING ** torch.arange(HORIZON + 1.0)).expand(*successor.shape, -1)
    blank = torch.zeros(*successor.shape, nodes)
    return blank.scatter_reduce_(2, torch.stack(steps, 2), soon, "amax")


def node_features(seen):
    """What lies on each node's tile, with directions counted from the node's own."""
    planes = seen.flatten(2).float()
    directed, plain = planes[:, :24].unflatten(1, (6, 4)).clone(), planes[:, 24:]
    arrows = directed[:, ARROW // 4]
    for sprite in (MOUSE // 4, CAT // 4):  # A sprite that starts on an arrow obeys it at once.
        turned = arrows * directed[:, sprite].sum(1, keepdim=True)
        directed[:, sprite] = turned + directed[:, sprite] * (1 - arrows.sum(1, keepdim=True))
    views = [torch.cat([directed.roll(-way, 2).flatten(1, 2), plain], 1) for way in range(4)]
    return torch.cat(views, 2).transpose(1, 2)


class Layer(nn.Module):
    """Each node hears from the path ahead, the paths that lead to it, its tile and the board."""

    def __init__(self, width):
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.own = nn.Linear(2 * width, 2 * width)
        self.tile = nn.Linear(width, 2 * width, bias=False)
        self.board = nn.Linear(width, 2 * width, bias=False)
        self.out = nn.Linear(2 * width, width)

    def forward(self, nodes, soon):
        normal = self.norm(nodes)
        one, other = normal.relu().chunk(2, dim=2)
        heard = torch.cat([normal, soon @ one / 2, soon.transpose(1, 2) @ other / 2], 2)
        tiles = normal.unflatten(1, (4, -1)).mean(1)
        around = self.tile(tiles) + self.board(tiles.amax(1, keepdim=True))
        hidden = self.own(heard).unflatten(1, (4, -1)) + around[:, None]
        return nodes + self.out(hidden.relu().flatten(1, 2))


class Network(nn.Module):
    """Scores every action. It is told how sprites move, but not what wins or when they collide."""

    def __init__(self, width=32, depth=6):
        super().__init__()
        self.embed = nn.Linear(ROCKETS_PLANES + 8, width)
        self.layers = nn.ModuleList(Layer(width) for _ in range(depth))
        self.norm = nn.LayerNorm(width)
        self.arrow = nn.Linear(width, 1)
        self.start = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1))

    def forward(self, observation, mask):
        seen = torch.as_tensor(observation)
        soon, features = paths(onward(seen)), node_features(seen)
        ahead = soon @ features[..., [ROCKET, HOLE]] / 4
        behind = soon.transpose(1, 2) @ features[..., [MOUSE, CAT]]
        on_tile = behind.unflatten(1, (4, -1)).sum(1).repeat(1, 4, 1)
        nodes = self.embed(
            torch.cat([features, 4 * ahead, 4 * (ahead > 0), 4 * behind, 4 * on_tile], 2)
        )
        for layer in self.layers:
            nodes = layer(nodes, soon)
        nodes = self.norm(nodes)
        scores = torch.cat([self.arrow(nodes).squeeze(2), self.start(nodes.amax(1))], 1)
        return scores.masked_fill(~torch.as_tensor(mask), -torch.inf)


def set_loss(scores, target):
    """Any action in the target is right, so only the probability of the whole set matters."""
    right = scores.masked_fill(~torch.as_tensor(target), -torch.inf)
    return (scores.logsumexp(1) - right.logsumexp(1)).mean()


def play(corpus, network, split, **options):
    with torch.no_grad():
        return learn.evaluate(corpus, network, split=split, side=SIDE, **options)


def train(corpus, steps, seed=0):
    """Returns the network, and its results on part of the valid split as training went on."""
    torch.manual_seed(seed)
    network, curve, losses = Network(), [], []
    loader = learn.Loader(corpus, batch_size=BATCH_SIZE, seed=seed, rotate=True, side=SIDE)
    optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE, (0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.05 * steps), 1 - step / steps)
    )
    checks = {round(steps * (point + 1) / CURVE_POINTS) for point in range(CURVE_POINTS)}
    for step, batch in enumerate(learn.Curriculum(loader, steps, by="length"), start=1):
        loss = set_loss(network(batch.observation, batch.mask), batch.target)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step in checks:
            found = play(corpus, network, "valid", limit=CURVE_ROWS)
            curve.append((step, found))
            print(
                f"step {step:5}  loss {fmean(losses):.3f}  valid {found.overall}", file=sys.stderr
            )
            losses.clear()
    return network, curve


def plot(curve, baselines, path):
    chart = figure.Figure(figsize=(7, 4.2), layout="constrained")
    axes, steps = chart.subplots(), [step for step, _ in curve]
    lines = {"all": [found.overall for _, found in curve]}
    for length in curve[0][1].by_length:
        lines[f"{length}-arrow puzzles"] = [found.by_length[length] for _, found in curve]
    for name, rates in lines.items():
        (line,) = axes.plot(steps, [rate.rate for rate in rates], marker=".", label=name)
        bounds = zip(*((rate.low, rate.high) for rate in rates), strict=True)
        axes.fill_between(steps, *bounds, color=line.get_color(), alpha=0.12, linewidth=0)
    for name, found in baselines.items():
        axes.axhline(found.overall.rate, color="grey", linestyle="--", linewidth=1)
        axes.annotate(
            f"{name}, all test puzzles",
            (steps[len(steps) // 2], found.overall.rate + 0.01),
            color="grey",
        )
    axes.set(xlabel="training step", ylabel="valid puzzles solved in one try", ylim=(0, 1))
    chart.legend(loc="outside upper center", ncols=4, frameon=False)
    chart.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, default=Path("run"), help="the folder to write to")
    parser.add_argument("--rows", type=int, default=ROWS, help="the size of the corpus")
    parser.add_argument("--steps", type=int, default=STEPS, help="batches to train on")
    parser.add_argument("--seed", type=int, default=0, help="for the network and the batches")
    parser.add_argument("--force", action="store_true", help="replace an earlier run")
    given, began = parser.parse_args(), time.monotonic()

    corpus = given.out / "corpus.parquet"
    settings = {"size": SIDE, "min_arrows": 1, "all_solutions": True, **BENCHMARK}
    gridproof.generate("rockets", given.rows, corpus, force=given.force, **settings)
    network, curve = train(corpus, given.steps, given.seed)
    torch.save(network.state_dict(), given.out / "network.pt")

    baselines = {name: learn.evaluate(corpus, name) for name in ("random", "greedy")}
    trained = play(corpus, network, "test", failures=given.out / "failures.jsonl", force=True)
    reports = {name: found.as_json() for name, found in (baselines | {"trained": trained}).items()}
    (given.out / "results.json").write_text(json.dumps(reports, indent=2))
    plot(curve, baselines, given.out / "learning_curve.png")
    print(*baselines.values(), trained, sep="\n")
    print(f"Wrote {given.out} in {time.monotonic() - began:.0f} s.", file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except gridproof.GridproofError as error:
        sys.exit(f"error: {error}")
