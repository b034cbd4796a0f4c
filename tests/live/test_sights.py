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
    for moment in islice(iter(table.moment, None), 30):
        for viewer, sight in sights_of(moment).items():
            public, private, *_ = moment.view(viewer)
            assert sight.scene == scene(
                public, private.faces if private else {}, moment.notes(viewer)
            )
        player = moment.waiting[0]
        table.submit(player, moment.offers(player)[-1].token)
