"""Shanten of hands that no cache has seen, beside PyMahjongGB and riichienv."""

import random
from collections.abc import Callable, Iterator, Sequence

import MahjongGB
import riichienv

from benchmarks.harness import Row, compare
from mcr_rulepack import mahjonggb
from mcr_rulepack.analysis import riichi_shanten_of_ids
from mcr_rulepack.tiles import CODES

Codes = tuple[str, ...]
Packs = tuple[tuple[str, str, int], ...]


def _codes(rng: random.Random, ids: int = 136) -> Codes:
    return tuple([CODES[tile_id // 4] for tile_id in rng.sample(range(ids), 13)])


def _with_a_pung(rng: random.Random) -> tuple[Packs, Codes]:
    pung = rng.randrange(34)
    rest = [tile_id for tile_id in range(136) if not 0 <= tile_id - 4 * pung < 3]
    return (("PENG", CODES[pung], 1),), tuple([CODES[n // 4] for n in rng.sample(rest, 10)])


def _each(function: Callable[..., object]) -> Callable[[Sequence[tuple[object, ...]]], None]:
    def work(batch: Sequence[tuple[object, ...]]) -> None:
        for arguments in batch:
            function(*arguments)

    return work


def run(quick: bool) -> Iterator[Row]:
    rng = random.Random(6)
    rounds, size = (4, 1000) if quick else (12, 5000)

    def batches(deal: Callable[[], tuple[object, ...]]) -> list[list[tuple[object, ...]]]:
        return [[deal() for _ in range(size)] for _ in range(rounds)]

    for work, function, deal in (
        ("MCR shanten of dealt hands", "MahjongShanten", lambda: ((), _codes(rng))),
        ("MCR shanten of one-suit hands", "MahjongShanten", lambda: ((), _codes(rng, 36))),
        ("MCR shanten beside a meld", "MahjongShanten", lambda: _with_a_pung(rng)),
        ("Regular shanten with useful tiles", "RegularShanten", lambda: (_codes(rng),)),
    ):
        ours, peer = getattr(mahjonggb, function), getattr(MahjongGB, function)
        yield compare(work, batches(deal), _each(ours), _each(peer), "PyMahjongGB")
    yield compare(
        "Riichi shanten from tile ids",
        batches(lambda: (rng.sample(range(136), 13),)),
        _each(riichi_shanten_of_ids),
        _each(riichienv.calculate_shanten),
        "riichienv",
    )
