"""Seeded hands that reach the corners: flushes, four alike, knits, orphans and melds."""

from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import KNITS, ORPHANS, Wind
from mcr_rulepack.context import Context
from mcr_rulepack.hand import Hand

CHOWS = [Meld(MeldKind.CHOW, tile) for tile in range(27) if tile % 9 < 7]
PUNGS = [Meld(MeldKind.PUNG, tile) for tile in range(34)]


def pool(rng):
    """Kinds of tile to deal from."""
    start = rng.randrange(29)
    kinds = rng.choice(
        [
            range(34),
            range(34),
            range(9 * (start % 3), 9 * (start % 3) + 9),
            range(start, start + 6),
            rng.sample(range(34), 7),
            [*rng.choice(KNITS), *rng.sample(range(34), 4)],
            [*rng.choice(KNITS), *range(27, 34)],
            ORPHANS,
        ]
    )
    return sorted(set(kinds))


def dealt(rng, size):
    return Hand(rng.sample(4 * pool(rng), size))


def _random_meld(rng, kinds):
    chows = [chow for chow in CHOWS if set(chow.tiles) <= set(kinds)]
    if chows and rng.random() < 0.6:
        return rng.choice(chows)
    kind = rng.choice([MeldKind.PUNG] * 4 + [MeldKind.KONG, MeldKind.CONCEALED_KONG])
    return Meld(kind, rng.choice(kinds))


def _possible(tiles):
    return all(tiles.count(tile) <= 4 for tile in tiles)


def dense(rng, melds):
    """A hand in which four alike are common, within the concealed tiles or across the melds."""
    while True:
        start = rng.randrange(30)
        kinds = sorted({*range(start, start + rng.choice([3, 4, 5])), *rng.sample(range(34), 2)})
        made = [_random_meld(rng, kinds) for _ in range(melds)]
        melded = [tile for meld in made for tile in meld.tiles]
        rng.shuffle(kinds)
        wall = [tile for tile in kinds for _ in range(4 - melded.count(tile))]
        size = rng.choice([13, 14]) - 3 * melds
        if _possible(melded) and len(wall) >= size:
            return Hand(rng.sample(wall[: size + rng.randrange(4)], size), made)


def near(rng, melds, swaps):
    """A complete hand of little worth, mostly, with a few tiles exchanged for others."""
    while True:
        kinds = pool(rng) if rng.random() < 0.3 else list(range(34))
        sets = [_random_meld(rng, kinds) for _ in range(4)]
        tiles = [tile for meld in sets[melds:] for tile in meld.tiles[:3]] + [rng.choice(kinds)] * 2
        if melds == 0 and rng.random() < 0.2:
            tiles = rng.choice(
                [
                    2 * rng.choices(kinds, k=7),
                    [*ORPHANS, rng.choice(ORPHANS)],
                    rng.sample([*rng.choice(KNITS), *range(27, 34)], 14),
                ]
            )
        elif melds <= 1 and rng.random() < 0.1:
            tiles[:9] = rng.choice(KNITS)
        rng.shuffle(tiles)
        swaps = min(swaps, len(tiles))
        tiles[:swaps] = rng.choices(range(34), k=swaps)
        del tiles[len(tiles) - rng.randrange(2) :]
        if _possible(tiles + [tile for meld in sets[:melds] for tile in meld.tiles]):
            return Hand(tiles, sets[:melds], Context(*map(Wind, rng.choices(range(4), k=2))))
