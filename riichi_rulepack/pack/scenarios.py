"""States that random play seldom reaches, for the conformance kit."""

from collections.abc import Iterator
from typing import Final

from mahjong_spi import Descriptor, MatchSetup, Scenario, seed_from
from riichi_rulepack.faces import faces_in
from riichi_rulepack.pack.match import Match
from riichi_rulepack.pack.scripts import script_of
from riichi_rulepack.play import Standing, Wall, deal, time_out
from riichi_rulepack.play.stacking import stacked_wall
from riichi_rulepack.play.wall import LIVE

_JUNK: Final = "19m1489p169sESWC"
_READY: Final = ("12456789m123p11s", "12456789m456p22s", "12456789m789p33s")
"""Three hands that wait on 3m, each for a straight."""
_LAST_HAND: Final = Standing(7, 1, 1, (31_000, 24_000, 20_000, 24_000))


def _situations() -> dict[str, tuple[Wall, str]]:
    """Each one's wall, and the moves that lead through it."""
    return {
        "riichi, ippatsu and ura dora": (
            stacked_wall([_READY[0], _JUNK], "N3m", indicators="C", ura="9s"),
            "0 riichi; 0 N; 1 3m; 0 win",
        ),
        "a win is passed in riichi": (
            stacked_wall([_READY[0], _JUNK], "N3m"),
            "0 riichi; 0 N; 1 3m; 0 pass",
        ),
        "a riichi discard is called": (
            stacked_wall([_READY[0], "", "NN159m159p19sESW"], "NPPP"),
            "0 riichi; 0 N; 2 pon:N,N; 2 E",
        ),
        "a closed kan in riichi": (
            stacked_wall(["111m23456p789s55s"], "NPPP1m", replacements="7p"),
            "0 riichi; 0 N; 1 P; 2 P; 3 P; 0 closed_kan:1m,1m,1m,1m; 0 win",
        ),
        "a kan is robbed": (
            stacked_wall([_JUNK, "33m147p147sESWNC", _READY[0]], "3mPPP3m"),
            "0 3m; 1 pon:3m,3m; 1 C; 2 P; 3 P; 0 P; 1 added_kan:3m; 2 win",
        ),
        "double ron": (stacked_wall([_JUNK, *_READY[:2]], "3m"), "0 3m; 2 win; 1 win"),
        "triple ron": (stacked_wall([_JUNK, *_READY], "3m"), "0 3m; 3 win; 1 win; 2 win"),
        "nine terminals": (stacked_wall([_JUNK], "P"), "0 nine_terminals"),
        "four winds": (stacked_wall([], "NNNN"), "0 N; 1 N; 2 N; 3 N"),
        "four riichi": (
            stacked_wall([*_READY, "123456789s123pE"], "PFCN"),
            "0 riichi; 0 P; 1 riichi; 1 F; 2 riichi; 2 C; 3 riichi; 3 N",
        ),
        "four kans": (
            stacked_wall(["111122223333mN", "NNN"], "E", replacements="SWPF"),
            "0 closed_kan:1m,1m,1m,1m; 0 closed_kan:2m,2m,2m,2m; 0 closed_kan:3m,3m,3m,3m; 0 N;"
            "1 open_kan:N,N,N; 1 F",
        ),
        "liability for big three dragons": (
            stacked_wall(["PFC", "PPFFCC23m99pESW"], "NNNN1s1s1s1s2s2s1m"),
            "0 P; 1 pon:P,P; 1 E; 2 N; 3 N; 0 F; 1 pon:F,F; 1 S; 2 1s; 3 1s; 0 C; 1 pon:C,C; 1 W;"
            "2 1s; 3 2s; 0 2s; 1 win",
        ),
    }


def scenarios(descriptor: Descriptor) -> Iterator[Scenario[Match]]:
    setup = descriptor.resolve(MatchSetup(("A", "B", "C", "D"), seed_from(0)))
    match = Match.start(setup)
    rules = match.game.rules
    for name, (wall, moves) in _situations().items():
        hand = deal(wall, rules, Standing(honba=1))
        yield Scenario(name, setup, match.with_hand(hand), script_of(hand, moves)[0])

    nagashi = dict(zip(LIVE[::4], faces_in("111999m111999p111999s"), strict=True))
    for name, wall in (
        ("the last tiles, with a stick on the table", stacked_wall(["", _READY[0]])),
        ("nagashi mangan", Wall.arranged(nagashi, red_fives=True)),
    ):
        hand = deal(wall, rules, _LAST_HAND)
        while hand.round.tiles_left > 1:
            hand = time_out(hand)
        yield Scenario(name, setup, match.with_hand(hand))
