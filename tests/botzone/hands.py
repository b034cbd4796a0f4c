"""Hands that our own judge referees, for tests that need logs."""

import random
from collections import Counter
from functools import cache

from mahjong_core.tiles import KINDS, Wind
from mcr_rulepack.botzone import Judge
from mcr_rulepack.notation import parse_tiles
from mcr_rulepack.play import Wall

TILE_SET = [tile for tile in range(KINDS) for _ in range(4)]
PASSES = ("PASS",) * 4


def wall_of(*blocks):
    """Each seat's deal and then its draws, as text; the rest follow in tile order."""
    piles = [list(parse_tiles(text)) for text in blocks]
    unused = Counter(TILE_SET)
    unused.subtract(tile for pile in piles for tile in pile)
    rest = unused.elements()
    for pile in piles:
        pile += [next(rest) for _ in range(34 - len(pile))]
    return Wall.of(tile for pile in piles for tile in reversed(pile))


def refereed(wall, *rounds):
    """A judge after East's first draw and these rounds of ``{seat: reply}``; the others pass."""
    judge = Judge(wall)
    for replies in ({}, {}, *rounds):
        judge.answer([replies.get(seat, "PASS") for seat in range(4)])
    return judge


@cache
def eager_hand(seed):
    """Players who claim and win when they can, on a wall that brings like tiles together."""
    rng = random.Random(seed)
    spread = rng.choice([8, 20, 100])
    tiles = sorted(TILE_SET, key=lambda tile: tile + rng.uniform(0, spread))
    wall = Wall.of(tile for seat in range(4) for tile in reversed(tiles[seat::4]))
    judge = Judge(wall, Wind(seed % 4))
    while not judge.finished:
        options = [judge.legal_replies(seat) for seat in range(4)]
        judge.answer(
            [rng.choice(each) if each[0].startswith("PLAY") else each[0] for each in options]
        )
    return judge


def as_ijcai(entries, match="abc"):
    """A JSON log in the IJCAI data set's words."""
    displays = [entry["output"]["display"] for entry in entries[::2]]
    lines = [f"Match {match}", f"Wind {displays[0]['quan']}"]
    lines += [f"Player {n} Deal {' '.join(hand)}" for n, hand in enumerate(displays[1]["hand"])]
    for before, shown, replies in zip(displays[1:], displays[2:], entries[3::2], strict=False):
        action, player = shown["action"], f"Player {shown.get('player')}"
        ignored = ""
        for seat, reply in replies.items():
            verb, *tiles = reply["response"].split()
            if verb != "PASS" and int(seat) != shown.get("player") and action != "HUANG":
                tile = tiles[0] if verb == "CHI" else before["tile"]
                ignored += f" Ignore Player {seat} {verb} {tile}"
        if action in ("CHI", "PENG"):
            lines.append(
                f"{player} {action.title()} {shown.get('tileCHI', before['tile'])}{ignored}"
            )
            lines.append(f"{player} Play {shown['tile']}")
        elif action == "HU":
            lines += [f"{player} Hu {before['tile']}{ignored}", f"Fan {shown['fanCnt']} ??*1"]
        elif action == "HUANG":
            lines.append("Huang")
        else:
            concealed = action == "GANG" and before["action"] == "DRAW"
            lines.append(
                f"{player} {'AnGang' if concealed else action.title()} {shown['tile']}{ignored}"
            )
    scores = entries[-1]["output"]["content"].values()
    return "\n".join([*lines, "Score " + " ".join(map(str, scores)), ""])


# East discards the 5m. South could chow it, West pung it, and North win on it with 12 points.
CONTESTED = wall_of(
    "5m 1111p 19s ESWNCF P",
    "46m 2379p 2378s SWN 9m",
    "55m 2379p 2378s SWN",
    "123m 46m 456p 456s PP",
)
