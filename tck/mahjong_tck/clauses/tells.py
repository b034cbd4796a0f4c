"""Leaks that a dishonest ``resample`` could hide, by keeping them the same in every world."""

import re
from base64 import b64encode, urlsafe_b64encode
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import permutations
from typing import Final

from mahjong_spi import TileView, ZoneKind
from mahjong_tck.deals import Deals
from mahjong_tck.judge import ClauseJudge
from mahjong_tck.moment import Moment
from mahjong_tck.odds import expect_chance, expect_no_clue
from mahjong_tck.registry import Feature, Scope, clause

DEALS: Final = 60


@clause(
    "leaks.private-faces",
    Scope.STATE,
    """A private view shows only face-down tiles of the player's own zones, never of the wall;
    and those that the pack declares as remembered.""",
)
def private_faces(at: Moment, judge: ClauseJudge) -> None:
    for seat, private in enumerate(at.privates):
        foreign = [
            tile
            for tile in private.faces
            if tile in at.face_up or not (_owns(at, seat, tile) or tile in at.remembered[seat])
        ]
        judge.that(not foreign, "only one's own face-down tiles", (seat, foreign))


def _owns(at: Moment, seat: int, tile: int) -> bool:
    zone = at.zone_of.get(tile)
    return zone is not None and zone.owner == seat and zone.kind != ZoneKind.WALL


@clause(
    "leaks.remembered",
    Scope.STEP,
    """A player remembers only tiles that they have seen in this hand: face up, or in a zone of
    their own.""",
    needs=Feature.REMEMBERED,
)
def remembered(at: Moment, judge: ClauseJudge) -> None:
    if not at.pack.overrides("remembered"):
        return
    for seat, tiles in enumerate(at.remembered):
        if not at.same_hand:
            # Nothing is known of what came before a scenario.
            judge.memory[seat] = set(() if at.before or at.events else tiles)
        seen = judge.memory[seat]
        seen.update(at.face_up, (t for t in at.privates[seat].faces if _owns(at, seat, t)))
        if tiles:
            unseen = [tile for tile in tiles if tile not in seen]
            judge.that(not unseen, f"only tiles that player {seat} has seen", unseen)


@clause(
    "leaks.dealt-face-down",
    Scope.STEP,
    "Tiles are dealt and drawn into a hand face down, and most of a new wall is face down.",
)
def dealt_face_down(at: Moment, judge: ClauseJudge) -> None:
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
    """An event gives a tile's face only to those who can see that tile just before or after it,
    or who remember it.""",
)
def event_faces(at: Moment, judge: ClauseJudge) -> None:
    sights = [moment for moment in (at, at.same_hand) if moment]
    for event in at.events:
        if shown := {tile for tile, face in event.tiles if face is not None}:
            for viewer in (None,) if event.audience is None else event.audience:
                secret = shown.difference(*(sight.known_to(viewer) for sight in sights))
                secret -= set(() if viewer is None else at.remembered[viewer])
                judge.that(not secret, "only faces that the audience can see", event)


@clause(
    "leaks.deal-in-words",
    Scope.DEALS,
    "The text and data of a deal's events do not spell out another player's hand.",
)
def deal_in_words(deals: Deals, judge: ClauseJudge) -> None:
    lineup = deals.lineup
    spellings = {face.id: {face.id, face.short, face.name} for face in lineup.pack.descriptor.faces}

    def spelled(at: Moment, viewer: int, owner: int) -> bool:
        heard = [(event.text, event.data) for event in at.heard(viewer)]
        text = "\n".join(_strings(heard))
        return all(
            max(
                len(re.findall(rf"(?<!\w){re.escape(word)}(?!\w)", text))
                for word in spellings[face]
            )
            >= copies
            for face, copies in Counter(at.privates[owner].faces.values()).items()
        )

    # Once may be chance, in a game of few faces.
    for viewer, owner in permutations(range(lineup.count), 2):
        told = all(spelled(deal, viewer, owner) for deal in deals.all[-DEALS // 3 :])
        judge.that(not told, f"player {viewer} is not told player {owner}'s hand", "in every deal")


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | tuple | list):
        for part in value.items() if isinstance(value, Mapping) else value:
            yield from _strings(part)


@clause(
    "leaks.history",
    Scope.STEP,
    "The public history gives a tile's face only once that tile has been face up.",
    needs=Feature.HISTORY,
)
def history(at: Moment, judge: ClauseJudge) -> None:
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
def seed(at: Moment, judge: ClauseJudge) -> None:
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


@clause("leaks.ids", Scope.DEALS, "Over many deals, a tile's id does not help to guess its face.")
def ids(deals: Deals, judge: ClauseJudge) -> None:
    lineup, dealt = deals.lineup, deals.all[-DEALS:]
    tiles = [pair for deal in dealt for private in deal.privates for pair in private.faces.items()]
    faces, top = len(lineup.profile.copies), max(abs(tile) for tile, _ in tiles) + 1
    expect_no_clue(judge, "the id", tiles)
    expect_no_clue(judge, "the id's size", [(tile * faces // top, face) for tile, face in tiles])
    for base in sorted({faces, len(lineup.pack.descriptor.faces), 34, 64, 100}):
        expect_no_clue(judge, f"the id modulo {base}", [(t % base, face) for t, face in tiles])


@clause(
    "leaks.ids-across-hands",
    Scope.STEP,
    "The face that an id had in one hand does not help to guess its face in the next.",
    needs=Feature.SECOND_HAND,
)
def ids_across_hands(at: Moment, judge: ClauseJudge) -> None:
    if at.public.result is None or (at.before and at.before.public.result):
        return
    if (earlier := judge.memory.get("faces")) is not None:
        alike = judge.memory.setdefault("alike", [])
        alike += [earlier[tile] == face for tile, face in at.faces.items() if tile in earlier]
        copies = at.lineup.profile.copies.values()
        expect_chance(judge, "the last hand", sum(alike), len(alike), max(copies) / sum(copies))
        judge.asked += 1  # also where no id is used twice
    judge.memory["faces"] = at.faces


@clause(
    "leaks.order",
    Scope.DEALS,
    "The order of a concealed hand's tiles, slots or ids does not follow their faces.",
)
def order(deals: Deals, judge: ClauseJudge) -> None:
    dealt = deals.all[-DEALS:]
    later = [[deal, *deal.timeouts(2 * deals.lineup.count)][-1] for deal in dealt]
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
            expect_no_clue(judge, f"a hand's {name}", [(p[:2], p[2]) for p in turned])


def _neighbours(at: Moment, key: Callable[[TileView], int]) -> Iterator[tuple[str, str, bool]]:
    for zone in at.public.zones:
        if zone.kind == ZoneKind.HAND:
            faces = [at.faces[tile.id] for tile in sorted(zone.tiles, key=key) if tile.face is None]
            yield from (
                (a, b, True) for a, b in zip(faces[::2], faces[1::2], strict=False) if a != b
            )
