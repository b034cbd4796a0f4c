"""What self-play says of the trials' chance of winning.

Trials flatter a ready hand that hopes for a better wait, since each of them knows whether one will
come. They slight a hand that wins as it stands, and an open one. Uncorrected, the bot would declare
riichi and call too seldom. Here are two ready hands to which the trials give an even chance, the
first all on its waits and the second only half:

>>> [round(corrected(0.5, on_waits, ready=True, closed=True), 2) for on_waits in (0.5, 0.25)]
[0.56, 0.32]
"""

from typing import Final, NamedTuple

from mahjong_core.method import Logistic
from mahjong_core.method.logistic import log_odds


class _Features(NamedTuple):
    odds: float
    ready: bool
    closed_hopes: float
    """Of a ready hand's chance, the share that needs another wait first."""
    open_hopes: float
    open_unready: bool


_CORRECTION: Final = Logistic(
    0, {"odds": 1, "ready": 0.25, "closed_hopes": -2, "open_hopes": -0.75, "open_unready": 0.36}
)
"""Rounded from regressions of results on forecasts, in 300 games of two estimators and two plain
players."""


def corrected(chance: float, on_waits: float, *, ready: bool, closed: bool) -> float:
    """``on_waits`` is the part of ``chance`` that the hand has as it stands."""
    if chance >= 1:
        return 1
    hopes = ready * (1 - on_waits / chance)
    features = _Features(
        log_odds(chance), ready, hopes * closed, hopes * (not closed), not (closed or ready)
    )
    return _CORRECTION.chance(features)
