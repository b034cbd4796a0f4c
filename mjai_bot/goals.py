"""The hands that a position may grow into, what each is worth, and the trials that reach it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from operator import mul
from typing import Final, NamedTuple

from mcr_rulepack.analysis import Target, regular_shanten, regular_targets, riichi_useful
from mcr_rulepack.bots.method import TrialSet, wins
from mcr_rulepack.melds import Meld as Set
from mcr_rulepack.melds import MeldKind
from mcr_rulepack.tiles import (
    FIRST_DRAGON,
    FIRST_WIND,
    KINDS,
    ONE,
    ORPHANS,
    Counts,
    Tile,
    count_of,
    pack_counts,
)
from mjai_bot.faces import KIND, Face, counts_of, is_red
from mjai_bot.judge import worth_of
from mjai_bot.legal import RIICHI_NEEDS_TILES
from mjai_bot.luck import TRIALS, Luck
from mjai_bot.state import DEPOSIT, Meld, Round, is_closed
from mjai_bot.value import YAKUMAN, appraise, may_be_pinfu, regular_han, seven_pairs_han

OPEN, CLOSED, RIICHI = range(3)

_HINDSIGHT: Final = 0.8
"""A trial picks its goal knowing all its tiles; a player must choose on the way. So each tile
that a goal lacks, after the first, scales its chance by this."""
_WIDE_SEARCH: Final = 3
"""Up to this distance, goals one tile beyond the nearest are searched too."""
_FARTHEST: Final = 5
_STEPS: Final = 2500
_DISTANT_WIN: Final = 0.12
"""The chance, at the deal, that a three-shanten hand wins by a goal beyond the search."""


class Prize(NamedTuple):
    """A win. Prizes sort nearest first, since a player takes the win that comes first."""

    nearness: int
    han: int
    """With dora, but without riichi and what luck adds."""
    fu: int
    manner: int
    ron: bool


_prize = cache(Prize)  # quicker than making one for each goal


class Chances(NamedTuple):
    """Where a hand of 3n+1 tiles stands. ``useful`` counts the unseen tiles that advance it."""

    shanten: int
    useful: int
    wins: list[tuple[Prize, float]]


class Position:
    """Our tiles, now or after a call, with one search that serves all their discards."""

    def __init__(
        self, round_: Round, seat: int, hand: list[Face], melds: tuple[Meld, ...], luck: Luck
    ) -> None:
        self._luck = luck
        self._counts = counts_of(hand)
        self._melds = melds
        self._closed = is_closed(melds)
        self._winds = (round_.seat_wind(seat), round_.wind)
        self._discarded = round_.players[seat].discarded
        self._dora = round_.dora()
        self._reds = [KIND[face] for face in hand if is_red(face)]
        self._melded_dora = sum(
            self._dora.count(KIND[face]) + is_red(face) for meld in melds for face in meld.faces
        )
        in_time = round_.tiles_left >= RIICHI_NEEDS_TILES + 4 and round_.scores[seat] >= DEPOSIT
        self._manner = (RIICHI if in_time else CLOSED) if self._closed else OPEN
        self._distance = regular_shanten(self._counts) + 1
        self._met: dict[Counts, dict[Prize, TrialSet]] = defaultdict(lambda: defaultdict(int))
        """The trials that meet some goal, by the goal's surplus and prize."""
        if not round_.players[seat].riichi:
            self._search_regular()
            if not melds:
                self._search_seven_pairs()
                self._search_thirteen_orphans()

    def chances(self, discard: Face | None, *, riichi: bool) -> Chances:
        """What is left after a discard, or with the hand as it is."""
        counts, reds = self._counts, self._reds
        if discard is not None:
            counts -= ONE[KIND[discard]]
            if is_red(discard):
                reds = list(reds)
                reds.remove(KIND[discard])
        shanten, mask = riichi_useful(counts)
        useful = [tile for tile in range(mask.bit_length()) if mask >> tile & 1]
        goals = [] if riichi else self._kept_goals(discard)
        if shanten == 0:
            barred = self._discarded | (0 if discard is None else 1 << KIND[discard])
            goals += self._waits(counts, useful, len(reds), riichi, furiten=bool(mask & barred))
        found = [
            (prize, chance * _HINDSIGHT ** (-prize.nearness - 1))
            for prize, chance in wins(goals, TRIALS)
        ]
        if self._distance > _WIDE_SEARCH and shanten > 0:
            found += self._distant(counts, len(reds), discard)
        return Chances(shanten, sum(self._luck.unseen[tile] for tile in useful), found)

    def _kept_goals(self, discard: Face | None) -> list[tuple[Prize, TrialSet]]:
        digit = 0 if discard is None else 7 * ONE[KIND[discard]]
        red = discard is not None and is_red(discard)
        kept: dict[Prize, TrialSet] = defaultdict(int)
        for surplus, prizes in self._met.items():
            if digit and not surplus & digit:
                continue
            # A goal that keeps some five of this suit had counted on its being the red one.
            loses_red = red and (self._counts - surplus) & digit
            for prize, trials in prizes.items():
                kept[prize._replace(han=prize.han - 1) if loses_red else prize] |= trials
        return list(kept.items())

    def _waits(
        self, counts: Counts, waits: list[Tile], reds: int, riichi: bool, *, furiten: bool
    ) -> Iterator[tuple[Prize, TrialSet]]:
        manner = RIICHI if riichi else CLOSED if self._closed else OPEN
        for tile in waits:
            if not self._luck.unseen[tile]:
                continue
            han, fu = worth_of(counts, self._melds, tile, *self._winds)
            if han or self._closed:
                ron = not furiten and (riichi or han > 0)
                prize = Prize(-1, han + reds + self._dora_in(counts + ONE[tile]), fu, manner, ron)
                yield prize, self._luck.wait(tile, ron=ron)

    def _search_regular(self) -> None:
        melded = tuple(
            Set(MeldKind.CHOW if meld.type == "chi" else MeldKind.PUNG, meld.tile)
            for meld in self._melds
        )
        reaching, met, winds = self._luck.reaching, self._met, self._winds
        closed, manner = self._closed, self._manner
        appraised = None
        for distance, needs, surplus, sets, pair in self._targets():
            if sets is not appraised:  # targets that differ only in the pair come together
                appraised, shape = sets, appraise(sets + melded, winds)
            closed_han, open_han = regular_han(shape, pair)
            if not (closed or open_han):
                continue
            dora = self._bonus(needs, surplus)
            if open_han and (trials := reaching(needs, distance, shape.pungs, ~(1 << pair))):
                met[surplus][_prize(-distance, open_han + dora, 30, OPEN, True)] |= trials
            if closed and (trials := reaching(needs, distance)):
                pinfu = may_be_pinfu(shape, pair, needs, winds)
                han, fu = closed_han + pinfu + dora, 30 if pinfu else 40
                met[surplus][_prize(-distance, han, fu, manner, True)] |= trials

    def _targets(self) -> Iterator[Target]:
        """The regular goals that lack two tiles or more. `_waits` has those that lack one."""
        nearest, unseen = max(self._distance, 1), self._luck.unseen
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
        held = [count_of(self._counts, tile) for tile in range(KINDS)]
        unseen = self._luck.unseen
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
                self._add_special([*ORPHANS, pair], YAKUMAN, 30)

    def _add_special(self, tiles: list[Tile], han: int, fu: int) -> None:
        surplus, lacking = self._counts, []
        for tile in tiles:
            if count_of(surplus, tile):
                surplus -= ONE[tile]
            else:
                lacking.append(tile)
        if len(lacking) > 1:
            needs = pack_counts(lacking)
            prize = Prize(-len(lacking), han + self._bonus(needs, surplus), fu, self._manner, True)
            self._met[surplus][prize] |= self._luck.reaching(needs, len(lacking))

    def _distant(
        self, counts: Counts, reds: int, discard: Face | None
    ) -> list[tuple[Prize, float]]:
        """A rough allowance for goals beyond the search, which is what loose tiles are good for."""
        valued = sum(self._is_valued(meld.tile) for meld in self._melds)
        if not (self._closed or valued):
            return []
        chance = _DISTANT_WIN * 0.6 ** (regular_shanten(counts) - 3) * self._luck.time_left**2
        chance *= 0.97 if discard is None else 1 - self._promise(KIND[discard]) / 200
        han = valued + reds + self._dora_in(counts)
        return [(Prize(0, han, 40, self._manner, True), chance)]

    def _promise(self, tile: Tile) -> float:
        """The unseen tiles that would make something of a lone tile, the better ones weighted."""
        unseen = self._luck.unseen
        promise = unseen[tile] * (3.5 if self._is_valued(tile) else 1.5)
        if tile < FIRST_WIND:
            for step in (-2, -1, 1, 2):
                if 0 <= (rank := tile % 9 + step) < 9:
                    two_sided = abs(step) == 1 and 0 < rank < 8 and 0 < tile % 9 < 8
                    promise += unseen[tile + step] * (2 if two_sided else 0.8)
        return promise

    def _is_dear(self, tile: Tile) -> bool:
        return count_of(self._counts, tile) == 1 and (self._is_valued(tile) or tile in self._dora)

    def _is_valued(self, tile: Tile) -> bool:
        return tile >= FIRST_DRAGON or tile in self._winds

    def _bonus(self, needs: Counts, surplus: Counts) -> int:
        kept = self._counts - surplus
        han = self._dora_in(kept + needs)
        for five in self._reds:
            han += kept >> 3 * five & 7 > 0
        return han

    def _dora_in(self, counts: Counts) -> int:
        han = self._melded_dora
        for tile in self._dora:
            han += counts >> 3 * tile & 7
        return han
