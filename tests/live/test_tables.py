import asyncio
import gc
import json
import subprocess
import sys
import weakref
from asyncio import sleep
from pathlib import Path

import pytest

from mahjong_host import Table
from mahjong_host.live.links import Link
from mahjong_host.live.memos import FORMAT, Grace, Memos
from mahjong_spi import MatchSetup, RequestError
from tests.host.tables import refused
from tests.live.tables import PACK, PLAYERS, live, new_table, viewing, visit
from tests.live.virtual import simulated

GOLDEN = Path(__file__).parents[1] / "golden" / "live-memos-1.json"


@simulated
async def test_a_link_admits_to_its_own_seat_after_a_restart_too(journal):
    async with live(journal) as tables:
        table = await new_table(tables, people=(0, 1), match="fri/day 東?")
        links = {viewer: table.link(viewer) for viewer in (None, 0, 1)}
    async with live(journal) as tables:
        for viewer, link in links.items():
            table, admitted = await tables.admit(link)
            assert (table.match, admitted) == ("fri/day 東?", viewer)


@simulated
async def test_no_other_link_admits_or_opens_a_table(journal):
    async with live(journal) as tables:
        link = (await new_table(tables, people=(0, 1), match="m")).link(0)
        other = Link.parse((await new_table(tables, match="n")).link(0))
        Table.create(PACK, MatchSetup(PLAYERS), match="plain", journal=journal)
    changed = [f"{link[:n]}{'01'[link[n] == '0']}{link[n + 1 :]}" for n in range(len(link))]
    made_up = [Link("m", 0), Link("m", 0, other.mac), Link("x", 0, other.mac), Link("plain", None)]
    async with live(journal) as tables:
        for text in (*changed, *map(str, made_up), link[:-1], link + "\n", "", "é" * 9000):
            with refused("bad_link"):
                await tables.admit(text)
        assert len(tables) == 0


@simulated
async def test_a_table_is_opened_once_however_many_ask_at_once(journal):
    async with live(journal) as tables:
        await new_table(tables, match="m")
    async with live(journal, tables=1) as tables:
        first, second = await asyncio.gather(tables.open("m"), tables.open("m"))
        async with viewing(first) as spectator:
            await second.submit(0, (await visit(second, 0)).offers[-1].token)
            await sleep(0.1)
    assert spectator.times_of("discard")


@simulated
async def test_tables_are_limited_but_an_old_one_displaces_one_that_is_unused(journal):
    async with live(journal) as tables:
        await new_table(tables, match="old")
    async with live(journal, tables=2) as tables:
        made = await asyncio.gather(*(new_table(tables) for _ in range(3)), return_exceptions=True)
        assert made[2].code == "busy"
        async with viewing(made[0]), viewing(made[1]):
            with refused("busy"):
                await tables.open("old")
        await tables.open("old")
        assert len(tables) == 2


@simulated
async def test_a_finished_table_makes_room_for_a_new_one(journal):
    async with live(journal, tables=1) as tables:
        await new_table(tables, people=())
        with refused("busy"):
            await new_table(tables)
        await sleep(100)
        await new_table(tables)


@simulated
async def test_idle_tables_leave_memory(journal):
    async with live(journal, idle=100) as tables:
        hubs = [weakref.ref((await new_table(tables, people))._hub) for people in ((0,), ())]
        async with viewing(await new_table(tables, people=(0, 1)), 0):
            await sleep(90)
            assert len(tables) == 3
            await sleep(20)
            gc.collect()
            assert (len(tables), [hub() for hub in hubs]) == (1, [None, None])


@simulated
async def test_only_a_pack_on_offer_can_be_named(journal):
    async with live(journal) as tables:
        for name in ("mcr", "bamboo==1.0.0"):
            with pytest.raises(RequestError, match="there are: bamboo"):
                await tables.create(name, MatchSetup(PLAYERS))


@simulated
async def test_tables_that_were_not_entered_say_so(journal):
    with pytest.raises(RuntimeError, match="async with"):
        await new_table(live(journal))


def golden_memos():
    return {
        name: json.dumps(value).encode() for name, value in json.loads(GOLDEN.read_text()).items()
    }


def test_memos_of_format_1_are_read_and_their_links_still_hold():
    memos = Memos.read("friday", golden_memos())
    assert (memos.settings.people, memos.settings.pace, memos.running) == ((0, 1), 0.5, True)
    assert (memos.waited, memos.grace) == (12.5, Grace(7, 1800000300.0))
    assert (memos.last_seen(1), memos.connected(since=1800000100)) == (1800000040.0, {0})
    Link.parse("ZnJpZGF5.1.c_NWuyxfS_ZNq_whthLmuw").check(memos.settings.secret)


@pytest.mark.parametrize(
    ("name", "data", "code"),
    [
        ("live", b'{"format": %d}' % (FORMAT + 1), "newer_journal"),
        ("live", b"\xff", "altered"),
        ("live.roll.x", b"[]", "altered"),
    ],
)
def test_newer_or_damaged_memos_are_refused(name, data, code):
    with refused(code, "friday"):
        Memos.read("friday", {**golden_memos(), name: data})


def test_the_live_layer_needs_no_extra():
    code = "import sys, mahjong_host.live; print({'starlette', 'uvicorn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
