import random
from collections import defaultdict

import pytest

from mahjong_spi import ZoneKind
from tests.pack.matches import PACK, create, eager_steps

DRAWS = ("deal", "draw", "kong_replacement", "flower_replacement")


class Follower:
    """A client that keeps the table from one player's events alone."""

    def __init__(self):
        self.scores = (0, 0, 0, 0)

    def see(self, event):
        kind, player, ids = event.kind, event.player, [piece for piece, _ in event.tiles]
        if kind == "hand_start":
            self.places, self.faces, self.adding = {}, {}, []
        self.faces.update((piece, face) for piece, face in event.tiles if face)
        if kind == "kong_replacement":
            self.put(self.adding, ZoneKind.MELD, player)
        if kind in DRAWS or kind == "win":
            self.put(ids, ZoneKind.HAND, player)
            self.adding = []
        elif kind in ("chow", "pung", "kong", "concealed_kong"):
            self.put(ids, ZoneKind.MELD, player)
        elif kind in ("discard", "flower"):
            self.put(ids, ZoneKind.RIVER if kind == "discard" else ZoneKind.FLOWERS, player)
        elif kind == "added_kong":
            self.adding = ids
        elif kind == "hand_end":
            self.scores = event.data["scores"]

    def put(self, ids, kind, player):
        self.places.update(dict.fromkeys(ids, (kind, player)))


@pytest.mark.parametrize("profile", ["green-book", "botzone"])
def test_a_players_events_tell_exactly_what_their_views_show(profile):
    created = create(4, profile, hands=6, change_seats=True)
    follower, kinds = Follower(), defaultdict(int)
    for state, events, _ in [created, *eager_steps(created.state, random.Random(4))]:
        for event in events:
            kinds[event.kind] += 1
            if event.visible_to(2):
                follower.see(event)
        view = PACK.public_view(state)
        laid = [(t, z) for z in view.zones if z.kind is not ZoneKind.WALL for t in z.tiles]
        assert follower.places == {tile.id: (zone.kind, zone.owner) for tile, zone in laid}
        public = {tile.id: tile.face for tile, _ in laid if tile.face}
        assert follower.faces == {**public, **PACK.private_view(state, 2).faces}
        assert follower.scores == tuple(player.score for player in view.players)
    assert {"chow", "pung", "added_kong"} <= set(kinds) <= set(PACK.descriptor.events)
    assert (kinds["hand_start"], kinds["hand_end"], kinds["match_end"]) == (6, 6, 1)
