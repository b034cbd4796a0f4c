"""Comparing what a record says of each hand with what the pack's engine makes of its moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from mahjong_host.records.reading import played_out
from mahjong_spi import HandResult, Record, RecordedHand, RulePack


@dataclass(frozen=True, slots=True)
class CheckedHand:
    title: str
    result: HandResult | None
    """As the pack judges it, or ``None`` if the moves do not reach the hand's end."""
    scores: tuple[int, ...]
    """Each player's change over the hand, in the record's order, as far as it was played."""
    problems: tuple[str, ...]

    @property
    def ok(self) -> bool:
        return not self.problems


def check_record(pack: RulePack[Any], record: Record[Any]) -> Iterator[CheckedHand]:
    return (_checked(pack, hand) for hand in record.hands)


def signed(payments: Sequence[int]) -> str:
    return " ".join(f"{payment:+}" if payment else "0" for payment in payments)


def _checked(pack: RulePack[Any], hand: RecordedHand[Any]) -> CheckedHand:
    state = hand.state
    for move in played_out(pack, hand):
        state = move.state
    before, after = pack.results(hand.state), pack.results(state)
    result = hand.ruling or next(iter(after.hands[len(before.hands) :]), None)
    problems = hand.problems
    if result is None:
        scores = tuple(now - then for now, then in zip(after.scores, before.scores, strict=True))
        problems = problems or ("the record stops before the hand ends",)
    else:
        scores = result.payments
        if hand.payments is not None and tuple(hand.payments) != scores:
            problems += (
                f"at the last move the record pays {signed(hand.payments)}, "
                f"and the rules pay {signed(scores)}",
            )
    return CheckedHand(hand.title, result, scores, problems)
