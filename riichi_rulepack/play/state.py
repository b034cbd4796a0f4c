"""The state of one hand. Only the engine makes these, so each one has been reached by play."""

from typing import Final, NamedTuple, TypeAlias

from riichi_rulepack.moves import CLAIMABLE, SEATS, Act, Event
from riichi_rulepack.play.legal import discardable, legal_moves
from riichi_rulepack.play.outcome import Outcome, Standing
from riichi_rulepack.play.round import Round, from_hand
from riichi_rulepack.play.wall import INDICATORS, URA_INDICATORS, Wall

Entry: TypeAlias = tuple[Event, bytes]
"""An event, and the pieces that it moves or shows. A called piece is not among them."""

Options: TypeAlias = tuple[tuple[Event, ...], ...]
NO_OPTIONS: Final[Options] = ((), (), (), ())


class Setting(NamedTuple):
    """What stays the same through a hand."""

    standing: Standing
    wall: Wall
    always_ask: bool
    """Ask all three opponents about every tile, so that a pause tells nothing."""


class HandState(NamedTuple):
    setting: Setting
    round: Round
    """With all four hands showing."""
    pieces: tuple[bytes, ...]
    """Each seat's concealed pieces, in the order acquired. Sorting would tell of their faces."""
    history: tuple[Entry, ...]
    options: Options = NO_OPTIONS
    """What each seat may still choose, discards aside."""
    answers: tuple[Event, ...] = ()
    """Those given about the tile on offer, in order of seat."""
    outcome: Outcome | None = None

    @property
    def wall(self) -> Wall:
        return self.setting.wall

    @property
    def claiming(self) -> bool:
        """Whether a discard or an added kan's tile is on offer."""
        return self.round.last.act in CLAIMABLE

    def to_act(self) -> list[int]:
        """The seats that have something to decide."""
        if self.claiming:
            return [seat for seat in SEATS if self.options[seat]]
        return [] if self.outcome else [self.round.last.seat]

    def legal_moves(self, seat: int) -> list[Event]:
        return list(self.options[seat]) if self.claiming else legal_moves(self.round, seat)

    def view(self, seat: int) -> Round:
        return self.round.seen_by(seat)

    def events(self) -> list[Event]:
        """All that has happened since the deal, with every draw showing."""
        return [event for event, _ in self.history]

    def discardable(self, seat: int) -> bytes:
        """The pieces that a seat may discard now."""
        round_, pieces = self.round, self.pieces[seat]
        if round_.last.seat != seat:
            return b""
        allowed, player = discardable(round_), round_.players[seat]
        if allowed is player.hand:
            return pieces
        if player.deposited:
            pieces = pieces[-1:]  # of like tiles, riichi allows only the very one drawn
        return bytes([piece for piece in pieces if self.wall.faces[piece] in allowed])

    def pieces_for(self, move: Event) -> bytes:
        """The pieces that a move takes from the hand. For a win, the winning piece."""
        wall = self.wall
        if move.act is Act.WIN:
            return self.history[-1][1]
        held = self.pieces[move.seat]
        if move.act is Act.DISCARD:
            if move.as_drawn:
                return held[-1:]
            # Not the drawn piece, if there is another like it.
            return bytes([next(piece for piece in held if wall.faces[piece] == move.face)])
        if not move.consumed:
            return b""
        spare = sorted(held, key=wall.precedence.index)
        taken = []
        for face in from_hand(move):
            taken.append(next(piece for piece in spare if wall.faces[piece] == face))
            spare.remove(taken[-1])
        return bytes(taken)

    def indicator_pieces(self) -> bytes:
        return self.wall.pieces_at(INDICATORS[: len(self.round.indicators)])

    def ura_pieces(self) -> bytes:
        """Those under the indicators that are turned over."""
        return self.wall.pieces_at(URA_INDICATORS[: len(self.round.indicators)])
