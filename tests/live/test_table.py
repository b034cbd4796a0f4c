import json
from asyncio import sleep
from contextlib import AsyncExitStack

import pytest

from mahjong_host import Table, replay_page, to_json
from mahjong_spi import MatchSetup, RequestError, seed_from
from tests.examples.packs import imported
from tests.host.tables import refused
from tests.live.tables import PACK, live, new_table, viewing, visit
from tests.live.virtual import elapsed, simulated


async def finished_table(tables, hands=3):
    table = await new_table(tables, people=(), hands=hands, pace=0)
    async with viewing(table) as spectator:
        await spectator.until(lambda update: update.finished)
    return table


@pytest.mark.parametrize("viewer", [None, 0, 2])
@simulated
async def test_a_subscriber_gets_the_table_s_own_events_but_for_hidden_ids(journal, viewer):
    async with live(journal) as tables:
        table = await new_table(tables, people=(), hands=2)
        async with viewing(table, viewer) as seen:
            await seen.until(lambda update: update.finished)
    expected = to_json(Table.open(journal, table.match, PACK).events(viewer))
    hidden = [tile for event in expected for tile in event["tiles"] if tile["face"] is None]
    for tile in hidden:
        tile["id"] = None
    assert hidden
    assert seen.events == expected
    assert json.loads(json.dumps(seen.latest.to_json()))["finished"]


@simulated
async def test_a_subscription_begins_after_any_event_or_with_the_last_few(journal):
    async with live(journal) as tables:
        table = await finished_table(tables)
        everything = (await visit(table, 1)).events
        for after in (1, 30, len(everything) - 1, len(everything)):
            async with viewing(table, 1, after) as bo:
                assert bo.latest.events == everything[after:]
        async with viewing(table, 1, last=3) as bo:
            assert bo.latest.events == everything[-3:]
        for after in (-1, len(everything) + 1, "1"):
            with pytest.raises(RequestError, match="after is"):
                async with viewing(table, 1, after):
                    pass


@simulated
async def test_a_slow_reader_skips_views_but_no_events(journal):
    async with live(journal) as tables:
        table = await new_table(tables, people=(), hands=3)
        async with table.subscribe() as updates:
            first = await anext(updates)
            await sleep(300)
            second = await anext(updates)
    assert second.finished
    numbers = [event["number"] for event in first.events + second.events]
    assert numbers == list(range(1, second.last_event + 1))


@simulated
async def test_catch_ups_beyond_the_limit_wait_and_delay_no_other_viewer(journal):
    async with live(journal, catch_ups=2, catch_ups_per_second=0.1) as tables:
        table = await finished_table(tables)
        start, waits = elapsed(), []
        for viewer in (0, 0, 1, 0, 0):
            await visit(table, viewer)
            waits.append(round(elapsed() - start))
    assert waits == [0, 0, 0, 10, 20]


@pytest.mark.parametrize(("viewer", "limit"), [(0, "per_seat"), (None, "spectators")])
@simulated
async def test_subscriptions_are_limited(journal, viewer, limit):
    async with live(journal, **{limit: 2}) as tables:
        table = await new_table(tables)
        async with AsyncExitStack() as stack:
            for _ in range(2):
                await stack.enter_async_context(viewing(table, viewer))
            with refused("busy"):
                await visit(table, viewer)
        await visit(table, viewer)


@simulated
async def test_a_move_is_made_once_and_only_by_its_player(journal):
    async with live(journal) as tables:
        table = await new_table(tables, people=(0, 1))
        token = (await visit(table, 0)).offers[-1].token
        with refused("bad_token"):
            await table.submit(1, token)
        assert [await table.submit(0, token), await table.submit(0, token)] == [True, False]
        with refused("unknown_player"):
            await visit(table, 3)


@simulated
async def test_a_hint_names_an_offer_where_the_table_allows_hints(journal):
    async with live(journal) as tables:
        with refused("no_hints"):
            await (await new_table(tables)).hint(0)
        table = await new_table(tables, people=(0, 1), hints=True)
        with refused("not_your_turn"):
            await table.hint(1)
        hint = await table.hint(0)
        expected = Table.open(journal, table.match, PACK).hint(0)
        assert (hint["label"], hint["reasons"]) == (expected.action.label, expected.reasons)
        assert await table.submit(0, hint["token"])


@simulated
async def test_a_hint_comes_no_sooner_than_the_bots_beat(journal):
    async with live(journal, pace=0.7) as tables:
        table = await new_table(tables, hints=True)
        async with viewing(table, 0):
            await table.hint(0)
            assert elapsed() == 0.7


@pytest.mark.parametrize("named", [True, False])
@simulated
async def test_a_pick_takes_the_named_tiles_or_else_the_first(journal, named):
    async with live(journal, imported("sichuan").Sichuan()) as tables:
        setup = MatchSetup(tuple("ABCD"), seed_from(1))
        table = await tables.create("sichuan", setup, hints=True)
        async with viewing(table, 0) as player:
            offer = max(player.latest.to_json()["offers"], key=lambda offer: len(offer["tiles"]))
            assert offer["pick"] == 3 == len((await table.hint(0))["tiles"])
            wanted = offer["tiles"][-3:] if named else offer["tiles"][:3]
            await table.submit(0, offer["token"], wanted if named else None)
            await sleep(0.1)
    tiles = [tile for group in player.latest.view.groups for tile in group.tiles]
    assert {tile.id for tile in tiles if "picked" in tile.marks} == set(wanted)


@simulated
async def test_only_a_finished_match_can_be_studied(journal):
    async with live(journal) as tables:
        with refused("match_running"):
            await (await new_table(tables)).study(replay_page)
        assert "Ann" in await (await finished_table(tables, 1)).study(replay_page)
