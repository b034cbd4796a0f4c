"""Setting up situations, and the invariants of a hand, written apart from the engine."""

from collections import Counter

from mahjong_core.counts import pack_counts
from mahjong_core.tiles import BY_CODE, FIRST_FLOWER
from mcr_rulepack.notation import parse_tiles
from mcr_rulepack.play import Act, Move, Phase, Rules, apply, deal, time_out
from mcr_rulepack.play.stacking import stacked_wall

EAST, SOUTH, WEST, NORTH = range(4)

# Thirteen tiles that can claim no character tile, for seats that only watch.
IDLE = ("1479s1479pESWNC", "2589s2589pESWNF", "1369s1369pESWNP")


def tiles(text):
    """Tiles as text, with flowers as H1 to H8 between spaces."""
    return [
        tile
        for word in text.split()
        for tile in ([BY_CODE[word]] if word.startswith("H") else parse_tiles(word))
    ]


def move(act, text):
    return Move(act, tiles(text)[0])


def discard(text):
    return move(Act.DISCARD, text)


def dealt(*hands, draws="", replacements="", **rules):
    idle = iter(IDLE)
    given = [*hands, *[None] * (4 - len(hands))]
    wall = stacked_wall(
        [tiles(hand or next(idle)) for hand in given], tiles(draws), tiles(replacements)
    )
    return deal(wall, Rules(**rules))


def play(state, *moves):
    for seat, choice in moves:
        step = apply(state, seat, choice)
        assert step.violation is None, f"seat {seat} cannot {choice}: {step.violation}"
        state = step.state
        check_invariants(state)
    return state


def idle_until(state, reached):
    while not reached(state):
        assert state.phase is not Phase.ENDED
        state = time_out(state).state
    return state


def fans(state):
    return state.outcome.evaluation.fans


def check_invariants(state):
    faces = state.wall.faces
    places = list(state.piles)
    for seat, holding in enumerate(state.holdings):
        places += [holding.pieces, holding.river, holding.flowers]
        places += [laid.pieces for laid in holding.laid]
        held = [faces[piece] for piece in holding.pieces]
        plain = [tile for tile in held if tile < FIRST_FLOWER]
        assert holding.counts == pack_counts(plain)
        assert plain == held or state.rules.keep_flowers
        assert all(faces[piece] >= FIRST_FLOWER for piece in holding.flowers)
        for meld, laid in zip(holding.melds, holding.laid, strict=True):
            assert Counter(meld.tiles) == Counter(faces[piece] for piece in laid.pieces)
            assert meld.exposed == (laid.claimed in list(laid.pieces))
        extra = seat == state.turn and (
            state.phase is Phase.TURN or state.history[-1].act in (Act.ADDED_KONG, Act.WIN)
        )
        extra |= seat == EAST and state.phase is Phase.FLOWERS
        assert len(held) + 3 * len(holding.melds) == 13 + extra
    assert sorted(b"".join(places)) == list(range(len(faces)))
    assert (state.outcome is not None) == (state.phase is Phase.ENDED)
    assert state.outcome is None or sum(state.outcome.payments) == 0
