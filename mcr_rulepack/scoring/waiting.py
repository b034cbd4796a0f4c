"""What a hand that lacks one tile would score with each tile that completes it."""

from collections.abc import Iterable
from typing import NamedTuple

from mahjong_core.counts import ONE, Counts, count_of, tiles_in
from mahjong_core.melds import Meld
from mahjong_core.tiles import Tile
from mcr_rulepack.context import Context
from mcr_rulepack.hand import Hand
from mcr_rulepack.scoring.counting import sheet_of
from mcr_rulepack.scoring.evaluation import check_arguments, flower_points
from mcr_rulepack.scoring.profiles import GREEN_BOOK, MINIMUM, Profile
from mcr_rulepack.scoring.shapes import winning_tiles


class Wait(NamedTuple):
    """A winning tile, with the hand's totals, flowers included, if discarded and if drawn."""

    tile: Tile
    discard: int
    self_draw: int


class Waits(NamedTuple):
    waits: tuple[Wait, ...]
    """Tiles that make a legal win in at least one of the two ways."""
    below_minimum: tuple[Wait, ...]
    """Tiles that complete the shape, but reach the minimum in neither way."""


def qualifying_points(
    counts: Counts, melds: tuple[Meld, ...], tile: Tile, context: Context, profile: Profile
) -> int:
    """The points, flowers aside, for winning on ``tile``; 0 if it makes no winning shape.

    ``counts`` are the concealed tiles without the winning one. Nothing is checked, and a flag of
    the context that the tiles rule out is ignored.
    """
    sheet = sheet_of(counts + ONE[tile], melds, tile, context, profile.point_table)
    return 0 if sheet is None else sheet.points


def waits(hand: Hand, profile: Profile = GREEN_BOOK, seen: Iterable[Tile] = ()) -> Waits:
    """Find the tiles that complete 13, leaving out any of which no copy is left.

    ``seen`` are the tiles on view outside the hand: a tile's last copy scores Last Tile. The
    context's other flags apply wherever they can; its ``self_draw`` is ignored.
    """
    check_arguments(hand, profile, 13, "waits need 13 tiles")
    counts, melds, context = hand.counts, hand.melds, hand.context
    winning = winning_tiles(counts)
    if not winning:
        return Waits((), ())
    drawn = context._replace(self_draw=True)
    discarded = context._replace(self_draw=False, kong=context.kong and not context.last_of_wall)
    flowers = flower_points(context, profile)
    shown = [tile for meld in melds for tile in meld.tiles]
    shown.extend(seen)
    legal: list[Wait] = []
    short: list[Wait] = []
    for tile in tiles_in(winning):
        on_view = shown.count(tile)
        if count_of(counts, tile) + on_view < 4:
            claim, draw = discarded, drawn
            if on_view == 3:
                claim = claim._replace(last_of_kind=True)
                draw = draw._replace(last_of_kind=True)
            discard = qualifying_points(counts, melds, tile, claim, profile)
            self_draw = qualifying_points(counts, melds, tile, draw, profile)
            listed = legal if max(discard, self_draw) >= MINIMUM else short
            listed.append(Wait(tile, discard + flowers, self_draw + flowers))
    return Waits(tuple(legal), tuple(short))
