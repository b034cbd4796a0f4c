"""Set up a hand by its events, in few words. Seat 0 is ours unless a test says otherwise."""

import re

from mahjong_core.method import Estimate
from mjai_bot import Bot
from mjai_bot.estimator import analyse
from mjai_bot.faces import NAMES
from mjai_bot.legal import legal_actions
from mjai_bot.protocol import write_action
from mjai_bot.state import Game
from mjai_bot.tables import packaged_tables

START = {"type": "start_game"}


def tiles(text):
    """``"340mEE"`` as Mjai's names; 0 is a red five."""
    names = []
    for ranks, suit, honor in re.findall(r"(\d+)([mps])|([A-Z?])", text):
        names += [honor] if honor else [f"5{suit}r" if r == "0" else r + suit for r in ranks]
    return names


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


def round_after(events, tiles_left=None):
    game = Game()
    for event in events:
        game.apply(event)
    if tiles_left is not None:
        game.round.tiles_left = tiles_left
    return game.round


def options(events, tiles_left=None):
    """Our legal actions, as replies."""
    return [write_action(a) for a in legal_actions(round_after(events, tiles_left), 0)]


def kinds(events, tiles_left=None):
    return {action["type"] for action in options(events, tiles_left)}


def reply(events, **settings):
    return Bot(**settings).react([START, *events])


def estimates(events, tiles_left=None) -> dict[str, Estimate]:
    """Each candidate's estimate, best first, by a name such as ``"reach 5m"``."""
    round_ = round_after(events, tiles_left)
    analysis = analyse(round_, legal_actions(round_, 0), packaged_tables(), 0)
    return {
        c.action.type + ("" if c.discard is None else f" {NAMES[c.discard]}"): c.estimate
        for c in analysis.candidates
    }
