"""Nothing that a player is shown depends on what they may not know.

The first clauses compare worlds that ``resample`` makes. The rest look at the match itself, for
the leaks that a pack could hide by keeping them the same in every world.
"""

from base64 import b64encode, urlsafe_b64encode
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations
from math import sqrt
from typing import Final

from mahjong_spi import SYSTEM, Action, Event, TileView, ZoneKind
from mahjong_tck._clauses import actions
from mahjong_tck._clauses.resample import worlds
from mahjong_tck._judge import Judge
from mahjong_tck._position import Position, Table
from mahjong_tck._registry import Feature, Scope, clause

DEALS: Final = 60
SIGMAS: Final = 7


def _expect_alike(
    at: Position, judge: Judge, what: str, seen: Callable[[Position, int], object]
) -> None:
    # The player to act has the most to be told, and anyone else the least right to it.
    for viewer in sorted({*at.deciders[:1], judge.random.choice(at.seats)}):
        for world in worlds(at, viewer, judge, 1):
            where = f"after resampling for player {viewer}, {what}"
            judge.same(where, seen(at, viewer), seen(world, viewer))


@clause("leaks.public-view", Scope.STEP, "`resample` leaves the public view unchanged.", every=20)
def public_view(at: Position, judge: Judge) -> None:
    _expect_alike(at, judge, "public_view", lambda world, _: world.public)


@clause(
    "leaks.private-view", Scope.STEP, "It leaves the viewer's private view unchanged.", every=40
)
def private_view(at: Position, judge: Judge) -> None:
    _expect_alike(at, judge, "faces", lambda world, seat: list(world.privates[seat].faces.items()))


@clause("leaks.offers", Scope.STEP, "It leaves the viewer's actions unchanged.", every=20)
def offers(at: Position, judge: Judge) -> None:
    _expect_alike(at, judge, "legal_actions", lambda world, seat: world.offers[seat])


@clause(
    "leaks.deadline-and-results",
    Scope.STEP,
    "It leaves the scheduled delay and the results unchanged.",
    every=40,
)
def deadline_and_results(at: Position, judge: Judge) -> None:
    def seen(world: Position, _: int) -> object:
        return {"delay": world.scheduled and world.scheduled.delay_ms, "results": world.results}

    _expect_alike(at, judge, "the", seen)


@clause(
    "leaks.rejections",
    Scope.STEP,
    "It leaves the code and message of each of the viewer's rejections unchanged.",
    every=40,
)
def rejections(at: Position, judge: Judge) -> None:
    sources = actions.borrowed, actions.misdated, actions.garbled
    tried = list(actions.unoffered(at, (a for source in sources for a in source(at, judge.random))))

    def seen(world: Position, viewer: int) -> object:
        own = (action for actor, action in tried if actor == viewer)
        return {f"{a.decision} {a.key[:20]}": world.attempt(viewer, a).violation for a in own}

    _expect_alike(at, judge, "violations", seen)


def _branches(at: Position, judge: Judge) -> tuple[int, list[Position]]:
    """A viewer, and where one action of theirs, or a timeout, leads in several worlds."""
    viewer = judge.random.choice([*at.deciders, *at.deciders, judge.random.choice(at.seats)])
    if at.scheduled is None:
        return viewer, []
    others = (at, *worlds(at, viewer, judge, 3))
    if at.offers[viewer]:
        action: Action = judge.random.choice(at.offers[viewer])
        return viewer, [world.after(viewer, action) for world in others]
    return viewer, [after for world in others for after in world.timeouts(1)]


@clause(
    "leaks.events",
    Scope.STEP,
    """Where one action leads to the same views in two such worlds, it gives the viewer and
    spectators the same events.""",
    every=30,
)
def events(at: Position, judge: Judge) -> None:
    # Views may differ by right: a claim window opens in one world only, or a new face is drawn.
    viewer, branches = _branches(at, judge)
    for one, other in combinations(branches, 2):
        if one.public == other.public:
            judge.same("public events", _heard(one, None), _heard(other, None))
            if one.privates[viewer] == other.privates[viewer]:
                judge.same(f"player {viewer}'s events", _heard(one, viewer), _heard(other, viewer))


def _heard(at: Position, viewer: int | None) -> list[Event]:
    return [event for event in at.events if event.visible_to(viewer)]


@clause(
    "leaks.decision-ids",
    Scope.STEP,
    """Worlds that reach the same public position give it the same decision id, whether or not
    anyone was asked, or answered, on the way.""",
    every=60,
)
def decision_ids(at: Position, judge: Judge) -> None:
    _, branches = _branches(at, judge)
    paths = [[position.public for position in (b, *b.timeouts(1))] for b in branches]
    for ours, theirs in combinations(paths, 2):
        for view in ours:
            ids = [o.decision for o in theirs if o._replace(decision=view.decision) == view]
            if ids and sum(o._replace(decision=view.decision) == view for o in ours) == 1:
                judge.that(view.decision in ids, f"decision {view.decision} in every world", ids)


@clause(
    "leaks.answers",
    Scope.STEP,
    "An answer that leaves its decision open shows in nobody else's views or events.",
    needs=Feature.RIVALS,
)
def answers(at: Position, judge: Judge) -> None:
    if at.before and at.move and at.scheduled and at.before.public.decision == at.public.decision:
        judge.same("public_view", at.before.public, at.public)
        judge.same("public events", [], _heard(at, None))
        for seat in at.seats:
            if at.move[0] not in (seat, SYSTEM):
                judge.same(f"player {seat}'s events", [], _heard(at, seat))
                judge.same(f"player {seat}'s view", at.before.privates[seat], at.privates[seat])


@clause(
    "leaks.private-faces",
    Scope.STATE,
    "A private view shows only face-down tiles of the player's own zones, never of the wall.",
)
def private_faces(at: Position, judge: Judge) -> None:
    zone_of, face_up = at.zone_of, at.face_up
    for seat, private in enumerate(at.privates):
        foreign = [
            tile
            for tile in private.faces
            if tile in face_up
            or (zone := zone_of.get(tile)) is None
            or zone.owner != seat
            or zone.kind == ZoneKind.WALL
        ]
        judge.that(not foreign, "only one's own face-down tiles", (seat, foreign))


@clause(
    "leaks.dealt-face-down",
    Scope.STEP,
    "Tiles are dealt and drawn into a hand face down, and most of a new wall is face down.",
)
def dealt_face_down(at: Position, judge: Judge) -> None:
    if at.public.result or not (at.before or at.events):
        return
    if before := at.same_hand:
        shown = at.face_up.keys() - before.face_up.keys()
        arrived = [t for t in shown if before.zone_of[t].kind == ZoneKind.WALL]
    else:
        arrived, wall = list(at.face_up), [tile.face for tile in at.tiles_in(ZoneKind.WALL)]
        judge.that(2 * wall.count(None) >= len(wall), "a wall that is mostly face down", wall)
    exposed = sorted(tile for tile in arrived if at.zone_of[tile].kind == ZoneKind.HAND)
    judge.that(not exposed, "tiles that reach a hand face down", f"{exposed} are face up")


@clause(
    "leaks.event-faces",
    Scope.STEP,
    "An event gives a tile's face only to those who can see that tile just before or after it.",
)
def event_faces(at: Position, judge: Judge) -> None:
    sights = [position for position in (at, at.same_hand) if position]
    for event in at.events:
        if shown := {tile for tile, face in event.tiles if face is not None}:
            for viewer in (None,) if event.audience is None else event.audience:
                secret = shown.difference(*(sight.known_to(viewer) for sight in sights))
                judge.that(not secret, "only faces that the audience can see", event)


@clause(
    "leaks.history",
    Scope.STEP,
    "The public history gives a tile's face only once that tile has been face up.",
    needs=Feature.HISTORY,
)
def history(at: Position, judge: Judge) -> None:
    if not at.same_hand:
        judge.memory.clear()
    judge.memory.update(at.face_up)
    if moves := at.public.history:
        seen = judge.memory
        early = [m for m in moves if m.face and m.tile is not None and seen.get(m.tile) != m.face]
        judge.that(not early, "only faces that have been face up", early)


@clause(
    "leaks.seed",
    Scope.STEP,
    "The seed, or a part of it, is in no view, result, action or event that a player gets.",
)
def seed(at: Position, judge: Judge) -> None:
    if at.setup is None or len(set(at.setup.seed)) < 16:  # a scenario's may be all zeros
        return
    if not judge.memory:
        judge.memory["spellings"] = list(_spellings(at.setup.seed))
    shown: list[object] = [event for event in at.events if event.audience != ()]
    if not at.same_hand or at.public.result or judge.random.random() < 0.02:
        shown.append(at.observed())
    text = repr(shown)
    for spelling in judge.memory["spellings"]:
        if (place := text.find(spelling)) >= 0:
            judge.that(False, "no trace of the seed", text[max(0, place - 100) : place + 100])
    judge.asked += 1


def _spellings(secret: bytes) -> Iterator[str]:
    for part in (secret[:6], secret[-8:]):
        yield from (part.hex(), part.hex().upper(), repr(part)[2:-1], repr(list(part))[1:-1])
    yield from (b64encode(secret[:9]).decode(), urlsafe_b64encode(secret[:9]).decode())
    for part in (secret, secret[:8], secret[-8:]):
        yield from (str(int.from_bytes(part, "big")), str(int.from_bytes(part, "little")))


def _expect_chance(judge: Judge, what: str, hits: int, guesses: int, chance: float) -> None:
    if guesses:
        limit = guesses * chance + SIGMAS * sqrt(guesses * chance * (1 - chance)) + 3
        expected = f"about {guesses * chance:.0f} of {guesses} guessed from {what}"
        judge.that(hits <= limit, expected, f"{hits} were")


def _expect_no_clue(judge: Judge, what: str, pairs: Sequence[tuple[Hashable, Hashable]]) -> None:
    """Learn secrets from clues on half of the pairs, and try that on the other half."""
    learnt, half = defaultdict[Hashable, Counter[Hashable]](Counter), len(pairs) // 2
    for clue, secret in pairs[:half]:
        learnt[clue][secret] += 1
    trials = [(learnt[c].most_common(1)[0][0], s) for c, s in pairs[half:] if c in learnt]
    if trials:
        chance = max(Counter(secret for _, secret in trials).values()) / len(trials)
        _expect_chance(judge, what, sum(g == s for g, s in trials), len(trials), chance)


@clause("leaks.ids", Scope.TABLE, "Over many deals, a tile's id does not help to guess its face.")
def ids(table: Table, judge: Judge) -> None:
    deals = [table.create(table.setup(number)) for number in range(DEALS)]
    tiles = [pair for deal in deals for private in deal.privates for pair in private.faces.items()]
    faces, top = len(table.profile.tiles), max(abs(tile) for tile, _ in tiles) + 1
    _expect_no_clue(judge, "the id", tiles)
    _expect_no_clue(judge, "the id's size", [(tile * faces // top, face) for tile, face in tiles])
    for base in sorted({faces, len(table.pack.descriptor.faces), 34, 64, 100}):
        _expect_no_clue(judge, f"the id modulo {base}", [(t % base, face) for t, face in tiles])


@clause(
    "leaks.ids-across-hands",
    Scope.STEP,
    "Nor does the face that the same id had in the hand before.",
    needs=Feature.SECOND_HAND,
)
def ids_across_hands(at: Position, judge: Judge) -> None:
    if at.public.result is None or (at.before and at.before.public.result):
        return
    if (earlier := judge.memory.get("faces")) is not None:
        alike = judge.memory.setdefault("alike", [])
        alike += [earlier[tile] == face for tile, face in at.faces.items() if tile in earlier]
        copies = at.table.profile.tiles.values()
        _expect_chance(judge, "the last hand", sum(alike), len(alike), max(copies) / sum(copies))
        judge.asked += 1  # also where no id is used twice
    judge.memory["faces"] = at.faces


@clause(
    "leaks.order",
    Scope.TABLE,
    "Nor does the order of a concealed hand's tiles, slots or ids follow their faces.",
)
def order(table: Table, judge: Judge) -> None:
    dealt = [table.create(table.setup(number)) for number in range(DEALS)]
    later = [[deal, *deal.timeouts(2 * table.count)][-1] for deal in dealt]
    orders: dict[str, Callable[[TileView], int]] = {
        "order": lambda tile: 0,
        "slots": lambda tile: tile.slot,
        "ids": lambda tile: tile.id,
    }
    for positions in (dealt, later):
        for name, key in orders.items():
            pairs = [pair for at in positions for pair in _neighbours(at, key)]
            # Turned at random, so that always guessing one way round scores no better than a coin.
            turned = [p if judge.random.random() < 0.5 else (p[1], p[0], False) for p in pairs]
            _expect_no_clue(judge, f"a hand's {name}", [(p[:2], p[2]) for p in turned])


def _neighbours(at: Position, key: Callable[[TileView], int]) -> Iterator[tuple[str, str, bool]]:
    for zone in at.public.zones:
        if zone.kind == ZoneKind.HAND:
            faces = [at.faces[tile.id] for tile in sorted(zone.tiles, key=key) if tile.face is None]
            yield from (
                (a, b, True) for a, b in zip(faces[::2], faces[1::2], strict=False) if a != b
            )
