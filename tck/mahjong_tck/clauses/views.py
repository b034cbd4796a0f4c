"""Views hold each tile once, and agree with each other and with the step before."""

from collections import Counter
from functools import partial

from mahjong_spi import SYSTEM, RequestError, ZoneKind
from mahjong_tck.clauses.actions import outsiders
from mahjong_tck.judge import ClauseJudge
from mahjong_tck.moment import Moment
from mahjong_tck.registry import Scope, clause


@clause(
    "views.tiles-conserved",
    Scope.STATE,
    """The zones hold as many tiles as the profile has, and no face shows more often than it exists.
    A plain face may stand in for one with a look.""",
)
def tiles_conserved(at: Moment, judge: ClauseJudge) -> None:
    tiles = at.lineup.profile.copies
    judge.same("tiles", sum(tiles.values()), sum(len(zone.tiles) for zone in at.public.zones))
    shown, most = Counter(at.faces.values()), at.lineup.most_copies
    extra = {face: copies for face, copies in shown.items() if copies > most[face]}
    judge.that(not extra, "no more copies than the profile has", extra)


@clause("views.unique-ids", Scope.STATE, "No two tiles have the same id.")
def unique_ids(at: Moment, judge: ClauseJudge) -> None:
    judge.same("distinct ids", sum(len(zone.tiles) for zone in at.public.zones), len(at.zone_of))


@clause(
    "views.stable-tiles",
    Scope.STEP,
    "Within a hand the ids stay the same, and an id keeps its face.",
)
def stable_tiles(at: Moment, judge: ClauseJudge) -> None:
    if before := at.same_hand:
        changed = before.zone_of.keys() ^ at.zone_of.keys()
        judge.that(not changed, "the same ids as before", sorted(changed))
        for tile, face in at.faces.items() - judge.memory.items():
            judge.same(f"the face of tile {tile}", judge.memory.setdefault(tile, face), face)
    else:
        judge.memory = dict(at.faces)


@clause(
    "views.wall-slots",
    Scope.STEP,
    "A tile keeps its wall slot until it is drawn, and none returns to the wall.",
)
def wall_slots(at: Moment, judge: ClauseJudge) -> None:
    slots = {(tile.id, tile.slot) for tile in at.tiles_in(ZoneKind.WALL)}
    if at.same_hand:
        moved = slots - judge.memory["slots"]
        judge.that(not moved, "each (id, slot) as it was", sorted(moved))
    judge.memory["slots"] = slots


@clause(
    "views.slots",
    Scope.STATE,
    "A zone's slots are distinct and not negative, and the wall's fit its geometry.",
    every=5,
)
def slots(at: Moment, judge: ClauseJudge) -> None:
    for zone in at.public.zones:
        used = {tile.slot for tile in zone.tiles}
        judge.that(len(used) == len(zone.tiles) and min(used, default=0) >= 0, "own slots", zone)
    if wall := at.public.wall:
        walled = [wall.break_slot, *(tile.slot for tile in at.tiles_in(ZoneKind.WALL))]
        room = wall.sides * wall.stacks * wall.height
        judge.that(max(walled) < room, f"slots below {room}", max(walled))


@clause(
    "views.targets-exist",
    Scope.STATE,
    "Every tile and player that a view or an action points to exists.",
)
def targets_exist(at: Moment, judge: ClauseJudge) -> None:
    public = at.public
    tiles = {public.drawn, public.in_play, *(move.tile for move in public.history)}
    tiles.update(t for offered in at.offers.values() for action in offered for t in action.tiles)
    players = {public.turn, *(move.player for move in public.history)}
    for zone in public.zones:
        players.update((zone.owner, zone.claimed_from))
        if zone.claimed is not None:
            judge.that(at.zone_of.get(zone.claimed) is zone, "a claimed tile in its zone", zone)
    missing = [tile for tile in tiles if tile is not None and tile not in at.zone_of]
    judge.that(not missing, "only ids of tiles in the view", sorted(missing))
    strangers = [player for player in players if player is not None and player not in at.seats]
    judge.that(not strangers, "only players of this match", sorted(strangers))


@clause(
    "views.players",
    Scope.STATE,
    "The public view gives each player a chair of their own, and the score that the results give.",
)
def players(at: Moment, judge: ClauseJudge) -> None:
    seated = at.public.players
    judge.same("positions", list(at.seats), sorted(player.position for player in seated))
    judge.same("scores", at.results.scores, tuple(player.score for player in seated))
    if at.setup:
        judge.same("names", tuple(at.setup.players), tuple(player.name for player in seated))


@clause(
    "views.own-hand",
    Scope.STATE,
    "A private view names its player, and shows them every face-down tile in their hand.",
)
def own_hand(at: Moment, judge: ClauseJudge) -> None:
    judge.same("players", list(at.seats), [private.player for private in at.privates])
    for zone in at.public.zones:
        if zone.kind == ZoneKind.HAND and zone.owner is not None:
            faces = at.privates[zone.owner].faces
            unseen = [tile.id for tile in zone.tiles if tile.face is None and tile.id not in faces]
            judge.that(not unseen, "a face for each tile in one's hand", unseen)


@clause(
    "views.outsider",
    Scope.STEP,
    "Asking for the private view of an outsider, or of `SYSTEM`, raises `RequestError`.",
    every=60,
)
def outsider(at: Moment, judge: ClauseJudge) -> None:
    for player in (SYSTEM, *outsiders(at)):
        ask = partial(at.pack.call, "private_view", at.state, player)
        judge.refuses(RequestError, f"player {player}", ask)
