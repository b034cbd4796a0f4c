"""examples/train.py, run small."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np

from mcr_rulepack.learning import read_dataset

EXAMPLE = Path(__file__).parents[2] / "examples" / "train.py"


def test_the_network_learns_the_moves_that_it_is_shown():
    example = runpy.run_path(str(EXAMPLE))
    [data] = read_dataset(EXAMPLE.parents[1] / "tests" / "golden" / "mcr-dataset-1.npz")

    def agreement(epochs):
        scores = example["forward"](
            example["train"](data, epochs), example["features"](data["obs"])
        )
        return (np.where(data["mask"], scores[1], -np.inf).argmax(1) == data["act"]).mean()

    assert agreement(40) > agreement(0) + 0.3


def test_it_runs_from_the_estimators_play_to_the_arena(tmp_path):
    command = [sys.executable, EXAMPLE, "--hands=1", "--epochs=2", "--test-hands=4"]
    shown = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert re.match(r"\d+ samples of 1 hands\nnetwork: [-+]\d.* points a hand", shown)
    assert (tmp_path / "network.npz").exists()
