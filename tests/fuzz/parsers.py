"""Each parser that we wrote: how to feed it bytes, sound samples, and the errors it may raise."""

import gzip
import io
import json
import random
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mahjong_host import check_record, read_records
from mahjong_host.bridge import rpc
from mahjong_host.bridge.service import Service
from mahjong_host.live import LiveError
from mahjong_host.live.links import Link
from mahjong_host.release import ReleaseError
from mahjong_host.release.documents import Index, Root
from mahjong_host.release.envelope import Envelope
from mahjong_host.release.errors import about
from mahjong_spi import BytesError, Keyring, RecordError, RequestError, Snapshot, SnapshotError
from mahjong_textio.files import TextFileError, split_lines
from mcr_rulepack import Hand, McrError, score, waits
from mcr_rulepack.bots import BOTS
from mcr_rulepack.botzone import check_log, read_logs, serve
from mjai_bot import Bot, MjaiError
from mjai_bot.transports import serve_stdio
from tests.botzone.hands import as_ijcai, eager_hand
from tests.examples.packs import after, imported
from tests.mcr_records import sites as mcr_sites
from tests.mjai import table as mjai
from tests.pack.matches import NAMES, PACK, create, eager_steps
from tests.riichi import table as riichi
from tests.riichi.records import sites

KEYS = Keyring.generate()
GOLDEN = Path(__file__).parents[1] / "golden"
RELEASE = GOLDEN / "release/1/site"
SICHUAN = imported("sichuan").Sichuan()


class Parser(NamedTuple):
    read: Callable[[bytes], object]
    samples: Callable[[], list[bytes]]
    refusals: tuple[type[Exception], ...]


def json_lines(values):
    return "\n".join(map(json.dumps, values)).encode()


def read_hand(data):
    text = data.decode(errors="replace")
    try:
        value = json.loads(text) if text.startswith("{") else None
    except (ValueError, RecursionError):
        value = None
    hand = Hand.from_json(value) if value else Hand.parse(text)
    assert Hand.parse(str(hand)) == hand == Hand.from_json(hand.to_json())
    return (score if len(hand.concealed) % 3 == 2 else waits)(hand)


def hands():
    texts = (
        "[2222m][7777s,5][345p]78pWW6p|ES1000|cf",
        "123m406p789s11177z",
        "[W1 W2 W3] B4,B5,B6 T7T8T9 F1 F1 F1 J1",
        "东东东 [三二一万] 456饼 🀖🀗🀘 發發",
    )
    return [text.encode() for text in texts] + [json_lines([Hand.parse(texts[0]).to_json()])]


def check_logs(data):
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        return [check_log(log) for log in read_logs(file.name)]


def shortest_hands():
    return sorted((eager_hand(seed).log() for seed in range(12)), key=len)[3:6]


def logs():
    return [
        text for log in shortest_hands() for text in (json_lines([log]), as_ijcai(log).encode())
    ]


def replay_mcr_records(data):
    for record in PACK.read_records(io.StringIO(data.decode(errors="replace"))):
        list(check_record(PACK, record))


def downloads():
    texts = (json_lines([mcr_sites.as_download(eager_hand(seed))]) for seed in range(12))
    return sorted(texts, key=len)[1:4]


def episodes():
    return (GOLDEN / "mcr-game-1.jsonl").read_bytes().splitlines()


def tziakcha_games():
    steps = [mcr_sites.as_step(mcr_sites.eager_hand(seed), seed) for seed in range(3)]
    forms = steps[0], mcr_sites.as_script(steps[0]), mcr_sites.as_session(steps[1:])
    return [json_lines([form]) for form in forms]


def answer_botzone(data):
    lines = (text for _, text in split_lines([data], "input"))
    serve(BOTS["efficient"], keep_running=True, lines=lines, output=io.StringIO())


def botzone_turns():
    samples = []
    for log in shortest_hands():
        requests = [entry["output"]["content"]["1"] for entry in log[:-1:2]]
        responses = [entry["1"]["response"] for entry in log[1::2]]
        transcript = [line for pair in zip(requests, responses, strict=True) for line in pair]
        samples.append("\n".join([str(len(requests)), *transcript[:-1]]).encode())
        samples.append(json_lines([{"requests": requests, "responses": responses[:-1]}]))
    return samples


def answer_mjai(data):
    serve_stdio(Bot(), [data], len)


def mjai_games():
    events = [
        mjai.START | {"id": 0, "names": NAMES},
        mjai.deal("2340m55p3334sEEC", scores=[25000] * 4),
        *(mjai.tsumo(0, "9p"), mjai.dahai(0, "9p", True)),
        *(mjai.tsumo(1), mjai.dahai(1, "E"), mjai.call("pon", 0, 1, "E", "EE"), mjai.dahai(0, "C")),
        *(mjai.tsumo(1), *mjai.riichi(1, "1s")),
        *(mjai.tsumo(2), mjai.ankan(2, "8888m"), {"type": "dora", "dora_marker": "2p"}),
        *(mjai.tsumo(2), mjai.dahai(2, "6p"), mjai.call("chi", 3, 2, "6p", "78p")),
        *(mjai.dahai(3, "N"), mjai.tsumo(0, "E"), mjai.kakan(0, "E")),
        {"type": "hora", "actor": 1, "target": 0, "pai": "E", "deltas": [-8000, 9000, 0, 0]},
        *({"type": "end_kyoku"}, {"type": "end_game"}),
    ]
    return [json_lines(events), json_lines([events[:3], events[3:6], events[6:]])]


def answer_bridge(data):
    replies = io.BytesIO()
    rpc.serve(Service(None, KEYS).dispatch, io.BytesIO(data), replies)
    assert b'"code":-32603' not in replies.getvalue(), "an internal error"


def bridge_sessions():
    create = {"pack": "mcr", "players": NAMES, "seed": 1, "options": {"hands": 1}, "now": 5}
    calls = {
        "create": create | {"profile": "botzone", "bots": [None, "simple"] * 2, "time_limit": 60},
        "views": {"player": 0},
        "submit": {"player": 0, "token": "AVx3"},
        "bot_move": {"player": 0, "bot": "random"},
        "tick": {"now": 50.5},
        "events": {"player": 1, "after": 2},
        "snapshot": {"seal": False},
        "restore": {"pack": "mcr", "snapshot": "AAAA", "min_sequence": 1},
        "close": {},
    }
    requests = [
        {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"match": "m", **params}}
        for method, params in calls.items()
    ]
    return [json_lines(requests), json_lines([requests])]


def restore_state(data, pack=PACK):
    state = pack.from_bytes(data)
    assert pack.to_bytes(state) == data
    pack.public_view(state), pack.results(state)
    for player in range(4):
        for action in pack.legal_actions(state, player)[:2]:
            assert pack.apply(state, player, action).violation is None


def states():
    golden = (RELEASE.parents[2] / "mcr-state-1.bin").read_bytes()
    steps = list(eager_steps(create(profile="botzone", hands=2).state, random.Random(1)))
    flowers = (RELEASE.parents[2] / "mcr-state-1-flowers.bin").read_bytes()
    return [golden, flowers, *(PACK.to_bytes(step.state) for step in steps[::40])]


def riichi_states():
    golden = (RELEASE.parents[2] / "riichi-state-1.bin").read_bytes()
    return [golden, *map(riichi.PACK.to_bytes, riichi.scenario("a kan is robbed")[-3:])]


def replay_riichi_records(data):
    for record in riichi.PACK.read_records(io.StringIO(data.decode(errors="replace"))):
        for hand in record.hands:
            sites.replayed(hand)


def riichi_records(write):
    rare = "a kan is robbed", "a closed kan in riichi", "four kans", "double ron"
    return [write([riichi.scenario(name)[-1].game.hand]).encode() for name in rare]


def riichi_parser(write):
    return Parser(replay_riichi_records, partial(riichi_records, write), (RecordError,))


def check_record_file(data):
    """As `rulepack check` does: inflating, decoding and telling the format come first."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        return [list(check_record(*game)) for game in read_records(file.name)]


def record_files():
    mjlog, mjson = (riichi_records(write)[-1] for write in (sites.as_mjlog, sites.as_mjson))
    return [mjlog, gzip.compress(mjlog, mtime=0), mjson.decode().encode("utf-16")]


def simple_states():
    (scenario,) = SICHUAN.scenarios()
    return [SICHUAN.to_bytes(after(SICHUAN, scenario.state, scenario.script[:n])) for n in (3, 11)]


def open_snapshot(data):
    """Signed after the damage, since the signature would stop all of it."""
    signed = _SNAPSHOT[:8] + data
    Snapshot.verify(signed + KEYS.sign(signed), KEYS, match="m", pack=PACK.descriptor)


_SNAPSHOT = Snapshot("m", NAMES, "mcr", "1.0.0", 1, 7, b"state", {"a": [1]}).sign(KEYS)


def open_envelope(data):
    Envelope.parse(data).signers(["00" * 32])


def release_file(name):
    return (RELEASE / name).read_bytes()


def envelopes():
    return [json_lines([json.loads(release_file(name))]) for name in ("root.json", "index.json")]


def payloads(name):
    return [json_lines([json.loads(Envelope.parse(release_file(name)).payload)])]


def read_web_message(data):
    from mahjong_host.web import messages  # it needs the web extra

    shape = messages.NewTable if b'"pack"' in data else messages.Ask
    return messages.read(data, shape)


def web_messages():
    table = {"pack": "mcr", "players": NAMES, "options": {"hands": 1}, "bots": [None], "pace": 1}
    asks = {"token": "AQ", "tiles": [1, 2, 3]}, {"hint": True}, {"away": False}, {"start": True}
    return [json_lines([message]) for message in (*asks, table)]


def links():
    return [str(Link("friday 東", player).signed(bytes(32))).encode() for player in (0, None)]


PARSERS = {
    "hand": Parser(read_hand, hands, (McrError,)),
    "logs": Parser(check_logs, logs, (McrError, TextFileError)),
    "download": Parser(replay_mcr_records, downloads, (RecordError, TextFileError)),
    "tziakcha": Parser(replay_mcr_records, tziakcha_games, (RecordError, TextFileError)),
    "episode": Parser(replay_mcr_records, episodes, (RecordError, TextFileError)),
    "botzone": Parser(answer_botzone, botzone_turns, (McrError, TextFileError)),
    "mjai": Parser(answer_mjai, mjai_games, (MjaiError, TextFileError)),
    "bridge": Parser(answer_bridge, bridge_sessions, ()),
    "web": Parser(read_web_message, web_messages, (RequestError,)),
    "link": Parser(lambda data: Link.parse(data.decode("latin-1")), links, (LiveError,)),
    "state": Parser(restore_state, states, (BytesError,)),
    "riichi-state": Parser(partial(restore_state, pack=riichi.PACK), riichi_states, (BytesError,)),
    "mjlog": riichi_parser(sites.as_mjlog),
    "tenhou-json": riichi_parser(sites.as_tenhou_json),
    "mjson": riichi_parser(sites.as_mjson),
    "record-file": Parser(check_record_file, record_files, (RecordError,)),
    "simple-state": Parser(partial(restore_state, pack=SICHUAN), simple_states, (BytesError,)),
    "snapshot": Parser(
        open_snapshot, lambda: [_SNAPSHOT[8 : -len(KEYS.sign(b""))]], (SnapshotError,)
    ),
    "envelope": Parser(open_envelope, envelopes, (ReleaseError,)),
    "root": Parser(about("root.json")(Root.parse), lambda: payloads("root.json"), (ReleaseError,)),
    "index": Parser(
        about("index.json")(Index.parse), lambda: payloads("index.json"), (ReleaseError,)
    ),
}
