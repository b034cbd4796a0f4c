"""Train a small network on the estimator's play, and seat it in the arena.

    python examples/train.py --hands 150

It writes hands.jsonl, data.npz and network.npz in the current folder, and needs the extra `learn`.
"""

from functools import partial
from pathlib import Path

import click
import numpy as np

from mcr_rulepack.arena import compare
from mcr_rulepack.learning import PolicyBot, read_dataset, write_dataset

# One network looks at every tile in turn, and scores each kind of action on it. Sharing the weights
# is what lets it learn from few hands. These are each action's tile and kind.
TILES = np.arange(34)
CHOW_STARTS = TILES[:27][TILES[:27] % 9 < 7]
TILE = np.r_[0, 0, TILES, CHOW_STARTS.repeat(3), np.tile(TILES, 4)]
KIND = np.r_[0, 1, [2] * 34, [3, 4, 5] * 21, np.repeat([6, 7, 8, 9], 34)]
HIDDEN = 64


def features(obs):
    """From `full` planes, (samples, 68, 4, 9), to what each tile sees, (samples, 34, features)."""
    obs = obs.astype(np.float32)
    hand, on_view, melds = obs[:, 2:6], obs[:, 7:11].sum(1), obs[:, 20:24].sum(1)
    near = np.concatenate([hand[:, :3], on_view[:, None] / 4, melds[:, None] / 3], 1)
    suits = np.pad(near * [[1], [1], [1], [0]], [(0, 0), (0, 0), (0, 0), (3, 3)])
    neighbours = [suits[..., start : start + 9] for start in (0, 1, 2, 4, 5, 6)]
    held = hand.sum(1) + melds
    in_suit, in_rank = held.sum(2, keepdims=True) / 7, held[:, :3].sum(1, keepdims=True) / 3
    melded, honor = melds.sum((1, 2), keepdims=True) / 6, np.arange(4)[:, None] == 3
    rest = np.stack(np.broadcast_arrays(in_suit, in_rank, melded, honor, *np.eye(9)), 1)
    planes = np.concatenate([obs[:, :2], near, *neighbours, rest], 1, dtype=np.float32)
    return planes.reshape(len(obs), -1, 36)[..., :34].transpose(0, 2, 1)


def forward(weights, inputs):
    hidden = np.maximum(inputs @ weights["first"], 0)
    return hidden, (hidden @ weights["second"])[:, TILE, KIND] + weights["bias"][KIND]


def train(data, epochs):
    """Adam, on the cross-entropy of the move that was played among those that were legal."""
    rng, inputs = np.random.default_rng(0), features(data["obs"])
    shapes = {"first": (inputs.shape[2], HIDDEN), "second": (HIDDEN, 10), "bias": 10}
    weights = {name: rng.normal(0, 0.1, shape).astype(np.float32) for name, shape in shapes.items()}
    mean, square = dict.fromkeys(weights, 0), dict.fromkeys(weights, 0)
    for epoch in range(epochs):
        for batch in np.array_split(rng.permutation(len(inputs)), 1 + len(inputs) // 128):
            hidden, scores = forward(weights, inputs[batch])
            scores = np.where(data["mask"][batch], scores, -np.inf)
            error = np.exp(scores - scores.max(1, keepdims=True))
            error /= error.sum(1, keepdims=True)
            error[np.arange(len(batch)), data["act"][batch]] -= 1
            by_tile = np.zeros((len(batch), 34, 10), np.float32)
            by_tile[:, TILE, KIND] = error
            back = by_tile @ weights["second"].T * (hidden > 0)
            gradients = {
                "first": np.tensordot(inputs[batch], back, [(0, 1), (0, 1)]),
                "second": np.tensordot(hidden, by_tile, [(0, 1), (0, 1)]),
                "bias": by_tile.sum((0, 1)),
            }
            for name, gradient in gradients.items():
                mean[name] += 0.1 * (gradient - mean[name])
                square[name] += 0.01 * (gradient**2 - square[name])
                rate = 0.01 * (1 - epoch / epochs)
                weights[name] -= rate * mean[name] / (np.sqrt(square[name]) + 1e-8)
    return weights


def policy(weights, planes):
    return forward(weights, features(planes[None]))[1][0]


@click.command(help=__doc__)
@click.option("--hands", default=150, show_default=True, help="Of the estimator's, to learn from.")
@click.option("--epochs", default=15, show_default=True)
@click.option("--test-hands", default=400, show_default=True, help="Against three `efficient`.")
def main(hands, epochs, test_hands):
    with Path("hands.jsonl").open("w", encoding="utf-8") as file:
        compare(["estimator"], hands, seed=1, log=file.write)
    written = write_dataset(["hands.jsonl"], "data.npz")
    print(f"{written.samples:,} samples of {written.hands:,} hands")

    shards = list(read_dataset("data.npz"))
    data = {name: np.concatenate([shard[name] for shard in shards]) for name in shards[0]}
    weights = train(data, epochs)
    np.savez("network.npz", **weights)

    network = PolicyBot(partial(policy, weights))
    for each in compare([("network", network), "efficient"], test_hands, seed=2).standings:
        points = f"{each.points:+.2f} ± {each.margin or 0:.2f}"
        print(f"{each.name}: {points} points a hand, {each.win_rate:.1%} wins")


if __name__ == "__main__":
    main()
