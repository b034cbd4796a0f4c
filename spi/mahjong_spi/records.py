"""Games that were played elsewhere, as a pack reads them from another site's file."""

from dataclasses import dataclass
from typing import Generic

from mahjong_spi.actions import S
from mahjong_spi.results import HandResult


@dataclass(frozen=True, slots=True)
class RecordedHand(Generic[S]):
    """One hand, as a deal and the moves that follow. Players run in the record's order."""

    title: str
    state: S
    """Just after the deal. Tiles that the record does not show may have any face."""
    script: tuple[tuple[int, str], ...]
    """Actors and action keys, passes included, to the hand's end or the first move refused."""
    payments: tuple[int, ...] | None = None
    """Each player's change of score over the hand, if the record gives it."""
    problems: tuple[str, ...] = ()
    """Where the record and the rules disagree, each naming its move. Hosts compare the payments."""
    ruling: HandResult | None = None
    """How the pack judges a hand that ends by a foul, for which its rules have no action."""


@dataclass(frozen=True, slots=True)
class Record(Generic[S]):
    """A game, or a single hand where the site keeps no games."""

    name: str
    """The site's id for it, or empty."""
    source: str
    """The format, for people, such as ``"Tenhou mjlog"``."""
    players: tuple[str, ...]
    hands: tuple[RecordedHand[S], ...]
    remarks: tuple[str, ...] = ()
    """What a reader should know, such as a house rule that the pack does not play."""
