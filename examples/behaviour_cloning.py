"""From nothing to a trained Rockets policy for boards of any size, with its results on the suite.

    python examples/behaviour_cloning.py --out run

It generates the training preset, trains the network of `path_network.py` on it, plays the suite
beside two baselines, and plots the learning curve. It needs the `train` extra, and uses a GPU if
there is one.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean

import gridproof
from gridproof import learn
from gridproof.core.extras import import_extra

try:
    torch = import_extra("torch", "train")
    figure = import_extra("matplotlib.figure", "train")
except gridproof.GridproofError as error:
    sys.exit(f"error: {error}")

from path_network import Network

ROWS, STEPS, BATCH_SIZE, STARTS_IN_A_BATCH = 30_000, 1800, 40, 3
CURVE_POINTS, CURVE_ROWS = 6, 250


def set_loss(scores, target):
    """Any action in the target is right, so only the probability of the whole set matters."""
    right = scores.masked_fill(~torch.as_tensor(target, device=scores.device), -torch.inf)
    return (scores.logsumexp(1) - right.logsumexp(1)).mean()


def optimisers_for(network, steps):
    """Muon moves the layers' matrices, and Adam the rest. Each comes with its schedule."""
    matrices = [weight for weight in network.layers.parameters() if weight.ndim == 2]
    rest = [weight for weight in network.parameters() if not any(weight is m for m in matrices)]
    muon = torch.optim.Muon(matrices, 0.02, weight_decay=0.02)
    for optimiser in (muon, torch.optim.AdamW(rest, 0.005, (0.9, 0.98))):
        yield optimiser
        yield torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min(25 * (step + 1) / steps, 1 - step / steps)
        )


def train(corpus, steps, seed=0):
    """Returns the network, and its results on part of the valid split as training went on."""
    torch.manual_seed(seed)
    torch.set_float32_matmul_precision("medium")
    device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
    network, curve, losses = Network().to(device), [], []
    optimisers = list(optimisers_for(network, steps))
    loader = learn.Loader(corpus, batch_size=BATCH_SIZE, seed=seed)
    checks = {round(steps * (point + 1) / CURVE_POINTS) for point in range(CURVE_POINTS)}
    for step, batch in enumerate(learn.Curriculum(loader, steps, by="length"), start=1):
        # When to press Start is soon learnt, so most such samples are passed over.
        is_start = batch.target[:, -1]
        kept = ~is_start | (is_start.cumsum() <= STARTS_IN_A_BATCH)
        loss = set_loss(network(batch.observation[kept], batch.mask[kept]), batch.target[kept])
        network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        for optimiser in optimisers:
            optimiser.step()
        losses.append(loss.item())
        if step in checks:
            with torch.no_grad():
                found = learn.evaluate(corpus, network, split="valid", limit=CURVE_ROWS)
            curve.append((step, found))
            print(f"step {step:5}  loss {fmean(losses):.3f}  {found.overall}", file=sys.stderr)
            losses.clear()
    return network, curve


def plot(curve, path):
    chart = figure.Figure(figsize=(7, 4.2), layout="constrained")
    axes, steps = chart.subplots(), [step for step, _ in curve]
    for length in curve[0][1].by_length:
        rates = [found.by_length[length] for _, found in curve]
        (line,) = axes.plot(steps, [rate.rate for rate in rates], marker=".", label=length)
        bounds = zip(*((rate.low, rate.high) for rate in rates), strict=True)
        axes.fill_between(steps, *bounds, color=line.get_color(), alpha=0.12, linewidth=0)
    axes.set(xlabel="training step", ylabel="valid puzzles solved in one try", ylim=(0, 1.02))
    chart.legend(title="arrows needed", loc="outside upper center", ncols=5, frameon=False)
    chart.savefig(path, dpi=110)


def play_the_suite(policies, out, limit):
    """Writes a result for each policy, in the form that the command `compare` reads."""
    suite = out / "suite"
    write = [sys.executable, "-m", "gridproof", "suite", "--force", "--out", suite]
    subprocess.run(write, check=True, stdout=subprocess.DEVNULL)
    for name, policy in policies.items():
        with torch.no_grad():
            found = learn.evaluate_suite(suite, policy, track="rockets", limit=limit)
        (out / f"{name}.json").write_text(json.dumps(found.as_json()))
        print(found)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, default=Path("run"), help="the folder to write to")
    parser.add_argument("--corpus", help="train on this file, folder or pattern, not a new corpus")
    parser.add_argument("--rows", type=int, default=ROWS, help="the size of a new corpus")
    parser.add_argument("--steps", type=int, default=STEPS, help="batches to train on")
    parser.add_argument("--limit", type=int, help="play only this many levels of each track")
    parser.add_argument("--seed", type=int, default=0, help="for the network and the batches")
    parser.add_argument("--no-baselines", action="store_true", help="play only the network")
    parser.add_argument("--force", action="store_true", help="replace an earlier run")
    given, began = parser.parse_args(), time.monotonic()

    def note(event):
        print(f"{event} after {time.monotonic() - began:.0f} s.", file=sys.stderr)

    weights, corpus = given.out / "network.pt", given.corpus or given.out / "corpus.parquet"
    if weights.exists() and not given.force:
        sys.exit(f"error: {given.out} holds an earlier run; give --force to replace it")
    given.out.mkdir(parents=True, exist_ok=True)
    if not given.corpus:
        gridproof.generate("rockets", given.rows, corpus, preset="train", force=given.force)
        note(f"Wrote {corpus}")
    network, curve = train(corpus, given.steps, given.seed)
    torch.save(network.state_dict(), weights)
    plot(curve, given.out / "learning_curve.png")
    note(f"Wrote {weights}")
    baselines = {} if given.no_baselines else {"random": "random", "greedy": "greedy"}
    play_the_suite(baselines | {"trained": network}, given.out, given.limit)
    note("Played the suite")


if __name__ == "__main__":
    try:
        main()
    except gridproof.GridproofError as error:
        sys.exit(f"error: {error}")
