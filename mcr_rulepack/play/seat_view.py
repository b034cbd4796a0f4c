"""What one seat knows. Bots get this and nothing else."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from mahjong_core.counts import FOURS, ONE, Counts, count_of, pack_counts
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import FIRST_FLOWER, Tile, Wind
from mcr_rulepack.context import Context
from mcr_rulepack.play.calls import flowers_in_hand, kongs_in_hand, melds_with
from mcr_rulepack.play.moves import (
    CLAIMABLE,
    COUNTED,
    DISCARD,
    DISCARDS,
    DRAW,
    DRAWS,
    HIDDEN,
    PASS,
    WIN,
    Act,
    Event,
    Move,
)
from mcr_rulepack.scoring import MINIMUM, Profile, qualifying_points

MELD_KINDS: Final = {
    Act.CHOW: MeldKind.CHOW,
    Act.PUNG: MeldKind.PUNG,
    Act.KONG: MeldKind.KONG,
    Act.CONCEALED_KONG: MeldKind.CONCEALED_KONG,
}


class SeatView(NamedTuple):
    """One seat's knowledge of a hand in play. Tuples of four run East to North."""

    profile: Profile
    seat: Wind
    prevalent: Wind
    concealed: tuple[Tile, ...]
    """In the order acquired, so a tile just drawn is last."""
    piles: tuple[int, ...]
    """Tiles left to draw: one pile for all, or in the duplicate hand one for each seat."""
    history: tuple[Event, ...]
    melds: tuple[tuple[Meld, ...], ...]
    """Another seat's concealed kong has ``HIDDEN`` as its tile."""
    rivers: tuple[tuple[Tile, ...], ...]
    """Discards that nobody has claimed, the one in play included, but no flower."""
    flowers: tuple[int, ...]
    scores: tuple[int, ...] = (0, 0, 0, 0)
    """Before this hand."""
    hand_number: int = 0
    """From 0."""
    hands: int = 1
    """How many the game has."""

    @classmethod
    def of(
        cls,
        profile: Profile,
        seat: int,
        prevalent: int,
        concealed: Iterable[Tile],
        piles: Iterable[int],
        history: Iterable[Event],
    ) -> "SeatView":
        """Lay out the table from a history, in which the seat's own concealed kongs are named."""
        events = tuple(history)
        melds: list[list[Meld]] = [[], [], [], []]
        rivers: list[list[Tile]] = [[], [], [], []]
        flowers = [0, 0, 0, 0]
        for index, (act, actor, tile, _) in enumerate(events):
            if act is DRAW:
                continue
            if act is DISCARD:
                rivers[actor].append(tile)
            elif act in MELD_KINDS:
                melds[actor].append(Meld(MELD_KINDS[act], tile))
                if act is not Act.CONCEALED_KONG:
                    rivers[events[index - 1].seat].pop()
            elif act is Act.FLOWER:
                flowers[actor] += 1
            elif act is Act.KONG_REPLACEMENT and events[index - 1].act is Act.ADDED_KONG:
                added = events[index - 1].tile
                place = melds[actor].index(Meld(MeldKind.PUNG, added))
                melds[actor][place] = Meld(MeldKind.KONG, added)
        return cls(
            profile,
            Wind(seat),
            Wind(prevalent),
            tuple(concealed),
            tuple(piles),
            events,
            tuple([tuple(own) for own in melds]),
            tuple([tuple(river) for river in rivers]),
            tuple(flowers),
        )

    @property
    def counts(self) -> Counts:
        """The concealed tiles, without any flower that is kept."""
        return sum([COUNTED[tile] for tile in self.concealed])

    @property
    def minding_flowers(self) -> bool:
        """Whether the seat holds a flower or is asked about them. See ``keep_flowers``."""
        return max(self.concealed) >= FIRST_FLOWER or self.history[-1].act is Act.FLOWER_OFFER

    @property
    def own_melds(self) -> tuple[Meld, ...]:
        return self.melds[self.seat]

    @property
    def in_play(self) -> Tile:
        """The discard or added kong tile that may be claimed, or ``HIDDEN``."""
        last = self.history[-1]
        return last.tile if last.act in CLAIMABLE else HIDDEN

    @property
    def last_of_wall(self) -> bool:
        """Whether the player after the one in turn has nothing to draw."""
        return not self.tiles_left(self.history[-1].seat + 1)

    def tiles_left(self, seat: int) -> int:
        return self.piles[seat % len(self.piles)]

    def on_view(self) -> Counts:
        """The tiles in rivers and exposed melds, and the tile in play."""
        shown = [tile for river in self.rivers for tile in river]
        shown += [t for melds in self.melds for meld in melds if meld.exposed for t in meld.tiles]
        if self.history[-1].act is Act.ADDED_KONG:
            shown.append(self.history[-1].tile)
        return pack_counts(shown)

    def unseen(self) -> Counts:
        """The tiles that may be in the wall or hidden with other players."""
        own = self.counts + sum(4 * ONE[meld.tile] for meld in self.own_melds if not meld.exposed)
        last = self.history[-1]
        if last.act is Act.ADDED_KONG and last.seat == self.seat:
            own -= ONE[last.tile]  # on view, though it has not left the hand
        return FOURS - own - self.on_view()

    def winning_tile(self) -> Tile:
        """The tile that this seat has just drawn or may claim, or ``HIDDEN``."""
        last = self.history[-1]
        if last.seat != self.seat:
            return self.in_play
        return self.concealed[-1] if last.act in DRAWS else HIDDEN

    def context(self) -> Context:
        """How a win on ``winning_tile`` would come about."""
        last = self.history[-1]
        self_draw = last.seat == self.seat
        others_on_view = count_of(self.on_view(), self.winning_tile()) - (not self_draw)
        return Context(
            seat=self.seat,
            prevalent=self.prevalent,
            self_draw=self_draw,
            last_of_kind=others_on_view == 3,
            last_of_wall=self.last_of_wall,
            kong=last.act in (Act.KONG_REPLACEMENT, Act.ADDED_KONG),
            flowers=self.flowers[self.seat],
        )

    def points(self) -> int:
        """What a win now would score, flowers aside; 0 without a winning shape."""
        tile = self.winning_tile()
        if tile == HIDDEN or self.minding_flowers:
            return 0
        context = self.context()
        before = self.counts - ONE[tile] * context.self_draw
        return qualifying_points(before, self.own_melds, tile, context, self.profile)

    def legal_moves(self) -> tuple[Move, ...]:
        """A win first, if there is one. When a tile is in play, opponents may always pass."""
        act, actor, tile, _ = self.history[-1]
        mine = actor == self.seat
        if act in (Act.WIN, Act.EXHAUSTED) or mine == (act in CLAIMABLE):
            return ()
        if act is Act.FLOWER_OFFER:
            return (*flowers_in_hand(self.concealed), PASS)
        moves: tuple[Move, ...] = (WIN,) if self.points() >= MINIMUM else ()
        counts = self.counts
        if not mine:
            if act is DISCARD and not self.last_of_wall:
                moves += melds_with(counts, tile, self.seat == (actor + 1) % 4)
            return (*moves, PASS)
        if act in DRAWS and self.tiles_left(actor) and not self.last_of_wall:
            moves += kongs_in_hand(counts, self.own_melds)
        held = sorted(set(self.concealed))
        if held[-1] >= FIRST_FLOWER and self.tiles_left(actor):
            moves += flowers_in_hand(self.concealed)
        return (*moves, *[DISCARDS[tile] for tile in held])
