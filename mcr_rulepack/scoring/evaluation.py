"""Scoring a hand that has been checked, and paying for it."""

from collections.abc import Callable
from typing import Final, NoReturn, final

from mahjong_core.tiles import SHORT_NAMES, Wind
from mcr_rulepack.context import Context
from mcr_rulepack.errors import ContextError, HandError
from mcr_rulepack.hand import Hand, check_hand
from mcr_rulepack.scoring.awards import Award, Sets, award
from mcr_rulepack.scoring.counting import sheet_of
from mcr_rulepack.scoring.fans import Fan
from mcr_rulepack.scoring.groups import KONG, MELDS, Reading
from mcr_rulepack.scoring.profiles import GREEN_BOOK, MINIMUM, Profile
from mcr_rulepack.scoring.shapes import setless_reading
from mcr_rulepack.scoring.sheet import Sheet

BASE_PAYMENT: Final = 8
"""What each of the other three pays a winner, beside the points of the hand."""

_FLOWER_TILES: Final = Fan.FLOWER_TILES.id


@final
class Evaluation:
    """What a hand scores. Immutable, and issued only by ``score``."""

    __slots__ = ("_sheet", "hand", "profile")

    hand: Hand
    profile: Profile
    _sheet: Sheet | None

    def __new__(cls, *args: object, **kwargs: object) -> "Evaluation":
        raise TypeError("an Evaluation is issued only by score()")

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("Evaluation cannot be subclassed")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("an Evaluation is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("an Evaluation is immutable")

    def __reduce__(self) -> tuple[Callable[[Hand, Profile], "Evaluation"], tuple[Hand, Profile]]:
        # A copy is scored afresh, so there are no stored points to tamper with.
        return score, (self.hand, self.profile)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Evaluation):
            return NotImplemented
        return self.hand == other.hand and self.profile is other.profile

    def __hash__(self) -> int:
        return hash((self.hand, self.profile))

    def __repr__(self) -> str:
        result = f"{self.total} points {self.fans}" if self.winning_shape else "no winning shape"
        return f"<Evaluation {self.profile.id}: {result}>"

    @property
    def winning_shape(self) -> bool:
        return self._sheet is not None

    @property
    def legal_win(self) -> bool:
        return self.qualifying >= MINIMUM

    @property
    def qualifying(self) -> int:
        """The points that count towards the minimum: all but the flowers'."""
        return self._sheet.points if self._sheet else 0

    @property
    def total(self) -> int:
        """The points with the flowers'; 0 without a winning shape."""
        if self._sheet is None:
            return 0
        return self._sheet.points + flower_points(self.hand.context, self.profile)

    @property
    def fans(self) -> dict[str, int]:
        """How often each fan scores, by id, flowers included. A new dict each time."""
        if self._sheet is None:
            return {}
        fans = {line.id: line.count for line in self._sheet.lines}
        if flowers := self.hand.context.flowers:
            fans[_FLOWER_TILES] = flowers
        return fans

    @property
    def awards(self) -> tuple[Award, ...]:
        """Each fan with its points and the sets that earned it, the most valuable first."""
        if self._sheet is None:
            return ()
        reading = self._groups(self._sheet)
        awards = [award(line, reading, self.hand) for line in self._sheet.lines]
        if self.hand.context.flowers:
            points = flower_points(self.hand.context, self.profile)
            awards.append(Award(Fan.FLOWER_TILES, self.hand.context.flowers, points, ()))
        return tuple(awards)

    @property
    def reading(self) -> Sets:
        """The groups of the reading that was scored: melds, other sets, then pairs."""
        if self._sheet is None:
            return ()
        groups = (group.tiles for group in self._groups(self._sheet))
        return tuple(sorted(groups, key=lambda tiles: len(tiles) == 2))

    def _groups(self, sheet: Sheet) -> Reading:
        return sheet.reading or setless_reading(self.hand.counts)


def score(hand: Hand, profile: Profile = GREEN_BOOK) -> Evaluation:
    """Score 14 tiles, won on the last concealed one in the way that ``hand.context`` says.

    A hand that is no winning shape, or under the minimum, is no error: see the result's
    ``winning_shape`` and ``legal_win``. Raises ``HandError`` for another number of tiles, and
    ``ContextError`` for a way of winning that cannot happen.
    """
    check_arguments(hand, profile, 14, "scoring needs 14 tiles, the winning tile last")
    _check_way_of_winning(hand)
    sheet = sheet_of(hand.counts, hand.melds, hand.concealed[-1], hand.context, profile.point_table)
    evaluation = object.__new__(Evaluation)
    object.__setattr__(evaluation, "hand", hand)
    object.__setattr__(evaluation, "profile", profile)
    object.__setattr__(evaluation, "_sheet", sheet)
    return evaluation


def settle(evaluation: Evaluation, discarder: Wind | None) -> tuple[int, int, int, int]:
    """What East, South, West and North each gain or pay; the sum is zero.

    The winner is the seat in the hand's context. ``discarder`` gave up the winning tile, by a
    discard or a robbed kong, and is None for a self-draw. Raises ``HandError`` for a hand that is
    no legal win, and ``ContextError`` for a discarder that the context rules out.
    """
    if not isinstance(evaluation, Evaluation):
        raise TypeError(f"settle() needs an Evaluation, not {type(evaluation).__name__}")
    # Python cannot seal an object, so pay for what the hand scores, not for what it is said to.
    scored = score(evaluation.hand, evaluation.profile)
    if not scored.winning_shape:
        raise HandError("not_a_win", "the hand is not a winning shape")
    if not scored.legal_win:
        message = f"a win needs {MINIMUM} points before flowers; the hand has {scored.qualifying}"
        raise HandError("below_minimum", message)
    context = scored.hand.context
    _check_discarder(context, discarder)
    payments = [
        -BASE_PAYMENT - (scored.total if context.self_draw or seat == discarder else 0)
        for seat in Wind
    ]
    payments[context.seat] -= sum(payments)
    east, south, west, north = payments
    return east, south, west, north


def flower_points(context: Context, profile: Profile) -> int:
    return context.flowers * profile.points(Fan.FLOWER_TILES)


def check_arguments(hand: Hand, profile: Profile, tiles: int, need: str) -> None:
    check_hand(hand)
    if not isinstance(profile, Profile):
        raise TypeError(f"expected a Profile, such as those in PROFILES, not {profile!r}")
    size = len(hand.concealed) + 3 * len(hand.melds)
    if size != tiles:
        raise HandError("tile_count", f"{need}; this hand has {size} (a kong counts as three)")


def _check_way_of_winning(hand: Hand) -> None:
    context, tile = hand.context, hand.concealed[-1]
    if not (context.last_of_kind or context.kong):
        return
    name = SHORT_NAMES[tile]
    held = hand.concealed.count(tile) > 1
    if context.last_of_kind and held:
        message = f"{name} cannot be the last of its kind: the hand conceals another"
        raise ContextError("not_last_of_kind", message)
    if not context.kong:
        return
    if context.self_draw:
        if not any(MELDS[meld].kind == KONG for meld in hand.melds):
            message = "the winning tile cannot replace a kong: the hand has none"
            raise ContextError("no_kong", message)
    elif held or any(tile in meld.tiles for meld in hand.melds):
        message = f"a kong of {name} cannot be robbed: the hand holds another {name}"
        raise ContextError("cannot_rob", message)
    elif context.last_of_wall:
        message = "a kong cannot be robbed after the last tile of the wall: none may be made then"
        raise ContextError("cannot_rob", message)


def _check_discarder(context: Context, discarder: Wind | None) -> None:
    if context.self_draw:
        if discarder is not None:
            raise ContextError("bad_discarder", "a self-drawn win has no discarder")
    elif discarder is None:
        raise ContextError("bad_discarder", "a win that is not self-drawn needs a discarder")
    elif discarder not in range(4):
        raise ContextError("bad_discarder", f"{discarder!r} is not a seat")
    elif discarder == context.seat:
        raise ContextError("bad_discarder", "the winner cannot be the discarder")
