"""Set up a hand by its events, in few words. Seat 0 is ours unless a test says otherwise."""

from mahjong_core.method import Estimate
from mjai_bot import Bot
from mjai_bot.following import Follower
from mjai_bot.protocol import read
from riichi_rulepack.bots import BOTS
from riichi_rulepack.faces import NAMES, faces_in
from riichi_rulepack.mjai import write_event
from riichi_rulepack.play import legal_moves

START = {"type": "start_game"}


def tiles(text):
    """``"340mEE"`` as Mjai's names; 0 is a red five."""
    return [NAMES[face] for face in faces_in(text)]


def deal(hand, seat=0, **fields):
    return {
        "type": "start_kyoku",
        "bakaze": "E",
        "kyoku": fields.get("oya", 0) + 1,
        "honba": 0,
        "kyotaku": 0,
        "oya": 0,
        "dora_marker": "W",
        "tehais": [tiles(hand) if n == seat else ["?"] * 13 for n in range(4)],
    } | fields


def tsumo(actor, tile="?"):
    return {"type": "tsumo", "actor": actor, "pai": tiles(tile)[0]}


def dahai(actor, tile, tsumogiri=False):
    return {"type": "dahai", "actor": actor, "pai": tiles(tile)[0], "tsumogiri": tsumogiri}


def call(kind, actor, target, tile, consumed):
    fields = {"actor": actor, "target": target, "pai": tiles(tile)[0], "consumed": tiles(consumed)}
    return {"type": kind, **fields}


def kakan(actor, tile):
    return {"type": "kakan", "actor": actor, "pai": tile, "consumed": [tile] * 3}


def ankan(actor, consumed):
    return {"type": "ankan", "actor": actor, "consumed": tiles(consumed)}


def riichi(actor, tile):
    accepted = {"type": "reach_accepted", "actor": actor}
    return [{"type": "reach", "actor": actor}, dahai(actor, tile), accepted]


def turns(first, text):
    """From seat ``first`` on, each player draws the next of these tiles and discards it."""
    events = []
    for n, name in enumerate(tiles(text), first):
        events.append({"type": "tsumo", "actor": n % 4, "pai": "?" if n % 4 else name})
        events.append({"type": "dahai", "actor": n % 4, "pai": name, "tsumogiri": True})
    return events


def followed(events):
    game = Follower()
    for event in events:
        game.follow(read(event))
    return game


def round_after(events, tiles_left=None):
    round_ = followed(events).round
    return round_ if tiles_left is None else round_._replace(tiles_left=tiles_left)


def options(events, tiles_left=None):
    """Our legal actions, as replies."""
    return [write_event(move) for move in legal_moves(round_after(events, tiles_left), 0)]


def kinds(events, tiles_left=None):
    return {action["type"] for action in options(events, tiles_left)}


def reply(events, **settings):
    return Bot(**settings).react([START, *events])


def advice(events, tiles_left=None, **rules):
    round_ = round_after(events, tiles_left)
    round_ = round_._replace(rules=round_.rules._replace(**rules))
    return BOTS["estimator"](round_, legal_moves(round_, 0), 0)


def estimates(events, tiles_left=None, **rules) -> dict[str, Estimate]:
    """Each candidate's estimate, best first, by a name such as ``"reach 5m"``."""
    return {
        c.move.act + ("" if c.discard is None else f" {NAMES[c.discard]}"): c.estimate
        for c in advice(events, tiles_left, **rules).candidates
    }
