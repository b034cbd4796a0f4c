"""Scoring and waits against PyMahjongGB, on hands that neither has seen.

The peer checks its tiles and lists the fans in every call, so our side builds its `Hand` and reads
the fans inside the timing too. One row needs hands in the folder that MCR_TEST_DATA names.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from MahjongGB import MahjongFanCalculator as peer_calculator

from benchmarks.harness import Row, compare
from benchmarks.winning_hands import Call, recorded, rich, varied
from mahjong_core.tiles import CODES, KINDS
from mcr_rulepack.hand import Hand
from mcr_rulepack.mahjonggb import MahjongFanCalculator
from mcr_rulepack.scoring import BOTZONE, score, waits

_PEER = "PyMahjongGB"
_Work = Callable[[Sequence[Call]], None]


def _calling(calculator: Callable[..., object]) -> _Work:
    def work(calls: Sequence[Call]) -> None:
        for call in calls:
            calculator(*call)

    return work


def _score(cases: Sequence[tuple[Call, Hand]]) -> None:
    for _, hand in cases:
        _ = score(Hand(hand.concealed, hand.melds, hand.context), BOTZONE).fans


def _peer_score(cases: Sequence[tuple[Call, Hand]]) -> None:
    for call, _ in cases:
        peer_calculator(*call)


def _waits(cases: Sequence[tuple[Call, Hand]]) -> None:
    for _, hand in cases:
        waits(Hand(hand.concealed, hand.melds, hand.context), BOTZONE)


def _peer_waits(cases: Sequence[tuple[Call, Hand]]) -> None:
    """One call for each kind, which gives only one of the two totals that ``waits`` does."""
    codes = CODES[:KINDS]
    for (pack, hand, _, *rest), _ in cases:
        for code in codes:
            try:  # noqa: SIM105  # suppress() would cost the peer a tenth of its time.
                peer_calculator(pack, hand, code, *rest)
            except TypeError:
                pass


def _outside_hands(ours: _Work, peer: _Work, quick: bool) -> Row:
    """The first half warms up. It comes before the other rows, which would warm the memos more."""
    work = "MahjongFanCalculator, hands from another generator"
    folder = os.environ.get("MCR_TEST_DATA")
    if not folder:
        return Row(work, "not measured: MCR_TEST_DATA is not set")
    path = Path(folder, "scoring", "benchmark-hands.jsonl.gz")
    calls = list(islice(recorded(path), 4000 if quick else None))
    half = len(calls) // 2
    batches = [calls[:half], *(calls[at : at + 1000] for at in range(half, len(calls), 1000))]
    return compare(work, batches, ours, peer, _PEER)


def run(quick: bool) -> Iterator[Row]:
    rounds, size = (4, 1000) if quick else (11, 10_000)

    def batches(cases: Iterator, each: int) -> list[list]:
        return [list(islice(cases, each)) for _ in range(rounds)]

    ours, peer = _calling(MahjongFanCalculator), _calling(peer_calculator)
    yield _outside_hands(ours, peer, quick)
    for name, calls in (("varied winning hands", varied(1)), ("hands rich in rare fans", rich(2))):
        yield compare(f"MahjongFanCalculator, {name}", batches(calls, size), ours, peer, _PEER)

    plain = (call._replace(last_of_kind=False, kong=False) for call in varied(3))
    won = batches(((call, call.won()) for call in plain), size)
    yield compare("score, varied winning hands", won, _score, _peer_score, _PEER)

    ready = batches(((call, call.waiting()) for call in varied(4)), size // 5)
    yield compare("waits with totals, ready hands", ready, _waits, _peer_waits, f"34 x {_PEER}")
