"""The Monte Carlo: when, in each trial, a goal is won by draws and claims.

A turn of a trial is the three opponents' discards, then our draw. All but the last tile of a set
must be drawn. The last may be claimed: for a chow from the left player, for a pung from anyone.
The winning tile may come from anyone too, once everything else is in place.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Final, NamedTuple

from mcr_rulepack.analysis import Goal
from mcr_rulepack.bots.method import Moments, Timeline
from mcr_rulepack.melds import Meld, MeldKind
from mcr_rulepack.tiles import FIRST_WIND, KINDS, ONE, Counts, Tile, count_of


class Finish(IntEnum):
    """What the winning tile must be. A wait is an edge, closed or single one."""

    ANY = 0
    DRAWN = 1
    WAIT = 2
    DRAWN_WAIT = 3
    PLAIN_DISCARD = 4


class Arrival(NamedTuple):
    """When a tile comes our way."""

    drawn: Moments
    from_left: Moments
    discarded: Moments
    """By any of the three."""
    held: Moments
    """All the moments after it is drawn."""


class _Group(NamedTuple):
    """A set, a pair or a lone tile that lacks ``takes``."""

    takes: Counts
    complete: tuple[Moments, Moments]
    """By draws alone, and by draws or a claim."""
    finishes: tuple[Moments, ...]
    """By `Finish`: when its last tile comes."""


_DIGITS: Final = {
    Meld(kind, tile): (0o777 if kind is MeldKind.CHOW else 7) * ONE[tile]
    for kind in (MeldKind.CHOW, MeldKind.PUNG)
    for tile in range(KINDS)
    if kind is MeldKind.PUNG or tile < FIRST_WIND
}


class Supply:
    """The tile of every draw and discard in every trial, shared by all candidates."""

    def __init__(
        self,
        timeline: Timeline,
        unseen: Sequence[int],
        draws: Sequence[float],
        discards: Sequence[float],
    ) -> None:
        self.timeline = timeline
        self.unseen = unseen
        self._draws = timeline.one_of("draws", draws)
        self._discards = timeline.one_of("discards", discards)

    def places(self, tile: Tile) -> tuple[Moments, ...]:
        """When the players to the right, across and to the left discard it, and when we draw it."""
        # Two of them borrow the discards of neighbouring trials, which is as random and cheaper.
        left = self._discards[tile]
        return left >> 2, left >> 1, left, self._draws[tile]


class Race:
    """The trials from a point at which ``wait`` opponents play first and ``plays`` draws remain."""

    def __init__(self, supply: Supply, wait: int, plays: int) -> None:
        self.timeline = supply.timeline
        self._supply = supply
        skipped = 3 - wait
        self._played = [
            self.timeline.during(place < skipped, (plays + skipped + 3 - place) // 4)
            for place in range(4)
        ]
        self._arrivals: dict[tuple[Tile, int], Arrival] = {}
        self._sets: dict[Meld, dict[Counts, _Group]] = {meld: {} for meld in _DIGITS}
        self._others: dict[tuple[Counts, bool], _Group] = {}

    def arrival(self, tile: Tile, copy: int = 1) -> Arrival:
        """A second copy counts only once the first is drawn, and is that much rarer."""
        if known := self._arrivals.get((tile, copy)):
            return known
        supply = self._supply
        if copy == 1:
            right, across, left, drawn = [
                place & played
                for place, played in zip(supply.places(tile), self._played, strict=True)
            ]
            discarded = right | across | left
        else:
            unseen = supply.unseen[tile]
            remains = self.timeline.happens("copies", max(0, unseen - copy + 1) / (unseen or 1))
            possible = remains & self.arrival(tile, copy - 1).held
            drawn, left, discarded = [moments & possible for moments in self.arrival(tile)[:3]]
        found = Arrival(drawn, left, discarded, self.timeline.after(drawn))
        self._arrivals[tile, copy] = found
        return found

    def groups(self, goal: Goal) -> list[_Group]:
        """Share out what a goal needs among its sets, its pair and its lone tiles."""
        needs = goal.needs
        groups = []
        for meld in goal.sets:
            if part := needs & _DIGITS[meld]:
                known = self._sets[meld]
                group = known.get(part) or known.setdefault(part, self._set(meld, part))
                groups.append(group)
                needs -= group.takes
        while needs:
            tile = (needs.bit_length() - 1) // 3
            part = needs & 7 * ONE[tile]
            key = part, tile == goal.pair
            if key not in self._others:
                arrival = self.arrival(tile, count_of(part, tile))
                self._others[key] = self._group(part, [(arrival, -1, 0, tile == goal.pair)])
            groups.append(self._others[key])
            needs -= part
        return groups

    def _set(self, meld: Meld, part: Counts) -> _Group:
        low = meld.tile
        if meld.kind is MeldKind.PUNG:
            copies = count_of(part, low)
            arrival = self.arrival(low, copies)
            return self._group(min(copies, 3) * ONE[low], [(arrival, -1, arrival.discarded, False)])
        lacking = {t: self.arrival(t, count_of(part, t)) for t in meld.tiles if count_of(part, t)}
        waits = (low + 1, low + 2 if low % 9 == 0 else low if low % 9 == 6 else -1)
        orders = []
        for last, arrival in lacking.items():
            prepared = -1
            for tile, other in lacking.items():
                if tile != last:
                    prepared = other.held if prepared < 0 else prepared & other.held
            orders.append((arrival, prepared, arrival.from_left, last in waits))
        return self._group(sum([ONE[tile] for tile in lacking]), orders)

    def _group(self, takes: Counts, orders: list[tuple[Arrival, Moments, Moments, bool]]) -> _Group:
        """Each order has a last tile, when the others are held (-1: always), when it can be
        claimed, and whether it makes a wait."""
        drawn = claimed = waited = drawn_wait = plain = 0
        complete = self.timeline.every
        for arrival, prepared, claimable, is_wait in orders:
            draw, discard = arrival.drawn, arrival.discarded
            if prepared >= 0:
                draw, discard, claimable = draw & prepared, discard & prepared, claimable & prepared
            complete &= arrival.held
            drawn |= draw
            claimed |= claimable
            if is_wait:
                waited |= draw | discard
                drawn_wait |= draw
            else:
                plain |= discard
        with_claim = complete | self.timeline.after(claimed) if claimed else complete
        finishes = (drawn | waited | plain, drawn, waited, drawn_wait, plain)
        return _Group(takes, (complete, with_claim), finishes)


def won(groups: list[_Group], claims: bool, finish: Finish, pursued: Moments) -> Moments:
    """When one of the groups gets such a last tile, and all the others are complete."""
    wins = 0
    for _, complete, finishes in groups:
        wins = wins & complete[claims] | pursued & finishes[finish]
        pursued &= complete[claims]
    return wins
