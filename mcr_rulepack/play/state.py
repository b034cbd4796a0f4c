"""The state of one hand. Only the engine makes these, so each one has been reached by play."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Final, NamedTuple, TypeAlias

from mahjong_core.counts import Counts
from mahjong_core.melds import Meld
from mahjong_core.tiles import Wind
from mahjong_core.tuples import make
from mcr_rulepack.play.moves import DISCARDS, DRAWS, HIDDEN, Act, Event, Move
from mcr_rulepack.play.seat_view import SeatView
from mcr_rulepack.play.wall import Piece, Wall
from mcr_rulepack.scoring import GREEN_BOOK, Evaluation, Profile, settle

Calls: TypeAlias = tuple[tuple[Move, ...], ...]
NO_CALLS: Final[Calls] = ((), (), (), ())


class Rules(NamedTuple):
    profile: Profile = GREEN_BOOK
    always_ask: bool = False
    """Ask all three opponents about every tile, so that a pause tells nothing."""

    @property
    def keep_flowers(self) -> bool:
        """Whether a player may keep or discard a flower, rather than have it replaced at once."""
        return False

    def keeping_flowers(self) -> "Rules":
        """These rules, with ``keep_flowers`` on."""
        return _KeepingFlowers(*self)


class _KeepingFlowers(Rules):
    """A class and not a field, since programs unpack ``Rules`` as a pair."""

    __slots__ = ()

    @property
    def keep_flowers(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _KeepingFlowers) and tuple(self) == tuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((*self, True))

    def __repr__(self) -> str:
        return f"{Rules(*self)!r}.keeping_flowers()"


class Phase(Enum):
    TURN = "turn"
    CLAIMS = "claims"
    ENDED = "ended"
    FLOWERS = "flowers"
    """Before the first turn, where flowers may be kept: each seat chooses which to set aside."""


TURN: Final = Phase.TURN
CLAIMS: Final = Phase.CLAIMS
ENDED: Final = Phase.ENDED


class LaidMeld(NamedTuple):
    """A meld's pieces, lowest tile first and an added one last."""

    pieces: bytes
    claimed: Piece = HIDDEN
    claimed_from: int = HIDDEN


class Holding(NamedTuple):
    """One seat's tiles."""

    pieces: bytes
    """Concealed, in the order acquired. Sorting them would tell of their faces."""
    counts: Counts
    """Without any flower that is kept."""
    waits: int
    """A bit for each tile that completes the shape held between turns."""
    melds: tuple[Meld, ...] = ()
    laid: tuple[LaidMeld, ...] = ()
    river: bytes = b""
    flowers: bytes = b""


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a hand ended: with an evaluation, or drawn."""

    evaluation: Evaluation | None = None
    discarder: Wind | None = None
    """For a robbed kong, its declarer."""
    payments: tuple[int, int, int, int] = field(init=False)
    """East to North. Never given, so never at odds with the evaluation."""

    def __post_init__(self) -> None:
        paid = (0, 0, 0, 0) if self.evaluation is None else settle(self.evaluation, self.discarder)
        object.__setattr__(self, "payments", paid)

    @property
    def winner(self) -> Wind | None:
        return None if self.evaluation is None else self.evaluation.hand.context.seat


class HandState(NamedTuple):
    """Seats are winds, 0 for East; tuples of four run East to North."""

    rules: Rules
    prevalent: Wind
    wall: Wall
    piles: tuple[bytes, ...]
    holdings: tuple[Holding, ...]
    history: tuple[Event, ...]
    phase: Phase
    turn: int
    """The seat in turn, or whose tile may be claimed."""
    calls: Calls
    """What each seat may still choose, discards aside."""
    answers: tuple[tuple[int, Move], ...] = ()
    """Seats that have answered in this claim window, in order of seat."""
    outcome: Outcome | None = None

    @property
    def decision(self) -> int:
        """Counts public moves only, so it does not show whether anyone was asked."""
        return len(self.history)

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        if seat not in range(4):
            return ()
        if self.phase is not TURN or seat != self.turn:
            return self.calls[seat]
        tiles = {self.wall.faces[piece] for piece in self.holdings[seat].pieces}
        return self.calls[seat] + tuple([DISCARDS[tile] for tile in sorted(tiles)])

    def view(self, seat: int) -> SeatView:
        faces = self.wall.faces
        return SeatView.of(
            self.rules.profile,
            seat,
            self.prevalent,
            [faces[piece] for piece in self.holdings[seat].pieces],
            [len(pile) for pile in self.piles],
            [
                Event(event.act, seat, faces[event.piece], event.piece)
                if event.seat == seat and event.act in FACE_DOWN
                else event
                for event in self.history
            ],
        )


FACE_DOWN: Final = DRAWS | {Act.CONCEALED_KONG}


def following(
    before: HandState,
    event: Event,
    phase: Phase,
    piles: tuple[bytes, ...],
    holdings: tuple[Holding, ...],
    calls: Calls,
) -> HandState:
    """The state that an event opens: a new decision, which nobody has answered."""
    history = before.history + (event,)  # noqa: RUF005 (unpacking copies twice)
    return make(
        HandState,
        (
            before.rules,
            before.prevalent,
            before.wall,
            piles,
            holdings,
            history,
            phase,
            event.seat,
            calls,
            (),
            None,
        ),
    )


class Violation(StrEnum):
    """Why the engine rejected a move."""

    UNKNOWN_SEAT = "unknown_seat"
    HAND_OVER = "hand_over"
    STALE = "stale"
    ALREADY_ANSWERED = "already_answered"
    NOT_YOUR_TURN = "not_your_turn"
    ILLEGAL_MOVE = "illegal_move"


class Step(NamedTuple):
    """The new state and what happened; or the very same state, no events and a violation."""

    state: HandState
    events: tuple[Event, ...] = ()
    violation: Violation | None = None
