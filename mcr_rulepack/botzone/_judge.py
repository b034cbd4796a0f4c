"""Botzone's judge, on our engine: it sends four requests, takes four replies, and keeps the log.

The rules are all the engine's. This adds only what Botzone's protocol adds: every bot answers
every request, a claim names its discard, and any wrong reply ends the hand as a foul.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from mcr_rulepack.botzone._announcing import Announcement, announce, foul, opening
from mcr_rulepack.botzone._log import PASS, SEATS, Reply
from mcr_rulepack.botzone._replies import Choice, choices
from mcr_rulepack.errors import StateError
from mcr_rulepack.notation import quote
from mcr_rulepack.play import Act, HandState, Move, Phase, Rules, Wall, apply, deal
from mcr_rulepack.scoring import BOTZONE, MINIMUM
from mcr_rulepack.tiles import Wind

# Botzone announces every discard, so the engine must stop at each, claimable or not.
_RULES: Final = Rules(BOTZONE, always_ask=True)
_ONLY_PASS: Final = {"PASS": Choice(Move(Act.PASS))}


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

    def __init__(self, wall: Wall, prevalent: Wind = Wind.EAST) -> None:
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
        self._offered: dict[int, Mapping[str, Choice]] = {}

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

    def fouls(self, replies: Sequence[str | Reply]) -> list[Foul]:
        """What is wrong with these replies: failed bots first, then from the player in turn on."""
        given = self._four(replies)
        found = [
            Foul(seat, verdict, f"player {seat}'s bot failed with {quote(verdict)}")
            for seat, (_, verdict) in enumerate(given)
            if verdict != "OK"
        ]
        for offset in SEATS:
            seat = (self.state.turn + offset) % len(SEATS)
            response, verdict = given[seat]
            if verdict == "OK" and _tidy(response) not in self._choices(seat):
                found.append(self._explain(seat, response))
        return found

    def answer(self, replies: Sequence[str | Reply], *, blame: object = None) -> None:
        """Take each bot's reply, East first, and move on to the next requests or the end.

        Only one of several offenders pays: the first of ``fouls``, or ``blame`` if among them.
        """
        given = self._four(replies)
        if fouls := self.fouls(given):
            self.foul = next((each for each in fouls if each.seat == blame), fouls[0])
            self._untold = deque([foul(self.foul.code, self.foul.seat, self.display["tileCnt"])])
        elif not self._untold:
            told = len(self.state.history)
            self._play([self._choices(seat)[_tidy(given[seat].response)] for seat in SEATS])
            self._untold.extend(announce(self.state, self.state.history[told:]))
        self._past.append((self._now, given))
        self._now = self._untold.popleft()
        self._offered = {}

    def log(self) -> list[dict[str, object]]:
        """The hand so far as Botzone's match log, ready for ``json.dumps``."""
        entries = []
        for announcement, replies in self._past:
            entries.append(_entry(announcement))
            entries.append({str(seat): reply._asdict() for seat, reply in enumerate(replies)})
        return [*entries, _entry(self._now)]

    def _four(self, replies: Sequence[str | Reply]) -> tuple[Reply, ...]:
        if self.finished:
            raise StateError("hand_over", "the hand is finished, and takes no more replies")
        if len(replies) != len(SEATS) or isinstance(replies, str):
            raise StateError("bad_replies", "each of the four bots replies to every request")
        return tuple([Reply(reply) if isinstance(reply, str) else reply for reply in replies])

    def _choices(self, seat: int) -> Mapping[str, Choice]:
        # While announcements are still untold, the engine is ahead and nobody may act on it.
        if self._untold:
            return _ONLY_PASS
        if seat not in self._offered:
            self._offered[seat] = choices(self.state, seat) or _ONLY_PASS
        return self._offered[seat]

    def _play(self, chosen: list[Choice]) -> None:
        before = self.state
        for seat, (move, _) in enumerate(chosen):
            if (seat == before.turn) == (before.phase is Phase.TURN):
                self._move(before, seat, move)
        claimer = self.state.turn
        if self.state.history[-1].act in (Act.CHOW, Act.PUNG):
            self._move(self.state, claimer, Move(Act.DISCARD, chosen[claimer].discard))

    def _move(self, seen: HandState, seat: int, move: Move) -> None:
        if seen.phase is Phase.TURN or len(self._choices(seat)) > 1:
            self.decisions.append(Decision(len(self._past), seen, seat, move))
        self.state, _, violation = apply(self.state, seat, move)
        assert violation is None, "the engine rejected a move that it offered"

    def _explain(self, seat: int, response: str) -> Foul:
        if _tidy(response) == "HU" and not self._untold and self.state.legal_moves(seat):
            points = self.state.view(seat).points()
            lack = f"only {points} of {MINIMUM} points" if points else "no winning shape"
            return Foul(seat, "WH", f"player {seat} declares a win with {lack}")
        allowed = _summary(self.legal_replies(seat))
        return Foul(seat, "WA", f"player {seat} replies {quote(response)}, but may only {allowed}")


def _tidy(response: str) -> str:
    return response if response == PASS.response else " ".join(response.split())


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
