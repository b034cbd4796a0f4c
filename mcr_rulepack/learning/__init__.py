"""MCR for machine learning: an environment, planes, actions and data sets. See docs/learning.md."""

from importlib.util import find_spec

from mahjong_textio.extras import how_to_install

if missing := [name for name in ("numpy", "pettingzoo") if find_spec(name) is None]:
    raise ModuleNotFoundError(how_to_install(missing[0], "learn"), name=missing[0])

from mcr_rulepack.learning.actions import ACTIONS
from mcr_rulepack.learning.arrays import PolicyBot, action_mask, action_of, encode, move_of
from mcr_rulepack.learning.dataset import Dataset, write_dataset
from mcr_rulepack.learning.determinizing import determinize
from mcr_rulepack.learning.environment import env
from mcr_rulepack.learning.planes import PLANES_VERSION
from mcr_rulepack.learning.shards import read_dataset

__all__ = [
    "ACTIONS",
    "PLANES_VERSION",
    "Dataset",
    "PolicyBot",
    "action_mask",
    "action_of",
    "determinize",
    "encode",
    "env",
    "move_of",
    "read_dataset",
    "write_dataset",
]
