"""Following one tziakcha hand on the engine, action by action. Seats are winds, 0 for East."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated, Final, NamedTuple

from msgspec import Meta, Struct

from mahjong_core.tiles import CHOW_STARTS, FIRST_FLOWER, FLOWERS, KINDS, SHORT_NAMES, Tile
from mcr_rulepack.botzone import Decision, Foul, Problem
from mcr_rulepack.botzone.judge import false_win_lack
from mcr_rulepack.names import ENGLISH_WINDS
from mcr_rulepack.play import HIDDEN, PASS, WIN, Act, HandState, Move, Phase, apply, time_out
from mcr_rulepack.play.moves import DRAWS
from mcr_rulepack.play.wall import FULL_SET

_PENALTY: Final = 10
_FALSE_WINS: Final = 8
"""Of a hand's ending, bits 0-3 are the winners, and four from this one the false wins."""
_ADDED: Final = 0x300


class SiteAction(Struct, array_like=True):
    """The time that follows these two is not read."""

    code: Annotated[int, Meta(ge=0, lt=64)]
    """The seat times 16, plus the kind."""
    data: Annotated[int, Meta(ge=0)]


class _Kind(IntEnum):
    OPENING = 0
    FLOWER = 1
    DISCARD = 2
    CHOW = 3
    PUNG = 4
    KONG = 5
    WIN = 6
    DRAW = 7
    PASS = 8
    DECLINE = 9


class Followed(NamedTuple):
    state: HandState
    decisions: tuple[Decision, ...]
    payments: tuple[int, ...]
    fouls: tuple[Foul, ...]
    problems: tuple[Problem, ...]


class _RefusedError(Exception):
    """The code and message for an action that the rules do not allow."""


def follow(
    dealt: HandState,
    actions: Sequence[SiteAction],
    ending: int,
    recorded: Sequence[int] | None,
    shared_penalty: bool,
) -> Followed:
    """A false win costs 10 to each opponent if the penalty is shared, or else 40 to nobody."""
    table = _Table(dealt, ending)
    found = []
    try:
        table.follow(actions)
    except _RefusedError as error:
        found.append(error.args)
    outcome = table.state.outcome
    payments = list(outcome.payments if outcome else (0, 0, 0, 0))
    for offender in table.fouls:
        payments = [paid + _PENALTY * shared_penalty for paid in payments]
        payments[offender] -= 4 * _PENALTY
    if not found and recorded is not None and list(recorded) != payments:
        message = f"East to North, the record pays {list(recorded)}, but the engine {payments}"
        found.append(("payments", message))
    problems = tuple(Problem(table.step, f"action {table.step}", *each) for each in found)
    fouls = tuple(table.fouls.values())
    return Followed(table.state, tuple(table.decisions), tuple(payments), fouls, problems)


class _Table:
    """The engine stops at every tile in play, and the answers to it are gathered as they come."""

    def __init__(self, dealt: HandState, ending: int) -> None:
        self.state = dealt._replace(rules=dealt.rules._replace(always_ask=True))
        self.step = 0
        self.decisions: list[Decision] = []
        self.fouls: dict[int, Foul] = {}
        self._winners = {seat for seat in range(4) if (ending >> seat) & 1}
        self._offenders = {seat for seat in range(4) if (ending >> (_FALSE_WINS + seat)) & 1}
        self._answers: dict[int, Move | None] = {}  # None for a claim that is only announced

    def follow(self, actions: Sequence[SiteAction]) -> None:
        for self.step, action in enumerate(actions):
            self._take(*divmod(action.code, 16), action.data)
        self._close_claims()
        for seat in sorted(self._offenders - self.fouls.keys()):
            self.fouls[seat] = Foul(seat, "WH", f"{ENGLISH_WINDS[seat]} declares a false win")
        if self.state.outcome is None and (self._winners or not self.fouls):
            raise _RefusedError("unfinished", "the record ends before the hand does")

    def _take(self, seat: int, kind: int, data: int) -> None:
        if kind in (_Kind.PASS, _Kind.DECLINE):
            if self.state.phase is Phase.CLAIMS:
                self._answers.setdefault(seat, PASS)
            return
        while self.state.phase is Phase.FLOWERS and (kind, seat) != (_Kind.FLOWER, self.state.turn):
            self._play(self.state.turn, PASS)
        match kind:
            case _Kind.OPENING:
                pass
            case _Kind.DRAW:
                self._close_claims()
                self._expect_draw(seat, data)
            case _Kind.FLOWER:
                self._close_claims()
                self._play(seat, Move(Act.FLOWER, FIRST_FLOWER + (data >> 8) % FLOWERS))
                self._expect_draw(seat, data)
            case _Kind.DISCARD:
                self._close_claims()
                self._discard(seat, data)
            case _Kind.CHOW | _Kind.PUNG | _Kind.KONG | _Kind.WIN:
                self._call(seat, _call_of(kind, data), announced=data == 0)
            case _:
                raise _RefusedError("event", f"no action is of kind {kind}")

    def _call(self, seat: int, move: Move, *, announced: bool) -> None:
        # A concealed kong of the first kind may have no bit set, as an announcement has none.
        if announced and not (move.act is Act.CONCEALED_KONG and move in self.state.calls[seat]):
            if self.state.phase is Phase.CLAIMS:
                self._answers[seat] = self._answers.get(seat)
        elif move == WIN and self._is_false(seat):
            lack = false_win_lack(self.state.view(seat))
            self.fouls.setdefault(seat, Foul(seat, "WH", f"{ENGLISH_WINDS[seat]} declares {lack}"))
        elif self.state.phase is Phase.CLAIMS:
            self._require(seat, move)
            self._answers[seat] = move
        else:
            self._play(seat, move)

    def _is_false(self, seat: int) -> bool:
        refused = seat in self._offenders or WIN not in self.state.calls[seat]
        return refused and seat not in self._winners

    def _close_claims(self) -> None:
        """Silence is a pass, unless another's claim may have cut it short."""
        before, answers = self.state, self._answers
        if before.phase is not Phase.CLAIMS:
            return
        silence = PASS if set(answers.values()) <= {PASS, None} else None
        for seat, calls in enumerate(before.calls):
            move = answers.get(seat, silence)
            # After a false win a player may not win, so to pass is no choice of theirs.
            if move and len(calls) > 1 and not (move == PASS and seat in self.fouls):
                self.decisions.append(Decision(self.step, before, seat, move))
                self.state = apply(self.state, seat, move).state
        if self.state.decision == before.decision:
            self.state = time_out(self.state).state
        self._answers = {}

    def _discard(self, seat: int, data: int) -> None:
        move = Move(Act.DISCARD, _tile(data))
        # The engine may have put this very copy in a meld, and kept another.
        piece = self.state.wall.identities.index(data & 0xFF)
        self._play(seat, move, piece if piece in self.state.holdings[seat].pieces else HIDDEN)

    def _play(self, seat: int, move: Move, piece: int = HIDDEN) -> None:
        self._require(seat, move)
        if self.state.calls[seat] != (PASS,):
            self.decisions.append(Decision(self.step, self.state, seat, move))
        self.state = apply(self.state, seat, move, piece).state

    def _require(self, seat: int, move: Move) -> None:
        if move not in self.state.legal_moves(seat):
            lack = f": it is {false_win_lack(self.state.view(seat))}" if move == WIN else ""
            said = f"set {SHORT_NAMES[move.tile]} aside" if move.act is Act.FLOWER else move
            raise _RefusedError("illegal_move", f"{ENGLISH_WINDS[seat]} cannot {said} here{lack}")

    def _expect_draw(self, seat: int, data: int) -> None:
        history = self.state.history
        act, drawer, _, piece = history[-2 if history[-1].act is Act.FLOWER_OFFER else -1]
        told = f"{ENGLISH_WINDS[seat]} draws {SHORT_NAMES[_tile(data)]} in the record"
        if act not in DRAWS or drawer != seat:
            raise _RefusedError("event", f"{told}, but is not due to draw")
        if (due := self.state.wall.faces[piece]) != _tile(data):
            raise _RefusedError("tile", f"{told}, but the wall gives {SHORT_NAMES[due]}")


def _tile(data: int) -> Tile:
    """The low byte is one of the 144."""
    if (data & 0xFF) >= len(FULL_SET):
        raise _RefusedError("tile", f"there is no tile {data & 0xFF}")
    return FULL_SET[data & 0xFF]


def _call_of(kind: int, data: int) -> Move:
    """A meld's bits 0-5 are its tile, the middle one of a chow, and bits 6-7 who gave it."""
    if kind == _Kind.WIN:
        return WIN
    tile, giver = data & 0x3F, (data >> 6) & 3
    if data and not (tile < KINDS and (kind != _Kind.CHOW or tile - 1 in CHOW_STARTS)):
        raise _RefusedError("tile", f"no such meld has tile {tile}")
    if kind == _Kind.CHOW:
        return Move(Act.CHOW, tile - 1)
    if kind == _Kind.PUNG:
        return Move(Act.PUNG, tile)
    if (data & _ADDED) == _ADDED:
        return Move(Act.ADDED_KONG, tile)
    return Move(Act.KONG if giver else Act.CONCEALED_KONG, tile)
