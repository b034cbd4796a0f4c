import asyncio
import logging

import pytest
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient

from mahjong_host.live import LiveTables
from mahjong_host.web import create_app
from tests.live.tables import PACK, live
from tests.live.virtual import elapsed, simulated
from tests.web.clients import TABLE, Client, serving


def test_the_pages_and_their_files_are_served_under_a_strict_policy(journal):
    with TestClient(create_app(LiveTables(journal, [PACK])), "http://localhost") as http:
        links = http.post("/api/tables", json=TABLE).json()
        assert [pack["id"] for pack in http.get("/api/packs").json()["packs"]] == ["bamboo"]
        for path in (
            "/",
            "/healthz",
            links["watch"],
            links["seats"][0]["page"],
            "/static/live/lobby.js",
        ):
            reply = http.get(path)
            policy = reply.headers["content-security-policy"]
            assert (reply.status_code, reply.headers["referrer-policy"]) == (200, "no-referrer")
            assert policy.startswith("default-src 'none'")
            assert ("frame-ancestors 'none'" in policy, "unsafe" in policy) == (True, False)
        assert http.get("/static/%2e%2e/page.py").status_code == 404
        assert http.get(f"{links['watch']}/replay").status_code == 409
        assert http.get(f"{links['seats'][0]['page']}/review").status_code == 409
        assert http.get(f"{links['watch']}/review").status_code == 403
        cut_short = http.get(links["watch"][:-1], headers={"accept": "text/html"})
        assert (cut_short.status_code, "was all of it copied" in cut_short.text) == (404, True)


@simulated
async def test_a_new_table_has_links_for_people_and_none_for_bots(journal):
    async with serving(journal) as client:
        links = (await client.post(match="friday")).json()
        assert (await client.post(match="friday")).status_code == 409
    ann, bo, cy = links["seats"]
    assert (set(links), links["match"], cy) == ({"match", "watch", "seats"}, "friday", None)
    assert set(ann) == {"page", "socket"}
    assert len({ann["page"], bo["page"], links["watch"]}) == 3


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"seed": 1}, "seed"),
        ({"options": {"seed": 1}}, "seed"),
        ({"pack": "go"}, "no pack 'go'"),
        ({"profile": "x"}, "no profile 'x'"),
        ({"players": ["Ann"] * 3}, "two players are named"),
        ({"players": ["Ann", "Bo", 3]}, "players[2]"),
        ({"bots": []}, "one entry for each"),
        ({"bots": [None, None, "x"]}, "no bot 'x'"),
        ({"options": {"hands": 0}}, "hands"),
        ({"match": "\n"}, "match id"),
        ({"time_limit": -1}, "time limit"),
        ({"pace": 0}, "pace"),
    ],
)
@simulated
async def test_a_bad_table_is_refused_with_its_cause_and_nothing_is_stored(journal, params, cause):
    async with serving(journal) as client:
        reply = await client.post(**params)
    assert (reply.status_code, journal.matches()) == (400, [])
    assert cause in reply.json()["error"]["message"]


@simulated
async def test_a_request_is_limited_in_size_and_in_time(journal):
    async def endless():
        while True:
            yield b" " * 100

    async def stalling():
        yield b"{"
        await asyncio.sleep(1000)

    async with serving(journal, stall=10) as client:
        assert (await client.http.post("/api/tables", content=endless())).status_code == 413
        assert (await client.http.post("/api/tables", content=stalling())).status_code == 400
        assert elapsed() == 10


@simulated
async def test_a_full_server_says_that_it_is_busy(journal):
    async with serving(journal, tables=1) as client:
        assert [(await client.post()).status_code for _ in range(2)] == [200, 503]


@simulated
async def test_it_is_healthy_only_once_it_can_serve(journal):
    tables = live(journal)
    http = Client(create_app(tables), tables).http
    assert (await http.get("/healthz")).status_code == 503
    async with tables:
        assert (await http.get("/healthz")).status_code == 200


@pytest.mark.parametrize(
    ("host", "origin", "served"),
    [
        ("localhost:8000", None, True),
        ("localhost:8000", "http://localhost:8000", True),
        ("[::1]:8000", "http://[::1]:8000", True),
        ("192.0.2.7", "http://192.0.2.7", True),
        ("Club.example", "https://club.example", True),
        ("localhost:8000", "http://localhost:8001", False),
        ("localhost", "null", False),
        ("club.example", "https://club.example.other.example", False),
        ("other.example", "http://other.example", False),
        ("localhost.other.example", None, False),
        ("[", None, False),
        ("", None, False),
    ],
)
@simulated
async def test_only_its_own_names_and_its_own_pages_are_served(journal, host, origin, served):
    headers = {"host": host} | ({"origin": origin} if origin else {})
    async with serving(journal, hosts=["club.example"]) as client:
        reply = await client.http.post("/api/tables", json=TABLE, headers=headers)
        assert (reply.status_code, len(journal.matches())) == ((200, 1) if served else (403, 0))
        async with client.connect((await client.create())[0], **headers) as socket:
            assert (socket.accepted, bool(socket.messages)) == (served, served)


@simulated
async def test_under_a_prefix_every_path_that_it_gives_has_the_prefix(journal):
    async with live(journal) as tables:
        client = Client(Starlette(routes=[Mount("/games/mj", create_app(tables))]), tables)
        links = (await client.http.post("/games/mj/api/tables", json=TABLE)).json()
        page = await client.http.get(links["seats"][0]["page"])
        assert '"/games/mj/static/' in page.text
        async with client.connect(links["seats"][0]["socket"]) as socket:
            assert socket.latest["about"]["watch"] == links["watch"]


@simulated
async def test_with_logins_a_seat_is_its_player_s_alone_and_no_link_replaces_that(journal):
    async def login(connection):
        return connection.headers.get("user")

    async with serving(journal, login=login) as client:
        assert (await client.post()).status_code == 403
        client.http.headers["user"] = "Ann"
        ann, _, _, watch = await client.create(match="m")
        signed = f"/table/{(await client.tables.open('m')).link(0)}/socket"
        for path, headers, admitted in [
            (ann, {"user": "Ann"}, True),
            (ann, {"user": "Bo"}, False),
            (ann, {}, False),
            (signed, {}, False),
            (ann.replace(".0", ".2"), {"user": "Cy"}, False),  # a bot's seat
            (ann.replace(".0", ".watch"), {"user": "Ann"}, False),
            (watch, {}, True),
        ]:
            async with client.connect(path, **headers) as socket:
                assert ("view" in socket.latest) == admitted, (path, headers)


def test_uvicorn_s_logs_leave_links_out(journal, caplog):
    create_app(LiveTables(journal, [PACK]))
    with caplog.at_level(logging.INFO):
        for name in ("uvicorn.access", "uvicorn.error"):
            logging.getLogger(name).info("%s %d", "/mj/table/bQ.0.secret/socket?after=3", 200)
    assert caplog.messages == ["/mj/table/.../socket?after=3 200"] * 2
