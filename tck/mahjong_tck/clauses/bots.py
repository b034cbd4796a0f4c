"""The pack's own players."""

from functools import partial
from typing import Final

from mahjong_spi import Choice, RequestError
from mahjong_tck.clauses.calls import expect_type
from mahjong_tck.clauses.limits import expect_portable
from mahjong_tck.judge import ClauseJudge
from mahjong_tck.moment import Lineup, Moment
from mahjong_tck.registry import Scope, clause

OFFERED: Final = "bots.choose-offered"


@clause(
    OFFERED,
    Scope.STEP,
    "Every bot returns a well-formed `Choice` of one of the actions that it was offered.",
    every=100,
)
def choose_offered(at: Moment, judge: ClauseJudge) -> None:
    for seat in at.deciders:
        for bot in at.pack.descriptor.bots:
            choice = at.choice(bot, seat, judge.random.getrandbits(64))
            expect_type(judge, f"bot {bot}'s choice", choice, Choice)
            judge.that(choice.action in at.offers[seat], f"an offered action of {bot}", choice)
            figures = [(estimate.label, estimate.figures) for estimate in choice.estimates]
            expect_portable(judge, f"bot {bot}'s reasons", (choice.reasons, figures))


@clause(
    "bots.repeatable",
    Scope.STEP,
    "A bot's choice depends only on the views, the actions and its seed.",
    every=400,
)
def repeatable(at: Moment, judge: ClauseJudge) -> None:
    for seat in at.deciders[:1]:
        for bot in at.pack.descriptor.bots:
            seed = judge.random.getrandbits(32)
            judge.same(f"bot {bot}", at.choice(bot, seat, seed), at.choice(bot, seat, seed))


@clause("bots.unknown", Scope.LINEUP, "An unknown bot raises `RequestError`.")
def unknown(lineup: Lineup, judge: ClauseJudge) -> None:
    first = lineup.create(lineup.setup())
    for at in (first, *first.timeouts(4)):
        for seat in at.deciders:
            for bot in ("no such bot", ""):
                judge.refuses(RequestError, f"bot {bot!r}", partial(at.choice, bot, seat, 0))
