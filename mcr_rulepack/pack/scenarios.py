"""States that random play seldom reaches, for the conformance kit."""

from collections.abc import Iterator
from dataclasses import replace

from mahjong_core.adapter import TIMEOUT
from mahjong_core.tiles import BY_CODE, FIRST_FLOWER
from mahjong_spi import SYSTEM, Descriptor, MatchSetup, Scenario, seed_from
from mcr_rulepack.notation import parse_tiles
from mcr_rulepack.pack.actions import call_key, discard_key
from mcr_rulepack.pack.match import Match
from mcr_rulepack.play import PASS, WIN, Act, HandState, Move, deal, time_out
from mcr_rulepack.play.holdings import copies
from mcr_rulepack.play.stacking import stacked_wall
from mcr_rulepack.play.wall import Wall


def scenarios(descriptor: Descriptor) -> Iterator[Scenario[Match]]:
    setup = descriptor.resolve(MatchSetup(("A", "B", "C", "D"), seed_from(0), options={"hands": 2}))
    match = Match.start(setup)

    def scenario(name: str, hand: HandState, *script: tuple[int, str]) -> Scenario[Match]:
        return Scenario(name, setup, match.with_hand(hand), script)

    win, decline = call_key(WIN), call_key(PASS)

    hand = _dealt("3m2266s147pESWNCF", "33m19s19pESWNCFP", "12456789m234p55s", draws="ESW3m")
    pung, add = (call_key(Move(act, BY_CODE["W3"])) for act in (Act.PUNG, Act.ADDED_KONG))
    to_the_kong = (
        (0, _discard(hand, 0, "W3")),
        (1, pung),
        (2, decline),
        (1, _discard(hand, 1, "J3")),
        *[(SYSTEM, TIMEOUT)] * 3,
        (1, add),
    )
    yield scenario("a kong is robbed", hand, *to_the_kong, (2, win))
    yield scenario("a kong is not robbed", hand, *to_the_kong, (2, decline))

    hand = _dealt("3m2266s147pESWNCF", "12456789m234p55s", "12456789m567p66s", "12456789m789p88s")
    three = (0, _discard(hand, 0, "W3")), (3, win), (1, win), (2, win)
    yield scenario("three players win on one discard", hand, *three)

    flowers = range(FIRST_FLOWER, FIRST_FLOWER + 5)
    east = (flowers[0], *parse_tiles("1111m234567s789p"))
    replacements = (*flowers[1:3], BY_CODE["F1"], *flowers[3:], BY_CODE["F1"])
    hand = deal(stacked_wall([east], replacements=replacements))
    kong = call_key(Move(Act.CONCEALED_KONG, BY_CODE["W1"]))
    yield scenario("flowers follow flowers and a kong", hand, (0, kong), (0, win))

    keeping = descriptor.resolve(replace(setup, options={"hands": 2, "keep_flowers": True}))
    start = Match.start(keeping)
    hand = deal(stacked_wall([(*flowers[:3], *east[3:])]), start.game.schedule.rules)
    first, second = (call_key(Move(Act.FLOWER, flower)) for flower in flowers[:2])
    script = (0, first), *[(seat, decline) for seat in range(4)], (0, second)
    discard = 0, _discard(hand, 0, "H3")
    yield Scenario("flowers are kept", keeping, start.with_hand(hand), (*script, discard))

    hand = deal(Wall.shuffled(1))
    while len(hand.piles[0]) > 2:
        hand = time_out(hand).state
    yield scenario("the last tiles", hand)


def _dealt(*hands: str, draws: str = "") -> HandState:
    return deal(
        stacked_wall([parse_tiles(hand) for hand in hands], parse_tiles(draws) if draws else ())
    )


def _discard(hand: HandState, seat: int, code: str) -> str:
    return discard_key(copies(hand, seat, BY_CODE[code])[0])
