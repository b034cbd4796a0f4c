"""Seeded winning hands, as the arguments of ``MahjongFanCalculator``.

``varied`` mixes plain hands with those of every kind that players aim for, so that no memo has
seen most of them. ``rich`` leans further on narrow choices of tiles, on kongs and on related sets,
which is the only way to meet the rare fans.
"""

import gzip
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import BY_CODE, CODES, FIRST_WIND, KINDS, KNITS, ORPHANS, Tile, Wind
from mcr_rulepack.context import Context
from mcr_rulepack.hand import Hand

Set = tuple[Tile, ...]


class Call(NamedTuple):
    pack: tuple[tuple[str, str, int], ...]
    hand: tuple[str, ...]
    win: str
    flowers: int
    self_draw: bool
    last_of_kind: bool
    kong: bool
    last_of_wall: bool
    seat: int
    prevalent: int

    def waiting(self) -> Hand:
        """The 13 tiles before the win."""
        context = Context(
            Wind(self.seat),
            Wind(self.prevalent),
            self.self_draw,
            self.last_of_kind,
            self.last_of_wall,
            self.kong,
            self.flowers,
        )
        return Hand([BY_CODE[code] for code in self.hand], map(_meld, self.pack), context)

    def won(self) -> Hand:
        hand = self.waiting()
        return Hand((*hand.concealed, BY_CODE[self.win]), hand.melds, hand.context)


def _meld(pack: tuple[str, str, int]) -> Meld:
    kind, code, offer = pack
    if kind == "CHI":
        return Meld(MeldKind.CHOW, BY_CODE[code] - 1)
    if kind == "PENG":
        return Meld(MeldKind.PUNG, BY_CODE[code])
    return Meld(MeldKind.KONG if offer else MeldKind.CONCEALED_KONG, BY_CODE[code])


def _ranks(*ranks: int) -> list[Tile]:
    return [9 * suit + rank - 1 for suit in range(3) for rank in ranks]


_ALL = list(range(KINDS))
_HONORS = _ALL[FIRST_WIND:]
_POOLS = [
    _ALL,
    _ALL[:FIRST_WIND],
    _HONORS,
    list(ORPHANS),
    *(_ALL[start : start + 9] for start in (0, 9, 18)),
    *(_ALL[start : start + 9] + _HONORS for start in (0, 9, 18)),
    *(_ranks(*range(low, low + width)) for width in (3, 4, 5) for low in range(1, 11 - width)),
    _ranks(1, 9),
    _ranks(2, 4, 6, 8),
    _ranks(1, 2, 3, 7, 8, 9) + _HONORS,
    _ALL[FIRST_WIND : FIRST_WIND + 4] + _ranks(5),
    [BY_CODE[code] for code in ("T2", "T3", "T4", "T6", "T8", "J2")],
    [18, 19, 20, 21, 22, 25, 26, 10, 12, 13, 14, 16, 17, 33],  # The reversible tiles.
]


def varied(seed: int) -> Iterator[Call]:
    random = Random(seed)
    while True:
        pool = random.choice(_POOLS) if random.random() < 0.55 else _ALL
        if random.random() < 0.19:
            call = _special(random, pool)
        else:
            pungs = random.choice((0.1, 0.3, 0.5, 0.8))
            sets = _related(random) if random.random() < 0.2 else []
            sets += [_set(random, pool, pungs) for _ in range(4 - len(sets))]
            melding = random.choice((0.0, 0.3, 0.5, 0.7, 1.0))
            call = _call(random, sets, [random.choice(pool)] * 2, melding, kongs=0.25)
        if call:
            yield call._replace(flowers=random.randint(1, 8) if random.random() < 0.4 else 0)


def recorded(path: Path) -> Iterator[Call]:
    """The hands of a gzipped file that has a JSON hand on each line."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for hand in map(json.loads, lines):
            yield Call(
                tuple([_pack(meld["kind"], meld["tiles"]) for meld in hand["melds"]]),
                tuple(hand["hand"]),
                *[hand[field] for field in Call._fields[2:-2]],
                Wind[hand["seat"].upper()].value,
                Wind[hand["prevalent"].upper()].value,
            )


def _pack(kind: str, codes: list[str]) -> tuple[str, str, int]:
    name = {"chow": "CHI", "pung": "PENG"}.get(kind, "GANG")
    return name, sorted(codes)[1], int(kind != "concealed_kong")


def rich(seed: int) -> Iterator[Call]:
    random = Random(seed)
    while True:
        pool = random.choice(_POOLS[:2] if random.random() < 0.3 else _POOLS)
        if random.random() < 0.12:
            call = _special(random, pool)
        else:
            pungs = random.choice((0.0, 0.3, 0.6, 1.0))
            sets = _related(random) if random.random() < 0.25 else []
            sets += [_set(random, pool, pungs) for _ in range(4 - len(sets))]
            pair = [random.choice(pool)] * 2
            melding, kongs = random.choice((0.0, 0.4, 0.9)), random.choice((0.0, 0.3, 0.8))
            call = _call(random, sets, pair, melding, kongs)
        if call:
            yield call


def _set(random: Random, pool: Sequence[Tile], pungs: float) -> Set:
    if random.random() >= pungs:
        for _ in range(8):
            tile = random.choice(pool)
            if tile < FIRST_WIND and tile % 9 < 7 and tile + 1 in pool and tile + 2 in pool:
                return tile, tile + 1, tile + 2
    return (random.choice(pool),) * 3


def _related(random: Random) -> list[Set]:
    """Chows or pungs at even steps, or the terminal chows."""
    suits = random.choice(([random.randrange(3)] * 4, random.sample(range(3), 3) * 2))
    if random.random() < 0.1:
        starts = [9 * suit + start for suit in suits[:2] for start in (0, 6)]
        return [(tile, tile + 1, tile + 2) for tile in starts]
    chows = random.random() < 0.7
    size, ranks = random.choice((3, 4)), 7 if chows else 9
    step = random.choice([step for step in range(4) if step * (size - 1) < ranks])
    lowest = random.randrange(ranks - step * (size - 1))
    starts = [9 * suits[n] + lowest + n * step for n in range(size)]
    return [(tile, tile + 1, tile + 2) if chows else (tile,) * 3 for tile in starts]


def _special(random: Random, pool: Sequence[Tile]) -> Call | None:
    knit, suit, chance = list(random.choice(KNITS)), 9 * random.randrange(3), random.random()
    if chance < 0.3:
        return _call(
            random, [_set(random, pool, 0.4)], [*knit, *[random.choice(pool)] * 2], 0.4, 0.3
        )
    if chance < 0.45:
        tiles = random.sample(knit + _HONORS, 14)
    elif chance < 0.48:
        tiles = [*ORPHANS, random.choice(ORPHANS)]
    elif chance < 0.5:
        lowest = suit + random.randrange(3)
        tiles = [*range(lowest, lowest + 7)] * 2
    elif chance < 0.56:
        tiles = [suit + rank for rank in (0, 0, *range(9), 8, 8, random.randrange(9))]
    else:
        tiles = random.sample([*pool] * 2, 7) * 2
    return _call(random, [], tiles, 0, 0)


def _call(
    random: Random, sets: list[Set], concealed: list[Tile], melding: float, kongs: float
) -> Call | None:
    """Meld some sets and pick a way of winning, possible or not. None if it takes a fifth copy."""
    packs, melded = [], []
    for tiles in sets:
        alike = tiles[0] == tiles[1]
        offer = random.randint(1, 3) if random.random() < melding else 0
        if alike and random.random() < kongs:
            packs.append(("GANG", CODES[tiles[0]], offer))
            melded += [tiles[0]] * 4
        elif offer:
            packs.append(("PENG" if alike else "CHI", CODES[tiles[1]], offer))
            melded += tiles
        else:
            concealed += tiles
    if max(Counter(concealed + melded).values()) > 4:
        return None
    random.shuffle(concealed)
    random.shuffle(packs)
    return Call(
        tuple(packs),
        tuple(CODES[tile] for tile in concealed[1:]),
        CODES[concealed[0]],
        random.choice((0, 0, 0, random.randint(0, 8))),
        random.random() < 0.35,
        random.random() < 0.1,
        random.random() < 0.08,
        random.random() < 0.05,
        random.randrange(4),
        random.randrange(4),
    )
