"""Manue's method: estimate every candidate, and take the best average rank, then points."""

from collections.abc import Iterator
from functools import partial
from math import comb
from typing import Final, NamedTuple

from mahjong_core.method import Estimate, Prospect
from mjai_bot.faces import KIND, Face, is_red
from mjai_bot.goals import Chances, GoalSearch, Manner
from mjai_bot.legal import discards_after, ready_discards, without
from mjai_bot.protocol import KANS, Event
from mjai_bot.stakes import Stakes, stakes_of
from mjai_bot.state import Round, from_hand, melds_after
from mjai_bot.supply import Offers, Supply
from mjai_bot.tables import Tables
from mjai_bot.threats import Exposure, Threats

_FOLDING_EXPOSURE: Final = 0.25
"""What a closed hand that folds at the first sign still risks against later threats."""
_MELD_EXPOSURE: Final = 0.1
"""What each meld adds to that, by leaving fewer tiles to choose from."""
_UNLOCKED_EXPOSURE: Final = 0.85
"""The most that a hand risks while it is still free to fold."""
_NO_THREAT: Final = 0.03
"""Folding is weighed once an opponent is this likely to be ready."""


class Candidate(NamedTuple):
    """An action, the discard that it leads to if any, and what they are worth."""

    action: Event
    discard: Face | None
    shanten: int
    estimate: Estimate


class Analysis(NamedTuple):
    candidates: list[Candidate]
    """Best first."""
    readiness: dict[int, float]


def analyse(round_: Round, actions: list[Event], tables: Tables, seed: int) -> Analysis:
    """Weigh one seat's legal actions, of which none is a win."""
    weigher = _Weigher(round_, actions[0].actor, tables, seed)
    candidates = sorted(
        weigher.candidates(actions),
        key=lambda c: (c.estimate.by_rank(), c.discard is not None and is_red(c.discard)),
    )
    return Analysis(candidates, {threat.seat: threat.ready for threat in weigher.threats.each})


class _Prices(NamedTuple):
    """The endings that are alike for all candidates: two kinds of draw, and of another's win."""

    stakes: Stakes
    tenpai: Prospect
    noten: Prospect
    dealing_in: Prospect
    watching: Prospect


class _Weigher:
    def __init__(self, round_: Round, seat: int, tables: Tables, seed: int) -> None:
        self._round, self._seat, self._tables = round_, seat, tables
        self._player = round_.players[seat]
        unseen = round_.unseen(seat)
        self._unseen = sum(unseen)
        self.threats = Threats(round_, seat, tables, unseen)
        # The same moment gets the same trials, so a riichi is followed by the discard it chose.
        moment = (round_.number * 1001 + round_.honba) * 100 + round_.tiles_left
        seed, horizons = (seed % (1 << 64) << 32) + moment, self.threats.horizons
        offers = Offers(unseen, seed, horizons, tables.release, self._player.discarded)
        self._supply = partial(Supply, unseen, seed, horizons, offers)
        self._discarding = self._supply(3)
        self._prices: dict[tuple[bool, bool], _Prices] = {}

    def candidates(self, actions: list[Event]) -> Iterator[Candidate]:
        round_, seat, player = self._round, self._seat, self._player
        hand, melds = player.hand, player.melds
        if round_.last.actor == seat:
            search = GoalSearch(round_, seat, hand, melds, self._discarding)
        for action in actions:
            if action.type == "dahai":
                yield self._discard(action, search, hand, action.face)
            elif action.type == "reach":
                for face in ready_discards(hand):
                    yield self._discard(action, search, hand, face)
            elif action.type in ("chi", "pon"):
                rest = without(hand, action.consumed)
                called = GoalSearch(
                    round_, seat, rest, melds_after(melds, action), self._discarding
                )
                for face in discards_after(action, rest):
                    yield self._discard(action, called, rest, face)
            elif action.type == "ryukyoku":
                worth = self._priced(riichi=False, kan=False).stakes.abort()
                shanten = search.chances(None, riichi=False).shanten
                yield Candidate(action, None, shanten, Estimate(0, 0, 0, 1, 0, 0, *worth))
            else:
                yield self._keep(action)

    def _discard(
        self, action: Event, search: GoalSearch, hand: list[Face], face: Face
    ) -> Candidate:
        chances = search.chances(face, riichi=self._locked(action))
        dangers = self.threats.dangers[KIND[face]]
        estimate = self._estimate(action, chances, without(hand, (face,)), dangers)
        return Candidate(action, face, chances.shanten, estimate)

    def _keep(self, action: Event) -> Candidate:
        """A pass or a kan, after which our next move is a draw."""
        round_, seat, player = self._round, self._seat, self._player
        hand, melds, dangers = player.hand, player.melds, [0.0] * 3
        others = (seat - round_.last.actor - 1) % 4
        if action.type in KANS:
            hand, melds, others = without(hand, from_hand(action)), melds_after(melds, action), -1
            # A discard follows the replacement tile, and an added kan may be robbed as well.
            dangers = [threat.ready * self._tables.self_draw_rate for threat in self.threats.each]
            if action.type == "kakan":
                robbed = self.threats.dangers[KIND[action.face]]
                dangers = [a + b - a * b for a, b in zip(dangers, robbed, strict=True)]
        search = GoalSearch(round_, seat, hand, melds, self._supply(others))
        chances = search.chances(None, riichi=player.riichi)
        estimate = self._estimate(action, chances, hand, dangers)
        return Candidate(action, None, chances.shanten, estimate)

    def _locked(self, action: Event) -> bool:
        return self._player.riichi or action.type == "reach"

    def _estimate(
        self, action: Event, chances: Chances, hand: list[Face], dangers: list[float]
    ) -> Estimate:
        """The better of pressing on and of folding from the next turn."""
        kan = action.type in KANS
        if self._locked(action):
            staked = float(not self._player.deposited)
            return self._plan(chances, dangers, Exposure(1, 1), 1, staked, kan)

        least = _FOLDING_EXPOSURE + _MELD_EXPOSURE * (4 - len(hand) // 3)
        threatened = any(threat.ready >= _NO_THREAT for threat in self.threats.each)
        tiles = [KIND[face] for face in hand]
        folding = Exposure(self.threats.folding_exposure(tiles) if threatened else 0, least)
        win = chances.win
        pressing = Exposure(
            max(folding.present, _UNLOCKED_EXPOSURE),
            least + (_UNLOCKED_EXPOSURE - least) * min(1.0, 2 * win),
        )
        # About half of all riichi fail, and lose their deposit.
        by_riichi = sum(chance for value, chance in chances.wins if value.manner is Manner.RIICHI)
        staked = min(1.0, 0.8 * by_riichi / max(1 - win, 1e-9))
        press = self._plan(chances, dangers, pressing, self._ready_at_end(chances), staked, kan)
        if not threatened:
            return press
        fold = self._plan(chances._replace(wins=[]), dangers, folding, 0, 0, kan)
        return min(press, fold, key=Estimate.by_rank)

    def _ready_at_end(self, chances: Chances) -> float:
        if chances.shanten == 0:
            return 1
        draws = self._round.tiles_left // 4
        # Later steps have fewer useful tiles than the first.
        step = min(chances.useful_copies, 16 + chances.useful_copies / 4) / self._unseen
        short = sum(
            comb(draws, steps) * step**steps * (1 - step) ** (draws - steps)
            for steps in range(min(chances.shanten, draws + 1))
        )
        return 0.7**chances.shanten * (1 - short)

    def _plan(
        self,
        chances: Chances,
        dangers: list[float],
        exposure: Exposure,
        ready: float,
        staked: float,
        kan: bool,
    ) -> Estimate:
        """``staked`` is the chance that we have put down a new deposit when we fail to win."""
        free = self._priced(riichi=False, kan=kan)
        riichi = self._priced(riichi=True, kan=kan) if staked else free
        cases = ((1 - staked, free), (staked, riichi))
        win = chances.win
        draw_share, ours = self.threats.endings(exposure, win)
        draws, losses = [], []
        for share, prices in cases:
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
            stakes = stakes_of(self._round, self._seat, self._tables, riichi=riichi, kan=kan)
            threats = self.threats.each
            ready = {threat.seat: min(1.0, threat.ready_at_end) for threat in threats}
            self._prices[riichi, kan] = _Prices(
                stakes,
                stakes.draw([ready.get(seat, 1) for seat in range(4)]),
                stakes.draw([ready.get(seat, 0) for seat in range(4)]),
                Prospect.mix((t.weight, stakes.deal_in(t.seat, t.hand)) for t in threats),
                Prospect.mix((t.weight, stakes.their_win(t.seat, t.hand)) for t in threats),
            )
        return self._prices[riichi, kan]
