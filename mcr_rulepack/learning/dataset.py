"""Turning files of records into a data set, on every core."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Final

from mahjong_textio.files import TextFileError
from mcr_rulepack.arena.spread import cores, on_cores, unwinding_on_signals
from mcr_rulepack.botzone import LogError
from mcr_rulepack.botzone.files import lines_of
from mcr_rulepack.errors import McrError
from mcr_rulepack.learning.samples import Sampler
from mcr_rulepack.learning.shards import ShardWriter, files_of, is_ours
from mcr_rulepack.notation import quote
from mcr_rulepack.records.hands import WrittenGame
from mcr_rulepack.records.reading import scan_games

SHARD_SIZE: Final = 50_000
_NAMES_SHOWN: Final = 8


@dataclass(frozen=True, slots=True)
class Dataset:
    """What was written."""

    files: tuple[Path, ...]
    hands: int
    samples: int
    skipped: int
    """Hands and files that could not be read, or that the engine disagrees with."""


def write_dataset(
    logs: Sequence[str | os.PathLike[str]],
    out: str | os.PathLike[str],
    planes: str = "full",
    *,
    players: Collection[str] = (),
    shard_size: int = SHARD_SIZE,
    encoding: str | None = None,
    jobs: int | None = None,
    on_error: Callable[[LogError | TextFileError], object] | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Dataset:
    """Write the decisions in ``logs``, or only those of ``players``, as `mcr dataset` does.

    A bad hand or file raises, or goes to ``on_error`` and is skipped. ``progress`` gets the hands
    and samples so far. An older data set of this name stays until the new one is whole.
    """
    if isinstance(logs, str | os.PathLike) or isinstance(players, str):
        raise McrError("bad_arguments", "logs and players are lists, even of one")
    out, skipped = Path(out), 0
    older = _replaceable(out, logs)
    names: dict[str, None] = {}

    def skip(error: LogError | TextFileError) -> None:
        nonlocal skipped
        if on_error is None:
            raise error
        on_error(error)
        skipped += 1

    sampler = Sampler(planes == "full", players)
    work = on_cores(sampler, _games(logs, encoding, skip), jobs or cores())
    with unwinding_on_signals(), ExitStack() as drafts, closing(work):
        writer = ShardWriter(out, planes, shard_size, drafts)
        for hand in chain.from_iterable(work):
            if isinstance(hand, LogError):
                skip(hand)
            elif hand.act:
                writer.add(hand)
            elif len(names) < _NAMES_SHOWN:
                names |= dict.fromkeys(hand.players)
            if progress:
                progress(writer.hands, writer.samples)
        if not writer.samples:
            raise McrError("no_samples", f"nothing was written: {_why_empty(players, names)}")
        writer.finish()
    for path in set(older) - set(writer.files):
        path.unlink()  # or it would be read as a part of the new set
    return Dataset(tuple(writer.files), writer.hands, writer.samples, skipped)


def _replaceable(out: Path, logs: Sequence[str | os.PathLike[str]]) -> list[Path]:
    """The files of an older data set, after making sure that no other file is in the way."""
    older = files_of(out)
    for path in older:
        if any(Path(log).exists() and path.samefile(log) for log in logs):
            raise McrError("bad_output", f"{path}: the data set would replace a log")
        if path != out and not is_ours(path):
            raise McrError("bad_output", f"{path} is in the way, and is not an older data set")
    return older


def _games(
    logs: Sequence[str | os.PathLike[str]],
    encoding: str | None,
    skip: Callable[[TextFileError], None],
) -> Iterator[WrittenGame | LogError]:
    for path in logs:
        try:
            yield from scan_games(*lines_of(path, encoding))
        except TextFileError as error:
            skip(error)


def _why_empty(players: Collection[str], names: Collection[str]) -> str:
    if not players or not names:
        return "the logs have no hand that can be used"
    wanted, found = " or ".join(map(quote, players)), ", ".join(map(quote, names))
    return f"no decision is by {wanted}; the logs name such players as {found}"
