import json
from asyncio import sleep

import pytest

from mahjong_host import JournalError, JournalFault
from tests.live.tables import BOT
from tests.live.virtual import simulated
from tests.web.clients import serving


@simulated
async def test_a_program_plays_a_match_with_tokens_alone(journal):
    async with serving(journal) as client:
        ann, *_ = await client.create(bots=[None, BOT, BOT], options={"hands": 2})
        async with client.connect(f"{ann}?after=0") as socket:
            while not socket.latest["finished"]:
                for offer in socket.latest["offers"][-1:]:
                    assert offer["label"]
                    await socket.send({"token": offer["token"]})
                await sleep(0.3)
        first, *rest, last = socket.messages
        numbers = [event["number"] for message in socket.messages for event in message["events"]]
        assert numbers == list(range(1, last["last_event"] + 1))
        assert (first["about"]["you"], first["replay"], "about" in rest[0]) == (0, None, False)
        assert [len(m["results"]["hands"]) for m in socket.messages if "results" in m][-1] == 2
        assert sum("results" in message for message in socket.messages) <= 4
        replay, review = [await client.http.get(last[name]) for name in ("replay", "review")]
        assert "Ann" in replay.text
        assert len(review.text) > len(replay.text)


@simulated
async def test_a_second_tab_sees_the_move_that_the_first_made(journal):
    async with serving(journal) as client:
        ann, *_ = await client.create()
        async with client.connect(ann) as first, client.connect(f"{ann}?last=1") as second:
            assert second.latest["events"] == first.latest["events"][-1:]
            await first.send({"token": first.latest["offers"][-1]["token"]})
            assert second.latest == first.latest
            assert second.latest["events"][0]["kind"] == "discard"


@simulated
async def test_a_player_can_ask_for_a_hint_start_step_away_and_return(journal):
    async with serving(journal) as client:
        ann, *_ = await client.create(hints=True)
        async with client.connect(ann) as socket:
            await socket.send({"hint": True})
            await sleep(1)
            assert socket.latest["hint"]["token"] in [o["token"] for o in socket.latest["offers"]]
            assert (socket.latest["events"], socket.latest["started"]) == ([], False)
            await socket.send({"start": True})
            assert socket.latest["started"]
            for away, presence in ((True, "away"), (False, "here")):
                await socket.send({"away": away})
                assert socket.latest["seats"][0]["presence"] == presence


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ({"token": "AQ"}, "bad_token"),
        ({"hint": True}, "no_hints"),
        *[
            (message, "bad_request")
            for message in (
                *("", "{", "[" * 3000, [], {}, {"token": 5}, {"tiles": [1]}),
                *({"token": "AQ", "player": 1}, {"token": "AQ", "start": True}),
            )
        ],
    ],
)
@simulated
async def test_a_refused_message_leaves_the_socket_open(journal, message, code):
    async with serving(journal) as client, client.connect((await client.create())[0]) as socket:
        token = socket.latest["offers"][-1]["token"]
        await socket.send(message)
        assert (socket.error, socket.closed) == (code, None)
        await socket.send({"token": token})
        assert socket.latest["events"]


@simulated
async def test_nobody_else_can_use_a_seat_s_token(journal):
    async with serving(journal) as client:
        ann, bo, _, watch = await client.create()
        async with client.connect(ann) as owner:
            for path, code in ((bo, "bad_token"), (watch, "spectator")):
                async with client.connect(path) as other:
                    await other.send({"token": owner.latest["offers"][-1]["token"]})
                    assert other.error == code
            assert owner.latest["offers"]


@pytest.mark.parametrize(
    "query", ["after=-1", "after=x", "after=1000", "last=201", "after=" + "9" * 99]
)
@simulated
async def test_a_bad_catch_up_is_refused(journal, query):
    async with serving(journal) as client:
        ann, *_ = await client.create()
        async with client.connect(f"{ann}?{query}") as socket:
            assert (len(socket.messages), socket.error, socket.closed) == (1, "bad_request", 1008)


@simulated
async def test_a_long_catch_up_is_split_and_only_its_last_part_is_final(journal, monkeypatch):
    monkeypatch.setattr("mahjong_host.web.sockets.EVENTS_PER_MESSAGE", 5)
    async with serving(journal, pace=0) as client:
        *_, watch = await client.create(bots=[BOT] * 3)
        await sleep(10)
        async with client.connect(watch) as socket:
            *parts, last = socket.messages
    assert {(len(p["events"]), p["finished"], p["more"]) for p in parts} == {(5, False, True)}
    assert (last["finished"], 5 * len(parts) + len(last["events"])) == (True, last["last_event"])


@simulated
async def test_a_wrong_link_is_told_nothing(journal):
    async with serving(journal) as client:
        ann, *_ = await client.create()
        async with client.connect(ann.replace(".0.", ".1.")) as socket:
            assert (len(socket.messages), socket.error, socket.closed) == (1, "bad_link", 1008)


@simulated
async def test_an_oversized_message_ends_the_connection(journal):
    async with serving(journal) as client, client.connect((await client.create())[0]) as socket:
        await socket.send(json.dumps({"token": "AQ"}).ljust(4096))
        assert socket.closed is None
        await socket.send(json.dumps({"token": "AQ"}).ljust(4097))
        assert (socket.error, socket.closed) == ("too_big", 1009)


@simulated
async def test_a_flood_ends_the_connection_but_a_steady_trickle_does_not(journal):
    async with serving(journal, messages=5, messages_per_second=1) as client:
        ann, *_ = await client.create()
        async with client.connect(ann) as socket:
            for _ in range(20):
                await socket.send({})
                await sleep(1)
            for _ in range(5):
                await socket.send({})
            assert socket.closed is None
            await socket.send({})
            assert (socket.error, socket.closed) == ("too_fast", 1013)


@simulated
async def test_moves_do_not_count_as_a_flood(journal):
    async with serving(journal, pace=0, messages=1, messages_per_second=0.01) as client:
        ann, *_ = await client.create(bots=[None, BOT, BOT], options={"always_ask": True})
        async with client.connect(ann) as socket:
            for _ in range(4):
                await socket.until(lambda message: message["offers"])
                await socket.send({"token": socket.latest["offers"][-1]["token"]})
            assert socket.closed is None


@simulated
async def test_sockets_are_limited(journal):
    async with serving(journal, sockets=2) as client:
        ann, bo, _, watch = await client.create()
        async with client.connect(ann), client.connect(bo), client.connect(watch) as third:
            assert (third.error, third.closed) == ("busy", 1013)
        async with client.connect(watch) as later:
            assert later.closed is None


@simulated
async def test_a_client_that_does_not_read_is_dropped_and_delays_nobody(journal):
    async with serving(journal, stall=10) as client:
        ann, bo, *_ = await client.create()
        async with client.connect(ann) as reader, client.connect(bo) as stalled:
            stalled.reading.clear()
            await reader.send({"token": reader.latest["offers"][-1]["token"]})
            assert reader.latest["events"][0]["kind"] == "discard"
            await sleep(9)
            assert not stalled.served.done()
            await sleep(2)
            assert stalled.served.done()
            assert reader.latest["seats"][1]["presence"] == "offline"


@simulated
async def test_a_journal_s_failure_is_told_without_its_path(journal, monkeypatch, caplog):
    def fail(*_, **__):
        raise JournalError(JournalFault.UNAVAILABLE, "/srv/club.db cannot be used")

    async with serving(journal) as client, client.connect((await client.create())[0]) as socket:
        move = {"token": socket.latest["offers"][-1]["token"]}
        with monkeypatch.context() as patch:
            patch.setattr("mahjong_host.Table.submit", fail)
            await socket.send(move)
        assert socket.error == "unavailable"
        assert ("club.db" in str(socket.latest), "club.db" in caplog.text) == (False, True)
        await socket.send(move)
        assert socket.latest["events"]
