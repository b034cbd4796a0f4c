"""``resample`` really deals anew. Without that, the clauses that rest on it would prove nothing."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Final

from mahjong_spi import SEED_BYTES, ZoneKind
from mahjong_tck.clauses.state_bytes import expect_valid
from mahjong_tck.judge import ClauseJudge
from mahjong_tck.moment import Moment
from mahjong_tck.registry import Feature, Scope, clause

TRIES: Final = 30
"""A tile with one chance in three of keeping its face keeps it so often once in 10^14."""
_LOOK_AHEAD: Final = 6


def worlds(at: Moment, viewer: int, judge: ClauseJudge, count: int) -> Iterator[Moment]:
    """Positions that the viewer must not be able to tell from this one."""
    return (at.resampled(viewer, judge.random.randbytes(SEED_BYTES)) for _ in range(count))


@clause(
    "resample.valid",
    Scope.STEP,
    "A resampled state is valid, can be restored, and can be played on from.",
    every=100,
)
def valid(at: Moment, judge: ClauseJudge) -> None:
    for world in worlds(at, judge.random.choice(at.seats), judge, 1):
        expect_valid(world, judge, "resample")
        judge.same("once restored", world.observed(), world.restored(world.data).observed())


@clause(
    "resample.hands-move",
    Scope.STEP,
    """Each tile that another player conceals changes its face under some seed, unless the viewer
    remembers it.""",
    every=60,
)
def hands_move(at: Moment, judge: ClauseJudge) -> None:
    viewer = judge.random.choice(at.seats)
    unseen, known = _unseen(at, viewer), {*at.known_to(viewer), *at.remembered[viewer]}

    def has_alternatives(tile: int) -> bool:
        zone = at.zone_of[tile]
        size = len(zone.tiles) if zone.kind == ZoneKind.MELD else 1
        return size == 1 or sum(copies >= size for copies in unseen.values()) >= 6

    hidden = {t: face for t, face in at.faces.items() if t not in known and has_alternatives(t)}
    _expect_movement(at, viewer, judge, hidden, lambda world: world.faces)


@clause(
    "resample.wall-moves",
    Scope.STEP,
    "Each of the wall's next tiles changes its face under some seed.",
    every=150,
)
def wall_moves(at: Moment, judge: ClauseJudge) -> None:
    walled = {tile.id for tile in at.tiles_in(ZoneKind.WALL) if tile.face is None}

    def coming(world: Moment) -> dict[int, str]:
        *_, last = world, *(p for p in world.timeouts(_LOOK_AHEAD) if p.results == at.results)
        return last.faces if last.public.hand == at.public.hand else {}

    hidden = {tile: face for tile, face in coming(at).items() if tile in walled}
    _expect_movement(at, judge.random.choice(at.seats), judge, hidden, coming)


def _unseen(at: Moment, viewer: int) -> Counter[str]:
    recalled = {tile: at.faces[tile] for tile in at.remembered[viewer] if tile in at.faces}
    return Counter(at.lineup.profile.copies) - Counter((recalled | at.known_to(viewer)).values())


def _expect_movement(
    at: Moment,
    viewer: int,
    judge: ClauseJudge,
    hidden: dict[int, str],
    faces_in: Callable[[Moment], dict[int, str]],
) -> None:
    unseen = _unseen(at, viewer)
    stuck = {(tile, face) for tile, face in hidden.items() if 3 * unseen[face] <= unseen.total()}
    if stuck:
        for world in worlds(at, viewer, judge, TRIES):
            if not (stuck := stuck & faces_in(world).items()):
                break
        actual = f"{sorted(stuck)} stayed under {TRIES} seeds"
        judge.that(not stuck, f"new faces for what player {viewer} cannot see", actual)


@clause(
    "resample.future-hands",
    Scope.STEP,
    "The deal of the next hand changes under some seed.",
    needs=Feature.SECOND_HAND,
)
def future_hands(at: Moment, judge: ClauseJudge) -> None:
    if at.before and at.move and not at.same_hand:
        others = worlds(at.before, judge.random.choice(at.seats), judge, 3)
        differs = any(world.after(*at.move).deal() != at.deal() for world in others)
        judge.that(differs, "another next deal", at.deal())


@clause(
    "resample.keeps-remembered",
    Scope.STEP,
    "`resample` leaves the viewer remembering the same tiles, and keeps their faces.",
    needs=Feature.REMEMBERED,
)
def keeps_remembered(at: Moment, judge: ClauseJudge) -> None:
    for viewer, tiles in enumerate(at.remembered):
        if tiles and judge.may((viewer, at.public.hand), 2):
            world = at.world(viewer)
            judge.same(f"what player {viewer} remembers", tiles, world.remembered[viewer])
            ours, theirs = ({tile: m.faces.get(tile) for tile in tiles} for m in (at, world))
            judge.same(f"the faces that player {viewer} remembers", ours, theirs)
