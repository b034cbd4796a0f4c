"""The strong bot, by Manue's method: it estimates how the hand ends after each candidate move.

`threats` says who may be ready and how long the hand will last, `goals` and `supply` how often we
win in that time, and `stakes` what each ending does to our rank. See docs/riichi.md.

Say that we are one tile from ready, and an opponent is in riichi. Each discard is weighed twice:
pressing on, which keeps our wins but throws nearly any tile, and folding, which has no wins and
throws the safest. The better plan is the discard's estimate, and the best expected rank decides.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import comb
from typing import Final, NamedTuple

from mahjong_core.method import Estimate, Prospect
from riichi_rulepack.bots.advice import Advice, Candidate, seed_at
from riichi_rulepack.bots.goals import Chances, GoalSearch, Manner, value_of_win
from riichi_rulepack.bots.stakes import Stakes
from riichi_rulepack.bots.supply import Offers, Supply
from riichi_rulepack.bots.tables import Tables, packaged_tables
from riichi_rulepack.bots.threats import Exposure, Threats
from riichi_rulepack.faces import KIND, Face, is_red
from riichi_rulepack.moves import KANS, SEATS, Act, Event
from riichi_rulepack.play.legal import discards_after, ready_discards
from riichi_rulepack.play.round import Round, from_hand, melds_after, without

_FOLDING_EXPOSURE: Final = 0.25
"""What a closed hand that folds at the first sign still risks against later threats."""
_MELD_EXPOSURE: Final = 0.1
"""What each meld adds to that, by leaving fewer tiles to choose from."""
_UNLOCKED_EXPOSURE: Final = 0.85
"""The most that a hand risks while it is still free to fold."""
_NO_THREAT: Final = 0.03
"""Folding is weighed once an opponent is this likely to be ready."""
_FAILED_RIICHI: Final = 0.8
"""The deposits lost for each win under riichi: a little under half of all riichi fail."""
_PERSISTENCE: Final = 0.7
"""The chance that a hand takes each further step towards ready, and does not fold instead."""


@dataclass(frozen=True, slots=True)
class Estimator:
    """A bot. It takes any legal win, and otherwise the best expected rank, then points."""

    tables: Tables | None = None
    """By default, those that come with the package."""

    def __call__(self, view: Round, moves: Sequence[Event], seed: int) -> Advice:
        weigher = _Weigher(view, moves[0].seat, self.tables or packaged_tables(), seed)
        candidates = sorted(weigher.candidates(moves), key=_best_first)
        readiness = {threat.seat: threat.ready for threat in weigher.threats.each}
        best = candidates[0]
        return Advice(best.move, tuple(_reasons(candidates)), candidates, readiness)


def _best_first(candidate: Candidate) -> tuple[bool, tuple[float, float], bool]:
    loses_red = candidate.discard is not None and is_red(candidate.discard)
    return candidate.move.act is not Act.WIN, candidate.estimate.by_rank(), loses_red


def _reasons(candidates: list[Candidate]) -> Iterator[str]:
    best = candidates[0]
    figures = best.estimate
    if best.move.act is Act.WIN or len(candidates) == 1:
        yield "The hand is a legal win." if best.move.act is Act.WIN else "There is no other move."
        return
    yield (
        f"It has the best expected rank, {figures.rank:.2f}, with {figures.win:.0%} to win"
        f" and {figures.deal_in:.1%} to deal in."
    )
    if best.folds:
        yield "The plan is to fold: the hand is not worth the risk of dealing in."
    most = max(candidate.estimate.points for candidate in candidates)
    if round(most) > round(figures.points):
        yield (
            f"Another move expects {most:+,.0f} points against {figures.points:+,.0f},"
            " but the game is played for rank."
        )


class _Prices(NamedTuple):
    """The endings that are alike for all candidates: two kinds of draw, and of another's win."""

    stakes: Stakes
    tenpai: Prospect
    noten: Prospect
    dealing_in: Prospect
    watching: Prospect


class _Plan(NamedTuple):
    """How we play on after a move."""

    exposure: Exposure
    ready: float
    """The chance of being ready if the wall runs out."""
    staked: float
    """The chance of having put down a new deposit, if we fail to win."""


class _Weigher:
    def __init__(self, round_: Round, seat: int, tables: Tables, seed: int) -> None:
        self._round, self._seat, self._tables = round_, seat, tables
        self._player = round_.players[seat]
        unseen = round_.unseen(seat)
        self._unseen = sum(unseen)
        self.threats = Threats(round_, seat, tables, unseen)
        seed, horizons = seed_at(round_, seed), self.threats.horizons
        offers = Offers(unseen, seed, horizons, tables.release, self._player.discarded)
        self._supply = cache(partial(Supply, unseen, seed, horizons, offers))
        """By the number of draws that come before our next."""
        self._prices: dict[tuple[bool, bool], _Prices] = {}

    def candidates(self, moves: Sequence[Event]) -> Iterator[Candidate]:
        round_, seat = self._round, self._seat
        hand, melds = self._player.hand, self._player.melds
        if round_.last.seat == seat:
            search = GoalSearch(round_, seat, hand, melds, self._supply(3))
        for move in moves:
            if move.act is Act.DISCARD:
                yield self._discard(move, search, hand, move.face)
            elif move.act is Act.RIICHI:
                for face in ready_discards(hand):
                    yield self._discard(move, search, hand, face)
            elif move.act in (Act.CHI, Act.PON):
                rest = without(hand, move.consumed)
                called = GoalSearch(round_, seat, rest, melds_after(melds, move), self._supply(3))
                for face in discards_after(move, rest):
                    yield self._discard(move, called, rest, face)
            elif move.act is Act.WIN:
                yield self._win(move)
            elif move.act is Act.NO_WIN:
                points, rank = self._priced(riichi=False, kan=False).stakes.abort()
                shanten = search.chances(None, riichi=False).shanten
                yield Candidate(move, None, Estimate(0, 0, 0, 1, 0, 0, points, rank), shanten, ())
            else:
                yield self._keep(move)

    def _win(self, move: Event) -> Candidate:
        stakes = self._priced(riichi=False, kan=False).stakes
        points, rank = stakes.win_from(value_of_win(self._round, move), move.target)
        return Candidate(move, None, Estimate(1, points, 0, 0, 0, 0, points, rank), -1, ())

    def _discard(self, move: Event, search: GoalSearch, hand: bytes, face: Face) -> Candidate:
        chances = search.chances(face, riichi=self._locked(move))
        dangers = self.threats.dangers[KIND[face]]
        return self._candidate(move, face, chances, without(hand, (face,)), dangers)

    def _keep(self, move: Event) -> Candidate:
        """A pass or a kan, after which our next move is a draw."""
        round_, seat, player = self._round, self._seat, self._player
        hand, melds, dangers = player.hand, player.melds, [0.0] * 3
        ahead = (seat - round_.last.seat - 1) % 4
        if move.act in KANS:
            hand, melds, ahead = without(hand, from_hand(move)), melds_after(melds, move), -1
            # A discard follows the replacement tile, and an added kan may be robbed as well.
            dangers = [threat.ready * self._tables.self_draw_rate for threat in self.threats.each]
            if move.act is Act.ADDED_KAN:
                robbed = self.threats.dangers[KIND[move.face]]
                dangers = [a + b - a * b for a, b in zip(dangers, robbed, strict=True)]
        search = GoalSearch(round_, seat, hand, melds, self._supply(ahead))
        return self._candidate(
            move, None, search.chances(None, riichi=player.riichi), hand, dangers
        )

    def _locked(self, move: Event) -> bool:
        return self._player.riichi or move.act is Act.RIICHI

    def _candidate(
        self, move: Event, discard: Face | None, chances: Chances, hand: bytes, dangers: list[float]
    ) -> Candidate:
        """The better of pressing on and of folding from the next turn."""
        weigh = partial(self._estimate, dangers, move.act in KANS)
        found = partial(Candidate, move, discard, shanten=chances.shanten, useful=chances.useful)
        if self._locked(move):
            staked = float(not self._player.deposited)
            return found(weigh(chances, _Plan(Exposure(1, 1), ready=1, staked=staked)))

        least = _FOLDING_EXPOSURE + _MELD_EXPOSURE * (4 - len(hand) // 3)
        threatened = any(threat.ready >= _NO_THREAT for threat in self.threats.each)
        tiles = [KIND[face] for face in hand]
        folding = Exposure(self.threats.folding_exposure(tiles) if threatened else 0, least)
        press = weigh(chances, self._pressing(chances, folding))
        if threatened:
            fold = weigh(chances._replace(wins=[]), _Plan(folding, ready=0, staked=0))
            if fold.by_rank() < press.by_rank():
                return found(fold, folds=True)
        return found(press)

    def _pressing(self, chances: Chances, folding: Exposure) -> _Plan:
        """The likelier a hand is to win, the longer it presses on against later threats."""
        win = chances.win
        exposure = Exposure(
            max(folding.present, _UNLOCKED_EXPOSURE),
            folding.future + (_UNLOCKED_EXPOSURE - folding.future) * min(1.0, 2 * win),
        )
        by_riichi = sum(chance for value, chance in chances.wins if value.manner is Manner.RIICHI)
        staked = min(1.0, _FAILED_RIICHI * by_riichi / max(1 - win, 1e-9))
        return _Plan(exposure, self._ready_at_end(chances), staked)

    def _ready_at_end(self, chances: Chances) -> float:
        if chances.shanten == 0:
            return 1
        draws = self._round.tiles_left // 4
        # Later steps have fewer useful tiles than the first.
        step = min(chances.useful_copies, 16 + chances.useful_copies / 4) / self._unseen
        too_few_steps = sum(
            comb(draws, steps) * step**steps * (1 - step) ** (draws - steps)
            for steps in range(min(chances.shanten, draws + 1))
        )
        return _PERSISTENCE**chances.shanten * (1 - too_few_steps)

    def _estimate(self, dangers: list[float], kan: bool, chances: Chances, plan: _Plan) -> Estimate:
        exposure, ready, staked = plan
        free = self._priced(riichi=False, kan=kan)
        riichi = self._priced(riichi=True, kan=kan) if staked else free
        draw_share, ours = self.threats.endings(exposure, chances.win)
        draws, losses = [], []
        for share, prices in ((1 - staked, free), (staked, riichi)):
            draws += [(share * ready, prices.tenpai), (share * (1 - ready), prices.noten)]
            losses += [(share * ours, prices.dealing_in), (share * (1 - ours), prices.watching)]
        return Estimate.combine(
            deal_ins=[
                (danger, free.stakes.deal_in(threat.seat, threat.hand))
                for danger, threat in zip(dangers, self.threats.each, strict=True)
            ],
            wins=[(chance, free.stakes.our_win(value)) for value, chance in chances.wins],
            draw_share=draw_share,
            draw=Prospect.mix(draws),
            other_win=Prospect.mix(losses),
        )

    def _priced(self, *, riichi: bool, kan: bool) -> _Prices:
        if (riichi, kan) not in self._prices:
            stakes = Stakes.of(self._round, self._seat, self._tables, riichi=riichi, kan=kan)
            threats = self.threats.each
            ready = {threat.seat: min(1.0, threat.ready_at_end) for threat in threats}
            self._prices[riichi, kan] = _Prices(
                stakes,
                stakes.draw([ready.get(seat, 1) for seat in SEATS]),
                stakes.draw([ready.get(seat, 0) for seat in SEATS]),
                Prospect.mix((t.weight, stakes.deal_in(t.seat, t.hand)) for t in threats),
                Prospect.mix((t.weight, stakes.their_win(t.seat, t.hand)) for t in threats),
            )
        return self._prices[riichi, kan]
