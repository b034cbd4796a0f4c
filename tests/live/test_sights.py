from itertools import islice

import pytest

from mahjong_host import Table, load_pack
from mahjong_host.live.sights import sights_of
from mahjong_host.watch.scene import scene
from mahjong_spi import MatchSetup, seed_from
from tests.examples.packs import imported


@pytest.mark.parametrize("name", ["mcr", "riichi", "sichuan"])
def test_each_player_s_scene_is_the_one_that_would_be_made_from_scratch(name):
    pack = imported(name).Sichuan() if name == "sichuan" else load_pack(name)
    table = Table.create(
        pack, MatchSetup(tuple("ABCD"), seed_from(1), options={"always_ask": True})
    )
    sights = {}
    for moment in islice(iter(table.moment, None), 150):
        sights = sights_of(moment, sights)
        for viewer, sight in sights.items():
            public, private, *_ = moment.view(viewer)
            assert sight.scene == scene(
                public, private.faces if private else {}, moment.notes(viewer)
            )
        if moment.waiting:
            table.bot_move(moment.waiting[0], "random")
        else:
            table.expire()
