"""The Monte Carlo: when, in each trial, a goal is won by draws and claims.

A turn of a trial is the three opponents' discards, then our draw. All but the last tile of a set
must be drawn. The last may be claimed: for a chow from the left player, for a pung from anyone.
The winning tile may come from anyone too, once everything else is in place.

Take 1345679m234p55s, which lacks 2m and 8m of a straight. These fall into two *groups*, the chows
123m and 789m. The first is complete at every moment after 2m is drawn or comes from the left, and
likewise the second. The goal is won at the moments when one group is complete and the other's tile
comes from anyone. Each of those phrases is one set of `Moments`, and each "and" or "or" one
operation on all the trials.
"""

from typing import Final, NamedTuple

from mahjong_core.counts import ONE, Counts, count_of, pack_counts
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.method import NEVER, Moments, Timeline
from mahjong_core.tiles import FIRST_WIND, KINDS, Tile
from mahjong_core.tuples import make
from mcr_rulepack.analysis import Goal
from mcr_rulepack.bots.ease import Ease, Rates
from mcr_rulepack.bots.finishes import Finish
from mcr_rulepack.bots.supply import Discards, Supply
from mcr_rulepack.bots.tells import SOON


class Arrival(NamedTuple):
    """When a tile comes our way."""

    drawn: Moments
    from_left: Moments
    discarded: Moments
    """By any of the three."""
    held: Moments
    """All the moments after it is drawn."""

    def only_when(self, moments: Moments) -> tuple[Moments, Moments, Moments]:
        """``drawn``, ``from_left`` and ``discarded``, within those moments."""
        return self.drawn & moments, self.from_left & moments, self.discarded & moments


class _LastTile(NamedTuple):
    """One tile of a group, and when it comes with the group's other tiles already held."""

    drawn: Moments
    claimable: Moments
    discarded: Moments
    is_wait: bool


class Group(NamedTuple):
    """A set, a pair or a lone tile of a goal, which lacks some tiles."""

    lacks: Counts
    complete: tuple[Moments, Moments]
    """By draws alone, and by draws or a claim."""
    finishes: tuple[Moments, ...]
    """By `Finish`: when its last tile comes."""
    ease: Ease


_SETS: Final = [
    *(Meld(MeldKind.CHOW, tile) for tile in range(FIRST_WIND) if tile % 9 < 7),
    *(Meld(MeldKind.PUNG, tile) for tile in range(KINDS)),
]
_EVERY_COPY: Final = {meld: 7 * pack_counts(set(meld.tiles)) for meld in _SETS}
"""``counts & _EVERY_COPY[meld]`` keeps the tiles of that set's kinds: 0o777 for 123m."""


class Trials:
    """The tile of every draw and discard in every trial, shared by all candidates."""

    def __init__(self, timeline: Timeline, supply: Supply) -> None:
        self.timeline = timeline
        self.supply = supply
        self._draws = timeline.one_of("draws", supply.draws)
        self._left = self._discarded(supply.left)
        self._others = self._discarded(supply.others)

    def _discarded(self, weights: Discards) -> list[Moments]:
        timeline = self.timeline
        first_turns, rest = timeline.during(0, SOON), timeline.during(SOON, timeline.turns)
        soon, later = [timeline.one_of("discards", each) for each in weights]
        return [
            (early & first_turns) | (late & rest) for early, late in zip(soon, later, strict=True)
        ]

    def places(self, tile: Tile) -> tuple[Moments, ...]:
        """When the players to the right, across and to the left discard it, and when we draw it."""
        # Two of them borrow the luck of neighbouring trials, which is as random and cheaper.
        others = self._others[tile]
        return others >> 2, others >> 1, self._left[tile], self._draws[tile]


class Race:
    """The trials when ``ahead`` opponents play before us, and ``plays`` draws remain."""

    def __init__(self, trials: Trials, ahead: int, plays: int) -> None:
        self.timeline = trials.timeline
        self.unseen = trials.supply.unseen
        self.rates = Rates(trials.supply)
        self._trials = trials
        skipped = 3 - ahead
        self._played = [
            self.timeline.during(place < skipped, (plays + skipped + 3 - place) // 4)
            for place in range(4)
        ]
        """For each of `Trials.places`, the turns that this player still gets."""
        self._arrivals: dict[tuple[Tile, int], Arrival] = {}
        self._sets: dict[Meld, tuple[Counts, dict[Counts, Group]]] = {
            meld: (every_copy, {}) for meld, every_copy in _EVERY_COPY.items()
        }
        self._others: dict[tuple[Tile, int, bool], Group] = {}

    def arrival(self, tile: Tile, copy: int = 1) -> Arrival:
        """A second copy counts only once the first is drawn, and is that much rarer."""
        if known := self._arrivals.get((tile, copy)):
            return known
        if copy == 1:
            right, across, left, drawn = [
                place & played
                for place, played in zip(self._trials.places(tile), self._played, strict=True)
            ]
            discarded = right | across | left
        else:
            remains = self.timeline.copy_remains(copy, self.unseen[tile])
            possible = remains & self.arrival(tile, copy - 1).held
            drawn, left, discarded = self.arrival(tile).only_when(possible)
        found = make(Arrival, (drawn, left, discarded, self.timeline.after(drawn)))
        self._arrivals[tile, copy] = found
        return found

    def groups(self, goal: Goal) -> list[Group]:
        """Share out what a goal needs among its sets, its pair and its lone tiles."""
        needs = goal.needs
        groups = []
        for meld in goal.sets:
            every_copy, known = self._sets[meld]
            if part := needs & every_copy:
                if not (group := known.get(part)):
                    build = self._chow if meld.kind is MeldKind.CHOW else self._pung
                    group = known[part] = build(meld.tile, part)
                groups.append(group)
                needs -= group.lacks
        while needs:
            tile = (needs.bit_length() - 1) // 3  # the highest, at three bits a tile
            key = tile, count_of(needs, tile), tile == goal.pair
            if not (group := self._others.get(key)):
                group = self._others[key] = self._unclaimable(*key)
            groups.append(group)
            needs -= group.lacks
        return groups

    def _unclaimable(self, tile: Tile, copies: int, is_pair: bool) -> Group:
        arrival = self.arrival(tile, copies)
        last = _LastTile(arrival.drawn, NEVER, arrival.discarded, is_wait=is_pair)
        ease = self.rates.ease(_each_copy(tile, copies), (), [tile] * is_pair)
        return self._group(copies * ONE[tile], arrival.held, [last], ease)

    def _pung(self, tile: Tile, needs: Counts) -> Group:
        copies = count_of(needs, tile)
        arrival = self.arrival(tile, copies)
        last = _LastTile(arrival.drawn, arrival.discarded, arrival.discarded, is_wait=False)
        ease = self.rates.ease(_each_copy(tile, copies)[-3:], self.rates.discarded, ())
        return self._group(min(copies, 3) * ONE[tile], arrival.held, [last], ease)

    def _chow(self, low: Tile, needs: Counts) -> Group:
        copies = [(tile, n) for tile in (low, low + 1, low + 2) if (n := count_of(needs, tile))]
        lacking = {tile: self.arrival(tile, copy) for tile, copy in copies}
        # The middle tile makes a closed wait; the 3 of 123 and the 7 of 789 make an edge wait.
        waits = (low + 1, {0: low + 2, 6: low}.get(low % 9, low + 1))
        all_drawn = self.timeline.every
        last_tiles = []
        for last, arrival in lacking.items():
            others_held = self.timeline.every
            for tile, other in lacking.items():
                if tile != last:
                    others_held &= other.held
            last_tiles.append(_LastTile(*arrival.only_when(others_held), is_wait=last in waits))
            all_drawn &= arrival.held
        ease = self.rates.ease(copies, self.rates.from_left, waits)
        return self._group(pack_counts(lacking), all_drawn, last_tiles, ease)

    def _group(
        self, lacks: Counts, all_drawn: Moments, last_tiles: list[_LastTile], ease: Ease
    ) -> Group:
        drawn = claimed = discarded = wait = drawn_wait = plain_discard = NEVER
        for last in last_tiles:
            drawn |= last.drawn
            claimed |= last.claimable
            discarded |= last.discarded
            if last.is_wait:
                wait |= last.drawn | last.discarded
                drawn_wait |= last.drawn
            else:
                plain_discard |= last.discarded
        with_claim = (all_drawn | self.timeline.after(claimed)) if claimed else all_drawn
        # In the order of `Finish`.
        finishes = (drawn | discarded, drawn, wait, drawn_wait, plain_discard, discarded)
        return Group(lacks, (all_drawn, with_claim), finishes, ease)


def _each_copy(tile: Tile, copies: int) -> list[tuple[Tile, int]]:
    return [(tile, copy) for copy in range(1, copies + 1)]


def won_on(tile: Tile, groups: list[Group], claims: bool, pursued: Moments) -> Moments:
    """When this tile comes last, as the only one that its group lacks."""
    wins, alone = pursued, False
    for lacks, complete, finishes, _ in groups:
        alone |= lacks == ONE[tile]
        wins &= finishes[Finish.ANY] if lacks == ONE[tile] else complete[claims]
    return wins if alone else NEVER


def won(groups: list[Group], claims: bool, finish: Finish, pursued: Moments) -> Moments:
    """When one of the groups gets such a last tile, and all the others are complete."""
    wins, earlier_complete = NEVER, pursued
    for _, complete, finishes, _ in groups:
        # Either an earlier group has the last tile and this one is complete, or the reverse.
        wins = (wins & complete[claims]) | (earlier_complete & finishes[finish])
        earlier_complete &= complete[claims]
    return wins
