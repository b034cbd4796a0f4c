"""Playing one recorded hand on the engine, and saying at which move it goes wrong."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice, pairwise
from typing import Final

from riichi_rulepack.faces import HIDDEN, KIND, NAMES, Face
from riichi_rulepack.moves import CALLS, CLAIMABLE, DISCARD, DRAW, KANS, NOBODY, Act, Event
from riichi_rulepack.pack.actions import key_of
from riichi_rulepack.pack.scripts import Scripted
from riichi_rulepack.play import Ending, Round, Rules, Standing, Wall, after, deal
from riichi_rulepack.play.round import DRAWS, from_hand
from riichi_rulepack.play.wall import (
    DEALT,
    INDICATORS,
    LIVE,
    REPLACEMENTS,
    URA_INDICATORS,
    Place,
    full_set,
)
from riichi_rulepack.records import HandLog

_WORDS: Final = {ending: ending.value.replace("_", " ") for ending in Ending} | {
    Ending.WIN: "a win",
    Ending.EXHAUSTED: "an exhaustive draw",
}


class _Refused(Exception):
    """Why the move in hand cannot have been played."""


class Reenactment:
    """``dealt`` is the hand's start, ``table`` has it played, and ``problem`` is the first."""

    def __init__(self, log: HandLog, rules: Rules, standing: Standing, names: tuple[str, ...]):
        self._log, self._names = log, names
        wall, surplus = _wall_of(log, standing.dealer, rules.red_fives)
        self.dealt = deal(wall, rules, standing)
        self.table = Scripted(self.dealt)
        self._told = self.dealt.round
        """The round as far as the record has got. The engine runs ahead, to the next decision."""
        self._draws = 0
        if surplus is not None:
            self.problem: str | None = f"the deal or the dora have one {NAMES[surplus]} too many"
        else:
            self.problem = self._play_through() or self._compare_endings()

    def _play_through(self) -> str | None:
        for number, event in enumerate(self._log.events):
            try:
                self._follow(event, self._log.events[number + 1 :])
            except _Refused as refusal:
                move = "the hand is drawn" if event.seat == NOBODY else f"{event}"
                who = "" if event.seat == NOBODY else f"{self._names[event.seat]}: "
                return f"move {number + 1} ({who}{move}): {refusal}"
        return None

    def _follow(self, event: Event, rest: list[Event]) -> None:
        if event.act is Act.NO_WIN:
            self._draw_the_hand()
        elif event.is_claim:
            self._claim(event, another_follows=bool(rest) and rest[0].act is event.act is Act.WIN)
        else:
            self.table.let_pass()
            if event.act is DRAW:
                self._draw(event)
            else:
                self._move(event)

    def _draw(self, event: Event) -> None:
        hand = self.table.hand
        if self._draws == self._engine_draws or hand.round.last.seat != event.seat:
            raise _Refused(self._what_is_due())
        if hand.round.last.face != event.face:
            raise _Refused(f"the set has no more of {NAMES[event.face]}")
        self._draws += 1
        self._told = hand.round

    def _move(self, event: Event) -> None:
        before = self.table.hand.round
        if self._draws < self._engine_draws or before.over or before.last.seat != event.seat:
            raise _Refused(self._what_is_due())
        if event.act is DISCARD:
            played = self.table.discard(event.seat, event.face, as_drawn=event.as_drawn)
        else:
            played = self._choose(event)
        if not played:
            raise _Refused(_why_not(before, event))
        self._told = after(before, event)

    def _claim(self, event: Event, *, another_follows: bool) -> None:
        offer = self._told.last
        if offer.act not in CLAIMABLE or offer.seat != event.target:
            raise _Refused(f"{self._names[event.target]} has no tile on offer")
        if not self._choose(event):
            raise _Refused(_why_not(self._told, event))
        if not another_follows:
            self.table.let_pass()
            self._told = after(self._told, event)

    def _choose(self, event: Event) -> bool:
        """Some formats do not name the winning tile."""
        for option in self.table.hand.options[event.seat]:
            if event in (option, option._replace(face=HIDDEN)):
                return self.table.play(event.seat, key_of(option))
        return False

    def _draw_the_hand(self) -> None:
        """Nine terminals and triple ron are the players' doing, but are recorded as no move."""
        options = [move for moves in self.table.hand.options for move in moves]
        rons = [move for move in options if move.act is Act.WIN and move.is_claim]
        if len(rons) == 3 and self._log.ending in (Ending.TRIPLE_RON, None):
            chosen = rons
        else:
            chosen = [move for move in options if move.act is Act.NO_WIN]
        for move in chosen if self._draws == self._engine_draws else ():
            self._choose(move)
        self.table.let_pass()
        if not self.table.hand.outcome:
            raise _Refused(self._what_is_due())

    def _compare_endings(self) -> str | None:
        log, hand = self._log, self.table.hand
        moves = f"after move {len(log.events)}"
        if not hand.outcome or not log.events or log.events[-1].act not in (Act.WIN, Act.NO_WIN):
            return f"{moves}: the record stops before the hand's result"
        if log.ending not in (None, hand.outcome.ending):
            ours, theirs = _WORDS[hand.outcome.ending], _WORDS[log.ending or Ending.WIN]
            return f"{moves}: the hand ends in {ours}, and the record has {theirs}"
        # With no win they change nothing, and formats differ on the last kan's.
        if hand.outcome.wins and len(log.indicators) != len(hand.round.indicators):
            ours, theirs = str(len(hand.round.indicators)), str(len(log.indicators))
            return f"{moves}: {ours} dora indicators are due, and the record has {theirs}"
        return None

    @property
    def _engine_draws(self) -> int:
        return DRAWS - self.table.hand.round.tiles_left

    def _what_is_due(self) -> str:
        hand = self.table.hand
        if hand.outcome:
            return f"the hand has already ended in {_WORDS[hand.outcome.ending]}"
        name = self._names[hand.round.last.seat]
        return f"{name} is to {'draw' if self._draws < self._engine_draws else 'discard'} here"


def _why_not(round_: Round, move: Event) -> str:
    """The likeliest reason that the rules have for refusing a move."""
    player, last = round_.players[move.seat], round_.last
    if (move.is_claim or move.act is Act.WIN) and move.face not in (last.face, HIDDEN):
        return f"the tile in play is {NAMES[last.face]}"
    taken = [move.face] if move.act is DISCARD else from_hand(move)
    if lacking := Counter(taken) - Counter(player.hand):
        return f"the hand lacks {NAMES[min(lacking)]}"
    if move.act is Act.WIN:
        if last.face == HIDDEN or not (player.waits >> KIND[last.face]) & 1:
            return "the hand is not complete"
        furiten = move.is_claim and round_.furiten(move.seat)
        return "the player is furiten" if furiten else "the hand has no yaku"
    if move.act is Act.RIICHI:
        return "riichi needs a closed and ready hand, 1000 points, and four tiles left to draw"
    if move.act is DISCARD and last.act is Act.RIICHI:
        return "the riichi discard must leave the hand ready"
    if player.riichi:
        return "the player is in riichi"
    if move.act is DISCARD:
        return "kuikae bars that tile after this call"
    return f"the rules do not allow that {'call' if move.act in CALLS else 'kan'} here"


def _wall_of(log: HandLog, dealer: int, red_fives: bool) -> tuple[Wall, Face | None]:
    """A wall that gives the record's tiles, and the first of the deal or dora that is one too many.

    A draw that is one too many gets another face, and is found out when it is played.
    """
    spare = Counter(full_set(red_fives))
    placed: dict[Place, Face] = {}

    def lay(places: Iterable[Place], faces: Iterable[Face]) -> list[Face]:
        surplus = []
        for place, face in zip(places, faces, strict=False):
            spare[face] -= 1
            if spare[face] >= 0:
                placed[place] = face
            else:
                surplus.append(face)
        return surplus

    surplus = [
        face for wind in range(4) for face in lay(DEALT[wind], log.hands[(dealer + wind) % 4])
    ]
    surplus += lay(INDICATORS, log.indicators) + lay(URA_INDICATORS, log.ura_indicators)
    live, replacements = iter(LIVE), iter(REPLACEMENTS)
    for previous, event in pairwise([Event(Act.DEAL), *log.events]):
        if event.act is DRAW:
            lay(islice(replacements if previous.act in KANS else live, 1), [event.face])
    return Wall.arranged(placed, red_fives=red_fives), surplus[0] if surplus else None
