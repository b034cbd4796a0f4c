"""Botzone's judge, on our engine: it sends four requests, takes four replies, and keeps the log.

The rules are all the engine's. This adds only what Botzone's protocol adds: every bot answers
every request, a claim names its discard, and a wrong reply ends the hand as a foul,
unless a valid claim outranks it.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Final, NamedTuple

from mahjong_core.tiles import Wind
from mcr_rulepack.botzone.announcing import Announcement, announce, foul, opening
from mcr_rulepack.botzone.log import PASS, SEATS, Reply
from mcr_rulepack.botzone.replies import ReplyMove, choices
from mcr_rulepack.errors import StateError
from mcr_rulepack.notation import quote
from mcr_rulepack.play import (
    Act,
    HandState,
    Move,
    Phase,
    Rules,
    SeatView,
    Wall,
    apply,
    deal,
    time_out,
)
from mcr_rulepack.scoring import BOTZONE, MINIMUM

# Botzone announces every discard, so the engine must stop at each, claimable or not.
_RULES: Final = Rules(BOTZONE, always_ask=True)
_PASSING: Final = ReplyMove(Move(Act.PASS))
_DECISIVE: Final = (Act.WIN, Act.PUNG, Act.KONG)
_ONLY_PASS: Final = {"PASS": _PASSING}


class Foul(NamedTuple):
    seat: int
    code: str
    """``WA`` for an illegal reply, ``WH`` for a false win, or a failed bot's verdict."""
    reason: str


class Decision(NamedTuple):
    """A choice that a player made. ``state.view(seat)`` is what they knew."""

    step: int
    """The step whose request they answered."""
    state: HandState
    seat: int
    move: Move


class Judge:
    """Referees one duplicate hand: send ``requests``, ``answer`` them, until ``finished``."""

    def __init__(self, wall: Wall, prevalent: Wind | int = Wind.EAST) -> None:
        if not wall.duplicate:
            raise StateError("bad_wall", "Botzone's hand is played on a duplicate wall")
        self.state: HandState = deal(wall, _RULES, prevalent)
        """The engine's state. It runs ahead of the requests at the deal and after a kong."""
        self.foul: Foul | None = None
        self.decisions: list[Decision] = []
        """Every move in turn, and every answer of a seat that could claim, outranked or not."""
        self._untold = deque(opening(self.state))
        self._now = self._untold.popleft()
        self._past: list[tuple[Announcement, tuple[Reply, ...]]] = []

    @property
    def finished(self) -> bool:
        return self._now.scores is not None

    @property
    def requests(self) -> tuple[str, ...]:
        """What to send each bot now; nothing once the hand is finished."""
        return self._now.requests

    @property
    def display(self) -> Mapping[str, object]:
        """What has just happened, as the log will show it."""
        return self._now.display

    @property
    def scores(self) -> tuple[int, ...]:
        """All zero until the hand is finished."""
        return self._now.scores or (0,) * len(SEATS)

    def legal_replies(self, seat: int) -> tuple[str, ...]:
        return () if self.finished else tuple(self._choices(seat))

    def answer(self, replies: Sequence[str | Reply], *, blame: object = None) -> None:
        """Take each bot's reply, East first, and move on to the next requests or the end.

        Only one of several offenders pays: a failed bot before an illegal reply, counting from the
        player in turn; or the seat ``blame``, if it is among them.
        """
        if self.finished:
            raise StateError("hand_over", "the hand is finished, and takes no more replies")
        if len(replies) != len(SEATS) or isinstance(replies, str):
            raise StateError("bad_replies", "each of the four bots replies to every request")
        given = tuple([Reply(reply) if isinstance(reply, str) else reply for reply in replies])
        chosen = [self._choice(seat, reply) for seat, reply in enumerate(given)]
        if offenders := self._offenders(given, chosen):
            offender = min(
                offenders,
                key=lambda s: (s != blame, given[s].verdict == "OK", (s - self.state.turn) % 4),
            )
            self.foul = self._explain(offender, given[offender])
            self._untold = deque([foul(self.foul.code, offender, self.display["tileCnt"])])
        elif not self._untold:
            told = len(self.state.history)
            self._play(chosen)
            self._untold.extend(announce(self.state, self.state.history[told:]))
        self._past.append((self._now, given))
        self._now = self._untold.popleft()

    def log(self) -> list[dict[str, object]]:
        """The hand so far as Botzone's match log, ready for ``json.dumps``."""
        entries = []
        for announcement, replies in self._past:
            entries.append(_entry(announcement))
            entries.append({str(seat): reply._asdict() for seat, reply in enumerate(replies)})
        return [*entries, _entry(self._now)]

    def _choices(self, seat: int) -> Mapping[str, ReplyMove]:
        # While announcements are still untold, the engine is ahead and nobody may act on it.
        return _ONLY_PASS if self._untold else choices(self.state, seat) or _ONLY_PASS

    def _choice(self, seat: int, reply: Reply) -> ReplyMove | None:
        if reply == PASS and (seat != self.state.turn or self.state.phase is Phase.CLAIMS):
            return _PASSING  # nearly every reply, so worth a short cut
        if reply.verdict != "OK":
            return None
        return self._choices(seat).get(" ".join(reply.response.split()))

    def _offenders(self, given: Sequence[Reply], chosen: Sequence[ReplyMove | None]) -> list[int]:
        """Botzone stops reading the claims at the first valid win, or else pung or kong."""
        wrong = [seat for seat in SEATS if not chosen[seat]]
        if not wrong or self._untold or self.state.phase is not Phase.CLAIMS:
            return wrong
        order = sorted(SEATS, key=lambda seat: _reading_order(given[seat], seat - self.state.turn))
        read = takewhile(lambda seat: (chosen[seat] or _PASSING).move.act not in _DECISIVE, order)
        return [seat for seat in read if seat in wrong]

    def _play(self, chosen: Sequence[ReplyMove | None]) -> None:
        """A choice is ``None`` for a wrong reply that was outranked."""
        before = self.state
        valid = {seat: choice for seat, choice in enumerate(chosen) if choice}
        if before.phase is Phase.TURN:
            self._take_turn(valid[before.turn].move)
            return
        for seat, choice in valid.items():
            if len(before.calls[seat]) > 1:
                self.decisions.append(Decision(len(self._past), before, seat, choice.move))
            if choice is not _PASSING:
                self._apply(seat, choice.move)
        if self.state.decision == before.decision:
            self.state = time_out(self.state).state  # the rest have passed
        if self.state.history[-1].act in (Act.CHOW, Act.PUNG):
            self._take_turn(Move(Act.DISCARD, valid[self.state.turn].discard))

    def _take_turn(self, move: Move) -> None:
        self.decisions.append(Decision(len(self._past), self.state, self.state.turn, move))
        self._apply(self.state.turn, move)

    def _apply(self, seat: int, move: Move) -> None:
        self.state, _, violation = apply(self.state, seat, move)
        assert violation is None, "the engine rejected a move that it offered"

    def _explain(self, seat: int, reply: Reply) -> Foul:
        response, verdict = reply
        if verdict != "OK":
            return Foul(seat, verdict, f"player {seat}'s bot failed with {quote(verdict)}")
        if response.strip() == "HU" and not self._untold and self.state.legal_moves(seat):
            lack = false_win_lack(self.state.view(seat))
            return Foul(seat, "WH", f"player {seat} declares {lack}")
        allowed = _summary(self.legal_replies(seat))
        return Foul(seat, "WA", f"player {seat} replies {quote(response)}, but may only {allowed}")


def false_win_lack(view: SeatView) -> str:
    """What is wrong with a win that was declared, in words."""
    points = view.points()
    if points >= MINIMUM:
        return "a win that the table refuses"
    return (
        f"a win with only {points} of {MINIMUM} points" if points else "a win with no winning shape"
    )


def _reading_order(reply: Reply, distance: int) -> tuple[int, int]:
    """Three rounds from the discarder: for wins and failed bots, for pungs and kongs, for chows."""
    distance %= 4
    if not distance or reply.verdict != "OK" or reply.response.strip() == "HU":
        return 0, distance
    return 2 if reply.response.lstrip().startswith("CHI") else 1, distance


def _summary(replies: Sequence[str]) -> str:
    """``HU, PLAY W1/W2/B5``: replies that differ only in their last tile, run together."""
    tiles: dict[str, list[str]] = {}
    for reply in replies:
        verb, _, tile = reply.rpartition(" ")
        tiles.setdefault(verb or tile, []).append(tile if verb else "")
    return ", ".join(f"{verb} {'/'.join(last)}".strip() for verb, last in tiles.items())


def _entry(announcement: Announcement) -> dict[str, object]:
    display, requests, scores = announcement
    output = {
        "command": "request" if scores is None else "finish",
        "content": {str(seat): each for seat, each in enumerate(scores or requests)},
        "display": display,
    }
    return {"output": output, "verdict": "OK"}
