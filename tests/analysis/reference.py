"""Shanten straight from its definition: list the complete hands, and count what each lacks."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product

from mahjong_core.tiles import KNITS, ORPHANS

SUITS = (range(9), range(9, 18), range(18, 27), range(27, 34))


@cache
def complete(ranks, sets, pairs):
    """The copies of each rank, for every way to have that many sets and pairs in one suit."""
    groups = [(rank,) * 3 for rank in range(ranks)]
    groups += [(rank, rank + 1, rank + 2) for rank in range(7) if ranks == 9]
    found = set()
    for chosen in combinations_with_replacement(groups, sets):
        for pair in combinations(range(ranks), pairs):
            tiles = sum(chosen, 2 * pair)
            found.add(tuple(map(tiles.count, range(ranks))))
    return [copies for copies in found if max(copies) <= 4]


def nearest(options):
    """Of (distance, tiles lacking), the least distance and every tile that one of those lacks."""
    options = list(options)
    least = min((distance for distance, _ in options), default=99)
    return least, frozenset().union(*(tiles for distance, tiles in options if distance == least))


def lacks(target, held):
    missing = Counter(target) - Counter(held)
    return missing.total(), set(missing)


@cache
def in_suit(held, used, sets, pairs):
    least, useful = 99, set()
    for copies in complete(len(held), sets, pairs):
        distance = sum([n - have for n, have in zip(copies, held, strict=True) if n > have])
        if distance <= least and all(n + u <= 4 for n, u in zip(copies, used, strict=True)):
            if distance < least:
                least, useful = distance, set()
            useful |= {rank for rank, have in enumerate(held) if copies[rank] > have}
    return least, useful


def regular(held, melded, sets):
    options = []
    for shares, pair in product(product(range(sets + 1), repeat=4), range(4)):
        if sum(shares) == sets:
            total, useful = 0, set()
            for number, suit in enumerate(SUITS):
                copies, used = tuple(map(held.count, suit)), tuple(map(melded.count, suit))
                distance, ranks = in_suit(copies, used, shares[number], int(pair == number))
                total += distance
                useful |= {suit[rank] for rank in ranks}
            options.append((total, useful))
    return nearest(options)


def seven_pairs(held, most):
    """Each kind may supply up to ``most`` pairs. Choose the pairs one kind after another."""
    best = {0: (0, frozenset())}
    for tile in range(34):
        best = {
            pairs: nearest(
                (best[pairs - n][0] + distance, best[pairs - n][1] | tiles)
                for n in range(most + 1)
                if pairs - n in best
                for distance, tiles in [lacks([tile] * 2 * n, held)]
            )
            for pairs in range(8)
        }
    return best[7]


def knitted_straight(held, melded, sets):
    options = []
    for knit in KNITS:
        if all(melded.count(tile) < 4 for tile in knit):
            rest = list((Counter(held) - Counter(knit)).elements())
            distance, useful = regular(rest, [*melded, *knit], sets - 3)
            missing, tiles = lacks(knit, held)
            options.append((distance + missing, useful | tiles))
    return nearest(options)


def forms(hand, rules):
    """The distance and the useful tiles of each form."""
    held, sets, mcr = hand.concealed, len(hand.concealed) // 3, rules == "mcr"
    melded = [tile for meld in hand.melds for tile in meld.tiles] if mcr else []
    found = {"regular": regular(held, melded, sets)}
    if sets == 4:
        found["seven_pairs"] = seven_pairs(held, 2 if mcr else 1)
        found["thirteen_orphans"] = nearest(lacks([*ORPHANS, tile], held) for tile in ORPHANS)
    if sets == 4 and mcr:
        singles = (set(t) - set(held) for k in KNITS for t in combinations([*k, *SUITS[3]], 14))
        found["honors_and_knitted"] = nearest((len(missing), missing) for missing in singles)
    if sets >= 3 and mcr:
        found["knitted_straight"] = knitted_straight(held, melded, sets)
    return found
