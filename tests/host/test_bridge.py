import io
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from mahjong_host import LoadedPack, commitment_to
from mahjong_host.bridge import rpc
from mahjong_host.bridge.service import METHODS, Service
from mahjong_host.cli import main
from mahjong_spi import seed_from
from tests.examples.packs import imported
from tests.host.tables import KEYS, PACK, PLAYERS, new_table, play

pytestmark = pytest.mark.usefixtures("bamboo_installed")


def request(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def line(method, **params):
    return json.dumps(request(method, **params)).encode() + b"\n"


def served(data, dispatch=None):
    replies = io.BytesIO()
    rpc.serve(dispatch or Service().dispatch, io.BytesIO(data), replies)
    return [json.loads(reply) for reply in replies.getvalue().splitlines()]


class Client:
    def __init__(self, journal=None):
        self.service = Service(journal, KEYS)

    def __call__(self, method, **params):
        (reply,) = served(line(method, **{"match": "m", **params}), self.service.dispatch)
        return reply["result"] if "result" in reply else reply["error"]["data"]["code"]

    def create(self, **params):
        return self("create", **{"pack": "bamboo", "players": PLAYERS, "seed": 1, **params})


def test_list_describes_each_pack():
    (reply,) = served(line("list"))
    (pack,) = (pack for pack in reply["result"]["packs"] if pack["id"] == "bamboo")
    assert pack["descriptor"]["profiles"][0]["options"]["hands"]["maximum"] == 16
    assert pack["descriptor"]["faces"][0]["id"] == "1s"


def test_many_matches_at_once_end_as_they_would_in_python(either_journal):
    call = Client(either_journal)
    running = {f"m{seed}": call.create(match=f"m{seed}", seed=seed) for seed in range(3)}
    while not all(status["finished"] for status in running.values()):
        for match in running:
            for player in running[match]["waiting"][:1]:
                key = call("hint", match=match, player=player, bot="random")["action"]["key"]
                offers = call("offers", match=match, player=player)
                (token,) = (offer["token"] for offer in offers if offer["key"] == key)
                assert call("submit", match=match, player=player, token=token)["applied"]
                assert not call("submit", match=match, player=player, token=token)["applied"]
            if not running[match]["waiting"]:
                call("expire", match=match)
            running[match] = call("status", match=match)
    for seed, (match, status) in enumerate(running.items()):
        table = play(new_table(seed))
        assert status["state_hash"] == table.state_hash
        assert call("results", match=match)["scores"] == list(table.results().scores)
        revealed = bytes.fromhex(call("reveal_seed", match=match)["seed"])
        assert commitment_to(revealed, match) == status["commitment"]


def test_views_and_events_are_objects_with_only_the_viewers_secrets():
    call = Client()
    call.create(seed=seed_from(1).hex())
    faces = {str(tile): face for tile, face in new_table().view(1).private.faces.items()}
    assert call("views", player=1)["private"] == {"player": 1, "faces": faces}
    spectator = call("views")
    assert spectator["private"] is None
    assert {t["face"] for zone in spectator["public"]["zones"] for t in zone["tiles"]} == {None}
    events = call("events", player=1)
    assert {str(t["id"]): t["face"] for e in events for t in e["tiles"] if t["face"]} == faces
    assert call("events", player=1, after=events[-1]["number"]) == []
    assert call("reveal_seed") == "match_running"


def test_the_host_can_bring_its_own_clock():
    call = Client()
    assert call.create(now=100)["deadline"] == 120
    assert call("tick", now=119.5)["moves"] == 0
    assert call("tick", now=120)["moves"] == 1


def test_a_read_without_a_time_goes_by_the_hosts_last_one():
    call = Client()
    call.create(now=9e9)
    assert call("status")["deadline"] == call("views")["deadline"] == 9e9 + 20


def test_a_tick_is_bounded_and_clients_are_told_who_moved():
    call = Client()
    call.create(bots=["tidy"] * 3)
    assert call("tick", max_moves=2)["moves"] == call("status")["sequence"] == 2
    assert next(e["by"] for e in call("events") if e["kind"] == "discard") == "stand_in"


def test_picks_and_notes_pass_over_the_bridge(monkeypatch):
    pack = LoadedPack(imported("sichuan").Sichuan(), None)
    monkeypatch.setattr("mahjong_host.bridge.service.load_pack", lambda name: pack)
    call = Client()
    call.create(pack="sichuan", players=list("ABCD"))
    offer = call("offers", player=3)[0]
    assert call("views", player=3)["offers"][0] == offer
    move = {"player": 3, "token": offer["token"], "tiles": offer["tiles"][-offer["pick"] :]}
    assert [call("submit", **move)["applied"] for _ in range(2)] == [True, False]
    assert call("views", player=3)["notes"]["marks"] == {str(t): ["picked"] for t in move["tiles"]}
    assert call("views")["notes"]["marks"] == {}


def test_a_wrong_param_is_named_with_its_place():
    (reply,) = served(line("create", pack="bamboo", players=["Ann", 7]))
    assert "players[1]: expected `str`, got `int`" in reply["error"]["message"]


def test_bots_move_once_or_stand_in():
    call = Client()
    call.create()
    assert call("bot_move", player=0)["reasons"]
    (player, *_) = call("status")["waiting"]
    assert call("hand_to_bot", player=player, bot="random")["bots"][player] == "random"
    assert call("tick")["moves"] >= 1
    assert call("take_back", player=player)["bots"] == [None] * 3


def test_a_snapshot_moves_a_match_to_another_service_but_never_back_in_time(either_journal):
    call = Client(either_journal)
    call.create()
    call("bot_move", player=0)
    taken, status = call("snapshot"), call("status")
    restore = {"pack": "bamboo", "snapshot": taken["snapshot"]}
    assert call("close") == {"closed": True}
    assert Client()("restore", **restore) == call("restore", **restore) == status
    call("expire")
    assert call("restore", **restore) == "older_sequence"
    assert Client()("restore", **restore, min_sequence=taken["sequence"] + 1) == "older_sequence"
    assert call("restore", **restore, match="n") == "other_match"
    assert call("restore", pack="bamboo", snapshot="?") == "malformed"


def test_a_live_match_is_never_replaced_by_another_of_the_same_id():
    call, other = Client(), Client()
    status = call.create()
    other.create(seed=2)
    assert call.create(seed=2) == "match_exists"
    assert call("restore", pack="bamboo", snapshot=other("snapshot")["snapshot"]) == "match_exists"
    assert call("status") == status


def test_a_stored_match_opens_on_first_use_and_one_in_memory_ends_with_close(journal):
    assert Client(journal).create() == Client(journal)("status")
    (reply,) = served(line("matches"), Service(journal).dispatch)
    assert reply["result"] == {"open": [], "stored": ["m"]}
    (reply,) = served(line("page", finished=False), Service(journal).dispatch)
    assert [(each["match"], each["players"]) for each in reply["result"]] == [("m", [*PLAYERS])]
    call = Client()
    call.create()
    call("close")
    assert call("status") == Client(journal)("status", match="n") == "unknown_match"


BAD_LINES = {
    "not json": (b"hello", -32700),
    "cut short": (b'{"jsonrpc": "2.0"', -32700),
    "not utf-8": (b'"\xff\x00"', -32700),
    "nan": (b'{"jsonrpc": "2.0", "id": NaN, "method": "matches"}', -32700),
    "infinite": (b'{"jsonrpc": "2.0", "id": 1e999, "method": "matches"}', -32700),
    "huge number": (b"9" * 100_000, -32700),
    "deep": (b"[" * 17 + b"]" * 17, -32700),
    "very deep": (b"[" * 200_000, -32700),
    "oversized": (b" " * (2 * rpc.MAX_LINE_BYTES + 9) + b"x", -32600),
    "one byte over": (b"x" * (rpc.MAX_LINE_BYTES + 1), -32600),
    "no object": (b"7", -32600),
    "empty batch": (b"[]", -32600),
    "huge batch": (b"[" + b"1," * rpc.MAX_BATCH + b"1]", -32600),
    "no version": (b'{"id": 1, "method": "list"}', -32600),
    "no method": (b'{"jsonrpc": "2.0", "id": 1}', -32600),
    "bad id": (b'{"jsonrpc": "2.0", "id": [], "method": "list"}', -32600),
    "unknown method": (line("dispatch"), -32601),
    "by position": (b'{"jsonrpc": "2.0", "id": 1, "method": "status", "params": ["m"]}', -32602),
    **{
        f"params {odd}": (
            b'{"jsonrpc": "2.0", "id": 1, "method": "list", "params": %b}' % odd.encode(),
            -32602,
        )
        for odd in ("0", "false", '""')
    },
    "missing param": (line("status"), -32602),
    "unknown param": (line("status", match="m", self=1), -32602),
    "wrong type": (line("offers", match="m", player=True), -32602),
    "bad seed": (line("create", pack="bamboo", players=PLAYERS, seed="7"), -32602),
    "unknown pack": (line("create", pack="\ud800", players=PLAYERS), -32004),
}


@pytest.mark.parametrize("name", BAD_LINES)
def test_a_bad_line_gets_one_error_and_the_service_goes_on(name):
    bad, code = BAD_LINES[name]
    refusal, reply = served(bad + b"\n" + line("matches"))
    assert refusal["error"]["code"] == code
    assert len(refusal["error"]["message"]) < 250
    assert reply == {"jsonrpc": "2.0", "id": 1, "result": {"open": [], "stored": []}}


def test_no_param_of_any_kind_causes_an_internal_error():
    oddities = [None, True, -1, 10**30, 1e300, "", "\ud800", [], [[]], [{}] * 3, {"hands": []}]
    usual = {"pack": "bamboo", "players": PLAYERS, "player": 0, "token": "", "snapshot": ""}
    call = Client()
    call.create()
    for method, function in METHODS.items():
        names = function.__annotations__.keys() - {"return"}
        params = {name: usual[name] for name in names & usual.keys()}
        params["match"] = None if method == "create" else "m"
        for name in {*names, "now"} if method != "close" else ():
            for value in oddities:
                assert call(method, **{**params, name: value}) != "internal", (method, name, value)


def test_a_byte_order_mark_blank_lines_and_crlf_are_read_as_usual():
    clean = line("matches")
    untidy = b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n") + b"\r\n \n" + clean.rstrip()
    assert served(untidy) == served(clean * 2)


def test_a_whole_number_may_be_written_with_a_point():
    call = Client()
    call.create(options={"hands": 2.0})
    assert call("offers", player=0.0) == call("offers", player=0) != []
    assert call("offers", player=0.5) == "invalid_params"


def test_batches_are_answered_together_and_notifications_not_at_all():
    notification = request("create", pack="bamboo", players=PLAYERS, match="m")
    del notification["id"]
    batch = [notification, {**request("matches"), "id": "a"}, 7]
    ((listed, refused),) = served(f"{json.dumps(batch)}\n{json.dumps(notification)}\n".encode())
    assert (listed["id"], listed["result"]["open"]) == ("a", ["m"])
    assert (refused["id"], refused["error"]["code"]) == (None, -32600)


def test_a_pack_that_prints_or_crashes_spoils_no_other_reply(monkeypatch, caplog):
    def crash(*_):
        print("debugging")
        raise KeyError("a secret tile")

    monkeypatch.setattr(type(PACK), "choose", crash)
    lines = line("create", pack="bamboo", players=PLAYERS, match="m")
    lines += line("bot_move", match="m", player=0) + line("offers", match="m", player=0)
    result = CliRunner().invoke(main, ["serve"], lines)
    _, crashed, offers = map(json.loads, result.stdout.splitlines())
    assert crashed["error"]["code"] == -32004
    assert "secret" not in result.stdout
    assert "a secret tile" in caplog.text
    assert offers["result"]


def test_every_method_is_documented_with_its_params():
    page = (Path(__file__).parents[2] / "docs" / "bridge.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `([a-z_]+)` \|(.*?)\|", page, re.MULTILINE))
    for method, function in METHODS.items():
        params = set(re.findall(r"`(\w+)\??`", rows[method]))
        assert params == function.__annotations__.keys() - {"return"}, method
