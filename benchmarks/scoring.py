"""Scoring and waits against PyMahjongGB, on hands that neither has seen."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from MahjongGB import MahjongFanCalculator as peer_calculator

from benchmarks.harness import Row, compare
from benchmarks.winning_hands import Call, rich, varied
from mahjong_core.tiles import CODES, KINDS
from mcr_rulepack.hand import Hand
from mcr_rulepack.mahjonggb import MahjongFanCalculator
from mcr_rulepack.scoring import BOTZONE, score, waits

_PEER = "PyMahjongGB"


def _calling(calculator: Callable[..., object]) -> Callable[[Sequence[Call]], None]:
    def work(calls: Sequence[Call]) -> None:
        for call in calls:
            calculator(*call)

    return work


def _score(cases: Sequence[tuple[Call, Hand]]) -> None:
    for _, hand in cases:
        score(hand, BOTZONE)


def _peer_score(cases: Sequence[tuple[Call, Hand]]) -> None:
    for call, _ in cases:
        peer_calculator(*call)


def _waits(cases: Sequence[tuple[Call, Hand]]) -> None:
    for _, hand in cases:
        waits(hand, BOTZONE)


def _peer_waits(cases: Sequence[tuple[Call, Hand]]) -> None:
    """One call for each kind, which gives only one of the two totals that ``waits`` does."""
    codes = CODES[:KINDS]
    for (pack, hand, _, *rest), _ in cases:
        for code in codes:
            try:  # noqa: SIM105  # suppress() would cost the peer a tenth of its time.
                peer_calculator(pack, hand, code, *rest)
            except TypeError:
                pass


def run(quick: bool) -> Iterator[Row]:
    rounds, size = (4, 1000) if quick else (11, 10_000)

    def batches(cases: Iterator, each: int) -> list[list]:
        return [list(islice(cases, each)) for _ in range(rounds)]

    ours, peer = _calling(MahjongFanCalculator), _calling(peer_calculator)
    for name, calls in (("varied winning hands", varied(1)), ("hands rich in rare fans", rich(2))):
        yield compare(f"MahjongFanCalculator, {name}", batches(calls, size), ours, peer, _PEER)

    plain = (call._replace(last_of_kind=False, kong=False) for call in varied(3))
    won = batches(((call, call.won()) for call in plain), size)
    yield compare("score, varied winning hands", won, _score, _peer_score, _PEER)

    ready = batches(((call, call.waiting()) for call in varied(4)), size // 5)
    yield compare("waits with totals, ready hands", ready, _waits, _peer_waits, f"34 x {_PEER}")
