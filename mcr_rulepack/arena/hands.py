"""Playing one wall in each of its seatings. Nothing here depends on where or when it runs."""

import json
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from hashlib import blake2b
from time import perf_counter, thread_time
from typing import Final, NamedTuple

from mahjong_core.tiles import Wind
from mcr_rulepack.arena.entrants import Entrant, Seating
from mcr_rulepack.arena.programs import Conversation, Program
from mcr_rulepack.botzone import Foul, Judge, Reply, format_reply
from mcr_rulepack.botzone.asking import ask_bot
from mcr_rulepack.botzone.replies import NAMES_DISCARD
from mcr_rulepack.play import Act, HandState, Move, Rules, Wall, apply, deal, play_out, time_out
from mcr_rulepack.scoring import BOTZONE

_RULES: Final = Rules(BOTZONE)


class Played(NamedTuple):
    """One hand. Tuples of four run East to North."""

    name: str
    seating: Seating
    scores: tuple[int, ...]
    winner: int | None
    discarder: int | None
    discards: int
    """How many the winner made."""
    foul: Foul | None
    seconds: tuple[list[float], ...]
    """For each decision of each seat."""
    log: str


class _Seat:
    """An entrant at the table, and the time that it takes."""

    def __init__(self, entrant: Entrant, seat: int, seed: int) -> None:
        self.entrant, self.seat, self.seed = entrant, seat, seed
        self.seconds: list[float] = []
        player = entrant.player
        self.conversation = Conversation(player) if isinstance(player, Program) else None

    def move(self, state: HandState) -> Move:
        name, bot = self.entrant
        assert not isinstance(bot, Program)
        view = state.view(self.seat)
        legal = state.legal_moves(self.seat)
        start = thread_time()
        move = ask_bot(bot, view, self.seed, legal, name).move
        self.seconds.append(thread_time() - start)
        return move

    def reply(self, judge: Judge) -> str | Reply:
        deciding = judge.legal_replies(self.seat) != ("PASS",)
        if self.conversation:
            start = perf_counter()
            reply = self.conversation.ask(judge.requests[self.seat])
            if deciding:
                self.seconds.append(perf_counter() - start)
            return reply
        if not deciding:
            return "PASS"
        move = self.move(judge.state)
        if move.act not in NAMES_DISCARD:
            return format_reply(move)
        claimed = time_out(apply(judge.state, self.seat, move).state).state
        return format_reply(move, self.move(claimed).tile)


@dataclass(frozen=True, slots=True)
class Contest:
    """All that a worker needs in order to play any wall."""

    entrants: tuple[Entrant, ...]
    seatings: tuple[Seating, ...]
    seed: int
    logged: bool

    def __call__(self, number: int) -> list[Played]:
        wall = Wall.keyed(self._hash("walls", 32), number, duplicate=True)
        return [self._play(wall, number, order) for order in range(len(self.seatings))]

    def _hash(self, purpose: str, size: int) -> bytes:
        return blake2b(f"arena/{self.seed}/{purpose}".encode(), digest_size=size).digest()

    def _play(self, wall: Wall, number: int, order: int) -> Played:
        name, seating = f"seed {self.seed} wall {number} seating {order}", self.seatings[order]
        # A seat keeps its luck in every seating, as it keeps its tiles.
        seats = [
            _Seat(self.entrants[entrant], seat, int.from_bytes(self._hash(f"{number}/{seat}", 7)))
            for seat, entrant in enumerate(seating)
        ]
        prevalent, foul, log = Wind(number % 4), None, ""
        try:
            if self.logged or any(seat.conversation for seat in seats):
                judge = Judge(wall, prevalent)
                foul = _referee(judge, seats)
                state, scores = judge.state, judge.scores
                if self.logged:
                    players = [seat.entrant.name for seat in seats]
                    record = {"_id": name, "players": players, "log": judge.log()}
                    log = json.dumps(record, separators=(",", ":")) + "\n"
            else:  # the same hand as before the judge, without the cost of spelling it out
                state = play_out(deal(wall, _RULES, prevalent), lambda now, s: seats[s].move(now))
                assert state.outcome
                scores = state.outcome.payments
        except Exception as error:
            error.add_note(f"In the arena's hand: {name}")
            raise
        outcome = None if foul else state.outcome
        winner, discarder = (outcome.winner, outcome.discarder) if outcome else (None, None)
        discards = sum([act is Act.DISCARD and by == winner for act, by, _, _ in state.history])
        seconds = tuple([seat.seconds for seat in seats])
        return Played(name, seating, scores, winner, discarder, discards, foul, seconds, log)


def _referee(judge: Judge, seats: Sequence[_Seat]) -> Foul | None:
    with ExitStack() as running:
        for seat in seats:
            if seat.conversation:
                running.enter_context(closing(seat.conversation))
        while not judge.finished:
            judge.answer([seat.reply(judge) for seat in seats])
    foul = judge.foul
    if foul and (offender := seats[foul.seat].conversation) and offender.failure:
        return foul._replace(reason=offender.failure)
    return foul
