"""The part of a pack that is particular to its variant: how one hand is played."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from copy import copy, deepcopy
from typing import ClassVar

from mahjong_spi.actions import Event
from mahjong_spi.helpers.tiles import Tiles
from mahjong_spi.helpers.window import Answer
from mahjong_spi.notes import Notes
from mahjong_spi.results import HandResult, Line
from mahjong_spi.setup import MatchSetup
from mahjong_spi.views import Move


class HandRules(ABC):
    """Subclass this with ``begin``, ``choices`` and ``settle``.

    ``begin`` and ``settle`` work on a private copy, so they may change it and keep anything in
    attributes of their own. The other methods must change nothing. Keep tile ids there and never
    faces, since ``resample`` gives hidden tiles new faces.
    """

    # Slots hold what is immutable, so that a copy need go deep only into the author's __dict__.
    __slots__ = (
        *("names", "options", "profile", "past", "tiles", "phase", "turn", "in_play"),
        *("payments", "result", "history", "events", "_lines", "__dict__"),
    )

    delays_ms: ClassVar[Mapping[str, int]] = {}
    """How long players have in each phase, where that is not 20 seconds."""

    def __init__(self, setup: MatchSetup, past: tuple[HandResult, ...], tiles: Tiles) -> None:
        self.names, self.options, self.profile = setup.players, setup.options, setup.profile
        self.past = past
        """The results of the earlier hands: all that a hand knows of them."""
        self.tiles = tiles
        self.phase = ""
        self.turn = len(past) % len(self.names)
        """Whose turn it is, or whose tile may be claimed. The deal passes round the table."""
        self.in_play: int | None = None
        """The tile that may be claimed."""
        self.payments = (0,) * len(self.names)
        self.result: HandResult | None = None
        self.history: tuple[Move, ...] = ()
        self.events: tuple[Event, ...] = ()
        self._lines: tuple[Line, ...] = ()

    @abstractmethod
    def begin(self) -> None:
        """Deal from ``self.tiles``, a shuffled wall, and play up to the first decision."""

    @abstractmethod
    def choices(self, player: int) -> Sequence[Answer]:
        """What this player may do now, judged by what they know. A timeout takes the last."""

    @abstractmethod
    def settle(self, answers: Mapping[int, Answer]) -> None:
        """Play on to the next decision, or ``end`` the hand.

        ``answers`` holds those of the highest priority, nearest player first. It is empty if all
        passed or nobody was asked.
        """

    def notes(self, viewer: int | None) -> Notes:
        """Badges, marks and counters. A player's pending answer is added for you."""
        return Notes()

    def tell(
        self, kind: str, text: str, player: int | None = None, tiles: Iterable[int] = ()
    ) -> None:
        """Tell everyone. Of the tiles they learn the faces that lie face up, and no others."""
        shown = self.tiles.shown(tiles)
        self.events += (Event(kind, text, player, shown),)
        if player is not None:
            self.history += (Move(kind, player, *(shown[-1] if shown else ())),)

    def pay(self, payers: Iterable[int], payee: int, points: int, reason: str) -> None:
        """Each payer gives the points at once. The reason becomes a line of the hand's result."""
        payments = list(self.payments)
        for payer in payers:
            payments[payer] -= points
            payments[payee] += points
        self._lines += (Line(reason, str(payments[payee] - self.payments[payee])),)
        self.payments = tuple(payments)

    def end(self, summary: str, winners: Iterable[int] = ()) -> None:
        title = f"Hand {len(self.past) + 1}"
        self.result = HandResult(title, summary, tuple(winners), self.payments, self._lines)
        self.phase, self.in_play, self.tiles.drawn = "ended", None, None
        self.tell("hand_end", summary)


def draft_of(hand: HandRules) -> HandRules:
    """A copy that can be changed, with no events yet."""
    draft = copy(hand)
    draft.tiles, draft.events = copy(hand.tiles), ()
    draft.__dict__ = deepcopy(hand.__dict__)
    return draft
