from mahjong_host.watch.scene import scene
from mahjong_spi import Badge, Mark, Notes, TileView, Zone, ZoneKind
from tests.examples import packs
from tests.pack.matches import PACK, after, create

THREE_WIN = "three players win on one discard"


def tiles(shown, kind, owner):
    return [t for g in shown.groups if (g.kind, g.owner) == (kind, owner) for t in g.tiles]


def marked(shown, mark):
    return [(g.kind, g.owner) for g in shown.groups for tile in g.tiles if mark in tile.marks]


def test_a_hidden_tile_has_no_id_even_when_it_is_marked():
    state = create().state
    shown = scene(PACK.public_view(state), PACK.private_view(state, 1).faces, Notes())
    assert [tile.id for tile in tiles(shown, "hand", 0)] == [None] * 14
    assert all(tile.face and tile.id is not None for tile in tiles(shown, "hand", 1))
    assert marked(shown, "drawn") == [("hand", 0)]


def test_a_wall_shows_only_its_face_up_tiles():
    view = PACK.public_view(create().state)
    dead = Zone(ZoneKind.WALL, None, (TileView(200, None, 0), TileView(201, "W1", 1)), "dead wall")
    shown = scene(view._replace(zones=(*view.zones, dead)), {}, Notes())
    assert [tile.face for tile in tiles(shown, "wall", None)] == ["W1"]
    assert shown.left == view.tiles_left


def test_a_discard_that_may_be_claimed_is_also_the_last():
    shown = scene(PACK.public_view(after(THREE_WIN, 1)), {}, Notes())
    assert marked(shown, "in_play") == marked(shown, "last") == [("river", 0)]


def test_the_winning_tile_is_found_unless_the_pack_marks_one():
    view = PACK.public_view(after(THREE_WIN))
    assert marked(scene(view, {}, Notes()), "winning") == [("hand", *view.result.winners)]
    other = next(z for z in view.zones if (z.kind, z.owner) == (ZoneKind.HAND, 0)).tiles[0]
    notes = Notes(marks={other.id: (Mark.WINNING,)})
    assert marked(scene(view, {}, notes), "winning") == [("hand", 0)]


def test_a_second_winner_of_a_discard_is_shown_with_it_though_another_wins_later():
    pack = packs.imported("sichuan").Sichuan()
    (double_win,) = pack.scenarios()
    states = packs.played_by(
        pack, packs.after(pack, double_win.state, double_win.script), "builder"
    )
    ended = next(state for state in states if pack.public_view(state).result)
    shown = scene(pack.public_view(ended), {}, pack.notes(ended, None))
    assert len(marked(shown, "winning")) == 2
    assert shown.result.elsewhere == (None, "5s", None)


def test_each_badge_goes_to_its_player():
    badge = Badge(2, "Furiten", private=True)
    shown = scene(PACK.public_view(create().state), {}, Notes((badge,)))
    assert [player.badges for player in shown.players] == [(), (), (badge,), ()]
