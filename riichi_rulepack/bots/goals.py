"""The hands that our tiles may grow into, what each is worth, and the trials that reach it.

A *goal* is a complete hand, known by the tiles that it needs and the held tiles that it can spare.
From 123m456p78s23s99sEC, one goal needs 6s and 1s and spares E and C. One search finds the goals
for every discard, since a discard keeps those that can spare it. Goals that spare the same tiles
and are worth the same are merged into one set of trials.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations
from operator import mul
from typing import Final, NamedTuple

from mahjong_core.counts import ONE, Counts, TileMask, count_of, pack_counts, tiles_in
from mahjong_core.melds import Meld as Set
from mahjong_core.melds import MeldKind
from mahjong_core.method import Moments, share_out
from mahjong_core.shanten import Target, regular_shanten, regular_targets, riichi_useful
from mahjong_core.tiles import FIRST_DRAGON, FIRST_WIND, KINDS, ORPHANS, Tile
from riichi_rulepack.bots.correction import corrected
from riichi_rulepack.bots.features import dora_among
from riichi_rulepack.bots.han import appraise, may_be_pinfu, regular_han, seven_pairs_han
from riichi_rulepack.bots.supply import TRIALS, Supply
from riichi_rulepack.faces import KIND, ONE_OF, Face, counts_of, is_red
from riichi_rulepack.moves import Act, Event, Meld
from riichi_rulepack.play.legal import RIICHI_NEEDS_TILES
from riichi_rulepack.play.round import DEPOSIT, Round, is_closed
from riichi_rulepack.scoring import YAKUMAN_HAN, worth_of

_HINDSIGHT: Final = 0.8
"""A trial picks its goal knowing all its tiles; a player must choose on the way. So each tile
that a goal lacks, after the first, scales its chance by this."""
_WIDE_SEARCH: Final = 3
"""Up to this distance, goals one tile beyond the nearest are searched too."""
_FARTHEST: Final = 5
_STEPS: Final = 2500
_DISTANT_WIN: Final = 0.12
"""The chance, at the deal, that a three-shanten hand wins by a goal beyond the search."""
_DISTANT_PER_SHANTEN: Final = 0.6


class Manner(IntEnum):
    """How the hand stands when it wins."""

    OPEN = 0
    CLOSED = 1
    RIICHI = 2


class WinValue(NamedTuple):
    """What a win is worth."""

    han: int
    """With dora, but without riichi, a closed self-draw, ippatsu or ura dora."""
    fu: int
    manner: Manner
    ron: bool
    """Whether it may be won on a discard."""


class _Win(NamedTuple):
    """The greatest is the one that a trial takes: the nearest comes first, and then the dearest."""

    nearness: int
    """The number of tiles lacking, negated."""
    value: WinValue


@cache  # quicker than making one for each goal
def _win(distance: int, han: int, fu: int, manner: Manner, ron: bool = True) -> _Win:
    return _Win(-distance, WinValue(han, fu, manner, ron))


class Chances(NamedTuple):
    """Where a hand of 3n+1 tiles stands."""

    shanten: int
    useful: list[Tile]
    """The tiles that advance it: for a ready hand, its waits."""
    useful_copies: int
    """How many of those are unseen."""
    wins: list[tuple[WinValue, float]]

    @property
    def win(self) -> float:
        return sum(chance for _, chance in self.wins)


def value_of_win(round_: Round, win: Event) -> WinValue:
    """What a win that is on offer is worth, as far as its player can tell."""
    player = round_.players[win.seat]
    waiting = player.counts - (0 if win.is_claim else ONE_OF[win.face])
    winds, open_tanyao = (round_.seat_wind(win.seat), round_.wind), round_.rules.open_tanyao
    han, fu = worth_of(waiting, player.melds, KIND[win.face], *winds, open_tanyao=open_tanyao)
    melded = [face for meld in player.melds for face in meld.faces]
    han += dora_among(round_, [*player.hand, *melded, *[win.face] * win.is_claim])
    manner = Manner.RIICHI if player.riichi else Manner.CLOSED if player.closed else Manner.OPEN
    return WinValue(han, fu, manner, win.is_claim)


def _barred(round_: Round, seat: int) -> TileMask:
    """The waits that would be furiten. In riichi, so is any that we let pass, now or earlier."""
    player, last = round_.players[seat], round_.last
    if not player.riichi:
        return player.discarded
    return round_.safe(seat) | (0 if last.seat == seat else 1 << KIND[last.face])


class GoalSearch:
    """Our tiles, now or after a call, with one search that serves all their discards."""

    def __init__(
        self,
        round_: Round,
        seat: int,
        hand: Sequence[Face],
        melds: tuple[Meld, ...],
        supply: Supply,
    ) -> None:
        self._supply = supply
        self._unseen = supply.unseen
        self._counts = counts_of(hand)
        self._melds = melds
        self._closed = is_closed(melds)
        self._winds = (round_.seat_wind(seat), round_.wind)
        self._open_tanyao = round_.rules.open_tanyao
        self._barred = _barred(round_, seat)
        self._dora = round_.dora()
        self._reds = [KIND[face] for face in hand if is_red(face)]
        self._melded_dora = dora_among(round_, [face for meld in melds for face in meld.faces])
        self._as_it_is = Manner.CLOSED if self._closed else Manner.OPEN
        in_time = round_.tiles_left >= RIICHI_NEEDS_TILES + 4 and round_.scores[seat] >= DEPOSIT
        self._later = Manner.RIICHI if self._closed and in_time else self._as_it_is
        """A closed hand that is not yet ready is expected to declare riichi once it is."""
        self._distance = regular_shanten(self._counts) + 1
        self._met: dict[Counts, dict[_Win, Moments]] = defaultdict(lambda: defaultdict(Moments))
        """The trials that meet some goal, by the tiles that it spares and what it wins."""
        if not round_.players[seat].riichi:
            self._search_regular()
            if not melds:
                self._search_seven_pairs()
                self._search_thirteen_orphans()

    def chances(self, discard: Face | None, *, riichi: bool) -> Chances:
        """What is left after a discard, or with the hand as it is."""
        counts, reds, barred = self._counts, len(self._reds), self._barred
        if discard is not None:
            counts -= ONE[KIND[discard]]
            reds -= is_red(discard)
            barred |= 1 << KIND[discard]
        shanten, mask = riichi_useful(counts)
        useful = tiles_in(mask)
        goals = [] if riichi else self._kept_goals(discard)
        if shanten == 0:
            goals += self._waits(counts, useful, reds, riichi, furiten=bool(mask & barred))
        met = share_out(self._supply.every, sorted(goals, reverse=True))
        wins = [(win.value, n / TRIALS * _HINDSIGHT ** (-win.nearness - 1)) for win, n in met]
        if self._distance > _WIDE_SEARCH and shanten > 0:
            wins += self._distant(counts, reds, discard)
        if in_all := sum(chance for _, chance in wins):
            on_waits = sum(n for win, n in met if win.nearness == -1) / TRIALS
            chance = corrected(in_all, on_waits, ready=shanten == 0, closed=self._closed)
            wins = [(value, part / in_all * chance) for value, part in wins]
        return Chances(shanten, useful, sum(self._unseen[tile] for tile in useful), wins)

    def _kept_goals(self, discard: Face | None) -> list[tuple[_Win, Moments]]:
        kept: dict[_Win, Moments] = defaultdict(Moments)
        its_copies = 0 if discard is None else 7 * ONE_OF[discard]  # a mask for `Counts`
        red = discard is not None and is_red(discard)
        for surplus, wins in self._met.items():
            if its_copies and not surplus & its_copies:
                continue
            # A goal that keeps some five of this suit had counted on its being the red one.
            loses_red = red and (self._counts - surplus) & its_copies
            for win, trials in wins.items():
                if loses_red:
                    win = win._replace(value=win.value._replace(han=win.value.han - 1))
                kept[win] |= trials
        return list(kept.items())

    def _waits(
        self, counts: Counts, waits: list[Tile], reds: int, riichi: bool, *, furiten: bool
    ) -> Iterator[tuple[_Win, Moments]]:
        manner = Manner.RIICHI if riichi else self._as_it_is
        for tile in waits:
            if not self._unseen[tile]:
                continue
            han, fu = worth_of(
                counts, self._melds, tile, *self._winds, open_tanyao=self._open_tanyao
            )
            if han or self._closed:
                ron = not furiten and (riichi or han > 0)
                han += reds + self._dora_in(counts + ONE[tile])
                yield _win(1, han, fu, manner, ron), self._supply.wait(tile, ron=ron)

    def _search_regular(self) -> None:
        melded = tuple(
            Set(MeldKind.CHOW if meld.act is Act.CHI else MeldKind.PUNG, meld.tile)
            for meld in self._melds
        )
        reaching, met, winds, closed = self._supply.reaching, self._met, self._winds, self._closed
        appraised = None
        for distance, needs, surplus, sets, pair in self._targets():
            if sets is not appraised:  # targets that differ only in the pair come together
                appraised, shape = sets, appraise(sets + melded, winds)
            closed_han, open_han = regular_han(shape, pair, open_tanyao=self._open_tanyao)
            if not (closed or open_han):
                continue
            dora = self._dora_of_goal(needs, surplus)
            all_but_the_pair = ~(1 << pair)
            if open_han and (trials := reaching(needs, distance, shape.triplets, all_but_the_pair)):
                met[surplus][_win(distance, open_han + dora, 30, Manner.OPEN)] |= trials
            if closed and (trials := reaching(needs, distance)):
                pinfu = may_be_pinfu(shape, pair, needs, winds)
                han, fu = closed_han + pinfu + dora, 30 if pinfu else 40
                met[surplus][_win(distance, han, fu, self._later)] |= trials

    def _targets(self) -> Iterator[Target]:
        """The regular goals that lack two tiles or more. `_waits` has those that lack one."""
        nearest, unseen = max(self._distance, 1), self._unseen
        if 1 < nearest <= _FARTHEST:
            available = sum(map(mul, unseen, ONE))
            yield from regular_targets(
                self._counts, nearest, available, empty_sets=False, steps=_STEPS
            )
        if nearest > _WIDE_SEARCH:
            return
        # Further goals that need two of a kind are many and unlikely, so only dear ones count.
        available = sum(
            min(copies, 1 + self._is_dear(tile)) * ONE[tile] for tile, copies in enumerate(unseen)
        )
        # Short hands are cheap to search, and an open hand's yaku may lie further off.
        within = nearest + 1 + (len(self._melds) > 1 and nearest < _WIDE_SEARCH)
        for target in regular_targets(
            self._counts, within, available, empty_sets=False, steps=_STEPS
        ):
            if target.distance > nearest:
                yield target

    def _search_seven_pairs(self) -> None:
        held, unseen = [count_of(self._counts, tile) for tile in range(KINDS)], self._unseen
        pairs = [tile for tile in range(KINDS) if held[tile] > 1]
        singles = [tile for tile in range(KINDS) if held[tile] == 1 and unseen[tile]]
        lacking = 7 - len(pairs)
        if not 0 < lacking <= min(self._distance + 1, _FARTHEST - 1):
            return
        choices = list(combinations(singles, lacking))
        if lacking == 1 or not choices:
            absent = [tile for tile in range(KINDS) if not held[tile] and unseen[tile] > 1]
            choices += [(*most, t) for most in combinations(singles, lacking - 1) for t in absent]
        for chosen in choices:
            kinds = [*pairs, *chosen]
            self._add_special(kinds * 2, seven_pairs_han(sum(1 << tile for tile in kinds)), 25)

    def _search_thirteen_orphans(self) -> None:
        if sum(count_of(self._counts, tile) > 0 for tile in ORPHANS) >= 8:
            for pair in ORPHANS:
                self._add_special([*ORPHANS, pair], YAKUMAN_HAN, 30)

    def _add_special(self, tiles: list[Tile], han: int, fu: int) -> None:
        surplus, lacking = self._counts, []
        for tile in tiles:
            if count_of(surplus, tile):
                surplus -= ONE[tile]
            else:
                lacking.append(tile)
        if len(lacking) > 1:
            needs = pack_counts(lacking)
            win = _win(len(lacking), han + self._dora_of_goal(needs, surplus), fu, self._later)
            self._met[surplus][win] |= self._supply.reaching(needs, len(lacking))

    def _distant(
        self, counts: Counts, reds: int, discard: Face | None
    ) -> list[tuple[WinValue, float]]:
        """A rough allowance for goals beyond the search, which is what loose tiles are good for."""
        valued = sum(self._is_valued(meld.tile) for meld in self._melds)
        if not (self._closed or valued):
            return []
        chance = _DISTANT_WIN * _DISTANT_PER_SHANTEN ** (regular_shanten(counts) - 3)
        chance *= self._supply.time_left**2
        chance *= 0.97 if discard is None else 1 - self._promise(KIND[discard]) / 200
        han = valued + reds + self._dora_in(counts)
        return [(WinValue(han, 40, self._later, ron=True), chance)]

    def _promise(self, tile: Tile) -> float:
        """The unseen tiles that would make something of a lone tile, the better ones weighted."""
        promise = self._unseen[tile] * (3.5 if self._is_valued(tile) else 1.5)
        if tile < FIRST_WIND:
            for step in (-2, -1, 1, 2):
                if 0 <= (rank := tile % 9 + step) < 9:
                    two_sided = abs(step) == 1 and 0 < rank < 8 and 0 < tile % 9 < 8
                    promise += self._unseen[tile + step] * (2 if two_sided else 0.8)
        return promise

    def _is_dear(self, tile: Tile) -> bool:
        return count_of(self._counts, tile) == 1 and (self._is_valued(tile) or tile in self._dora)

    def _is_valued(self, tile: Tile) -> bool:
        return tile >= FIRST_DRAGON or tile in self._winds

    def _dora_of_goal(self, needs: Counts, surplus: Counts) -> int:
        """With each red five of ours for which the goal has a place."""
        kept = self._counts - surplus
        han = self._dora_in(kept + needs)
        for five in self._reds:
            han += count_of(kept, five) > 0
        return han

    def _dora_in(self, counts: Counts) -> int:
        han = self._melded_dora
        for tile in self._dora:
            han += count_of(counts, tile)
        return han
