"""Our own hands, written as other sites would write them."""

import base64
import json
import random
import zlib
from functools import cache

from mahjong_core.tiles import CODES, FIRST_FLOWER
from mcr_rulepack.play import Act, Rules, Wall, deal, play_out
from mcr_rulepack.play.wall import FULL_SET
from mcr_rulepack.scoring import BOTZONE

RULES = Rules(BOTZONE).keeping_flowers()
NAMES = ("Ann", "Bo", "Cai", "雀士")
ACCOUNT, ADDRESS = "acct-7f3a", "203.0.113"
_MELDS = {Act.CHOW: 3, Act.PUNG: 4, Act.KONG: 5, Act.CONCEALED_KONG: 5, Act.ADDED_KONG: 5}


@cache
def eager_hand(seed, prevalent=0):
    """Players who claim and win when they can, on a wall that brings like tiles together."""
    rng = random.Random(seed)
    spread = rng.choice([3, 8, 30])
    place = [
        rng.uniform(0, 34) if t >= FIRST_FLOWER else t + rng.uniform(0, spread) for t in FULL_SET
    ]
    tiles = [tile for _, tile in sorted(zip(place, FULL_SET, strict=True))]
    wall = Wall.of(tiles, bytes(rng.randint(1, 6) for _ in range(4)))

    def choose(state, seat):
        moves = state.legal_moves(seat)
        eager = moves[0].act not in (Act.DISCARD, Act.FLOWER)
        return moves[0] if eager and rng.random() < 0.8 else rng.choice(moves)

    return play_out(deal(wall, RULES, prevalent), choose)


def actions_of(state):
    ids, faces = state.wall.identities, state.wall.faces
    actions = []
    for index, (act, seat, _, piece) in enumerate(state.history):
        before = state.history[index - 1]
        if act in (Act.DRAW, Act.KONG_REPLACEMENT):
            kind, data = 7, ids[piece] + 256 * (act is not Act.DRAW)
        elif act is Act.FLOWER_REPLACEMENT:
            kind, data = 1, 4096 + 256 * (ids[before.piece] - 136) + ids[piece]
        elif act in (Act.DISCARD, Act.FLOWER_DISCARD):
            kind, data = 2, ids[piece]
        elif act in _MELDS:
            giver = 0 if act is Act.CONCEALED_KONG else (seat - before.seat) % 4
            kind, data = _MELDS[act], faces[piece] + (act is Act.CHOW) + 64 * giver
            data += 0x300 * (act is Act.ADDED_KONG)
        elif act is Act.WIN:
            kind, data = 6, 2 * state.outcome.evaluation.total
        elif act is Act.OPENING:
            kind, data = 0, 0
        else:
            continue
        actions.append([16 * seat + kind, data, 1000 * index])
    return actions


def as_step(state, number=0, names=NAMES, scores=(0, 0, 0, 0), **settings):
    """A hand as tziakcha has it. Names and scores run East to North."""
    a, b, c, d = state.wall.dice
    cut = 144 - (36 * ((1 - a - b) % 4) + 2 * (a + b + c + d)) % 144
    tiles = bytes(state.wall.identities[piece] for piece in state.wall.order)
    outcome = state.outcome
    return {
        "g": {"n": 16, "l": 8, "b": 8, "z": 1, "bl": 0, **settings},
        "p": [
            {"i": ACCOUNT, "n": name, "s": score, "r": ADDRESS}
            for name, score in zip(names, scores, strict=True)
        ],
        "s": list(outcome.payments),
        "b": 0 if outcome.winner is None else 1 << outcome.winner,
        "i": number,
        "w": (tiles[cut:] + tiles[:cut]).hex(),
        "d": a + 16 * b + 256 * c + 4096 * d,
        "a": actions_of(state),
    }


def packed(data):
    return base64.b64encode(zlib.compress(data)).decode()


def as_script(step):
    return {"id": "h1", "belongs": "s1", "script": packed(json.dumps(step).encode() + b"\0")}


def as_session(steps, names=NAMES):
    return {
        "session": {"id": "s1", "players": [{"n": name} for name in names]},
        "records": [{"id": f"h{n}", "belongs": "s1", "step": each} for n, each in enumerate(steps)],
    }


def as_download(judge):
    """A hand as Botzone's site serves it."""
    wall = judge.state.wall
    tiles = " ".join(CODES[wall.faces[piece]] for piece in wall.order)
    return {
        "status": "finished",
        "logs": judge.log(),
        "players": [{"name": name, "imgid": ADDRESS} for name in NAMES],
        "initdata": json.dumps({"quan": int(judge.state.prevalent), "walltiles": tiles}),
    }
