"""A deal's events tell a viewer nothing that their view of the deal does not.

A deal has no earlier state to resample, so the kit compares many deals. Two that look the same to
a viewer must sound the same. In a large game no two deals give a player the same hand, so the kit
also looks for any part of their events that goes with a fact about the hidden tiles.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from typing import Final

from mahjong_spi import SEED_BYTES, Event
from mahjong_tck import traits
from mahjong_tck.deals import Deals
from mahjong_tck.judge import Breach, ClauseJudge, describe
from mahjong_tck.moment import Moment
from mahjong_tck.registry import Scope, checks, clause
from mahjong_tck.traits import Trait

CLAUSE: Final = "leaks.deal-events"
_MANY: Final = 120
_FEW: Final = 48
_MAX_TRIED: Final = 2_000
_PROOF: Final = 50
"""A lead of ``n`` in ``m`` fair tosses with ``n * n > 50 * m`` comes less than once in 10^10."""


@clause(
    CLAUSE,
    Scope.DEALS,
    """Deals that look the same to a viewer give that viewer the same events, and nothing in a
    deal's events, notes or facts goes with the tiles that the viewer cannot see.""",
)
def first_deals(deals: Deals, judge: ClauseJudge) -> None:
    for viewer in (None, *range(deals.lineup.count)):
        _expect_same_sound(deals.all, viewer, judge)
    size = _FEW if deals.lineup.options else _MANY
    _expect_no_tell(deals.all[-size:], deals.more(), judge)


@checks(CLAUSE, Scope.STEP)
def later_deals(at: Moment, judge: ClauseJudge) -> None:
    before, move = at.before, at.move
    if before and move and not at.same_hand and judge.may("deal", 1):
        viewer = judge.random.choice(at.seats)
        seeds = (judge.random.randbytes(SEED_BYTES) for _ in count())
        more = (before.resampled(viewer, seed).after(*move) for seed in seeds)
        afforded = at.lineup.scale > 1 or not at.lineup.options
        deals = list(islice(more, _FEW if afforded else _FEW // 6))
        for listener in (None, viewer):
            _expect_same_sound(deals, listener, judge)
        _expect_no_tell(deals, more, judge)


def _expect_same_sound(deals: Sequence[Moment], viewer: int | None, judge: ClauseJudge) -> None:
    what = "public events" if viewer is None else f"player {viewer}'s events"
    alike: dict[object, list[Moment]] = {}
    for deal in deals:
        group = alike.setdefault(_glimpse(deal, viewer), [])
        twin = next((other for other in group[:8] if _look_alike(other, deal, viewer)), None)
        if twin is None:
            group.append(deal)
        elif list(twin.zone_of) == list(deal.zone_of) or not _alike_but_for_ids(twin, deal):
            judge.same_spelling(
                f"in two deals that look the same, {what}", twin.heard(viewer), deal.heard(viewer)
            )
    judge.asked += 1


def _glimpse(at: Moment, viewer: int | None) -> object:
    """Equal for deals that look the same, and quick to work out."""
    own = () if viewer is None else tuple(at.privates[viewer].faces.items())
    return own, tuple(at.face_up.values()), at.public.dice, at.public.title, at.public.turn


def _look_alike(one: Moment, other: Moment, viewer: int | None) -> bool:
    if one.notes[viewer] != other.notes[viewer]:
        return False
    # Where ids are dealt at random, no two deals have the same. A spectator can overlook that.
    return one.public == other.public or (viewer is None and _unnumbered(one) == _unnumbered(other))


def _places(at: Moment) -> dict[int | None, int]:
    return {tile: place for place, tile in enumerate(at.zone_of)}


def _unnumbered(at: Moment) -> object:
    """The public view with each id replaced by the tile's place in it."""
    public, places = at.public, _places(at)
    return (
        public._replace(zones=(), history=(), drawn=places.get(public.drawn)),
        [(*zone[:2], zone.label, [tile[1:] for tile in zone.tiles]) for zone in public.zones],
        [move._replace(tile=places.get(move.tile)) for move in public.history],
    )


def _alike_but_for_ids(one: Moment, other: Moment) -> bool:
    """Whether the public events differ only where they name tiles in the same places."""

    def words(at: Moment, events: Iterable[Event]) -> list[tuple[str, int | None]]:
        places = _places(at)
        tidied = [
            e._replace(tiles=tuple(sorted(e.tiles, key=lambda t: places[t[0]]))) for e in events
        ]
        parts = re.split(r"(\d+)", repr(tidied))
        return [(part, places.get(int(part)) if part.isdecimal() else None) for part in parts]

    ours, theirs = words(one, one.heard(None)), words(other, other.heard(None))
    return len(ours) == len(theirs) and all(
        word == twin or (place is not None and place == twins_place)
        for (word, place), (twin, twins_place) in zip(ours, theirs, strict=True)
    )


def _expect_no_tell(deals: Sequence[Moment], more: Iterator[Moment], judge: ClauseJudge) -> None:
    hidden: dict[Trait, int] | None = None
    for viewer in deals[0].seats:
        if told := traits.common([traits.told(deal, viewer) for deal in deals]):
            hidden = hidden or traits.common([traits.hidden(deal) for deal in deals])
            unseen = {trait: among for trait, among in hidden.items() if trait.name[0] != viewer}
            if suspect := traits.closest(told, unseen, len(deals)):
                _put_to_the_test(*suspect, viewer, more, judge)


def _put_to_the_test(
    sign: Trait,
    secret: Trait,
    together: bool,
    viewer: int,
    more: Iterator[Moment],
    judge: ClauseJudge,
) -> None:
    """On new deals: does the sign foretell the real secret better than a resampled one?

    If it follows from the viewer's own tiles, it foretells both equally well.
    """
    tried, lead, differing = {True: 0, False: 0}, 0, 0
    for deal in islice(more, _MAX_TRIED):
        shown = sign.holds(traits.told(deal, viewer))
        if tried[shown] > tried[not shown]:
            continue
        tried[shown] += 1
        world = deal.resampled(viewer, judge.random.randbytes(SEED_BYTES))
        real, other = secret.holds(traits.hidden(deal)), secret.holds(traits.hidden(world))
        if real != other:
            differing += 1
            lead += 1 if (real == shown) == together else -1
        if lead > 0 and lead * lead > _PROOF * differing:
            actual = f"{sign} tells whether {secret}"
            raise Breach(f"player {viewer} is told nothing of hidden tiles", describe(actual))
        if tried[shown] >= 10 and lead < tried[shown] // 4:
            return
