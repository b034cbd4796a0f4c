"""A data set on disk: one ``.npz`` file, or numbered shards if it is too big for one."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Final
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from mahjong_textio.drafts import replacing
from mcr_rulepack.errors import McrError
from mcr_rulepack.learning.actions import ACTIONS
from mcr_rulepack.learning.planes import PLANES_VERSION, ROW, depth_of
from mcr_rulepack.learning.samples import Samples

VERSION: Final = 1
_MARK: Final = "mcr_dataset"
"""The array that holds the format's version, and tells our files from others."""
_ARRAYS: Final = ("obs", "mask", "act", "hand", "seat", "score")


class ShardWriter:
    """Holds one shard in memory. The files stay drafts until ``drafts`` is closed."""

    def __init__(self, out: Path, planes: str, shard_size: int, drafts: ExitStack) -> None:
        self.files: list[Path] = []
        self.hands = self.samples = 0
        self._out, self._planes, self._shard_size, self._drafts = out, planes, shard_size, drafts
        self._shape = (-1, depth_of(planes), 4, ROW)
        self._held = Samples(())
        self._numbers: list[int] = []

    def add(self, hand: Samples) -> None:
        """A hand is never split between shards."""
        if self._numbers and len(self._numbers) + len(hand.act) > self._shard_size:
            self._write(_shard(self._out, len(self.files)))
        held = self._held
        held.obs += hand.obs
        held.mask += hand.mask
        held.act += hand.act
        held.seat += hand.seat
        held.score += hand.score
        self._numbers += [self.hands] * len(hand.act)
        self.hands += 1
        self.samples += len(hand.act)

    def finish(self) -> None:
        self._write(_shard(self._out, len(self.files)) if self.files else self._out)

    def _write(self, path: Path) -> None:
        held = self._held
        # Given a path, NumPy would add ".npz" to a name that lacks it.
        with self._drafts.enter_context(replacing(path)).open("wb") as file:
            arrays: dict[str, Any] = {
                "obs": np.frombuffer(held.obs, np.int8).reshape(self._shape),
                "mask": np.frombuffer(held.mask, np.int8).reshape(-1, ACTIONS),
                "act": np.array(held.act, np.int64),
                "hand": np.array(self._numbers, np.int32),
                "seat": np.array(held.seat, np.int8),
                "score": np.array(held.score, np.int32),
                "planes": self._planes,
                "planes_version": PLANES_VERSION,
                _MARK: VERSION,
            }
            np.savez_compressed(file, **arrays)
        self.files.append(path)
        self._held, self._numbers = Samples(()), []


def files_of(out: Path) -> list[Path]:
    """The files that are named as the data set ``out`` or as its shards, in order."""
    name = re.compile(rf"{re.escape(out.stem)}-\d{{5}}{re.escape(out.suffix)}")
    beside = out.parent.iterdir() if out.parent.is_dir() else ()
    return [out] * out.is_file() + sorted(path for path in beside if name.fullmatch(path.name))


def is_ours(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return f"{_MARK}.npy" in archive.namelist()
    except (BadZipFile, IsADirectoryError):
        return False


def read_dataset(path: str | os.PathLike[str]) -> Iterator[dict[str, NDArray[Any]]]:
    """The arrays of a data set, a shard at a time. ``path`` is the name that it was given."""
    files = files_of(Path(path))
    if not files:
        raise McrError("no_dataset", f"{path}: there is no such data set")
    for file in files:
        if not is_ours(file):
            raise McrError("bad_dataset", f"{file}: not a data set of `mcr dataset`, or cut short")
        with closing(np.load(file)) as stored:
            if stored[_MARK] != VERSION or stored["planes_version"] != PLANES_VERSION:
                raise McrError("bad_dataset", f"{file}: a later release has written this data set")
            yield {name: stored[name] for name in _ARRAYS}


def _shard(out: Path, number: int) -> Path:
    return out.with_name(f"{out.stem}-{number:05}{out.suffix}")
