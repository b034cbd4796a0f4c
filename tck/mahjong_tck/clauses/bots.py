"""The pack's own players."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final

from mahjong_spi import Choice, Estimate, Figure, RequestError
from mahjong_tck import questions
from mahjong_tck.clauses.calls import expect_type
from mahjong_tck.clauses.limits import expect_portable
from mahjong_tck.judge import ClauseJudge
from mahjong_tck.moment import Lineup, Moment
from mahjong_tck.registry import Feature, Scope, clause

OFFERED: Final = "bots.choose-offered"
BLIND: Final = "bots.blind"


def _asked(at: Moment) -> Iterator[tuple[str, int]]:
    return ((bot, seat) for seat in at.deciders for bot in at.pack.descriptor.bots)


@clause(
    OFFERED,
    Scope.STEP,
    """Every bot returns a well-formed `Choice` of one of the actions that it was offered, or of a
    completed pick.""",
    every=100,
)
def choose_offered(at: Moment, judge: ClauseJudge) -> None:
    for bot, seat in _asked(at):
        choice = at.advice(bot, seat)
        expect_type(judge, f"bot {bot}'s choice", choice, Choice)
        judge.that(at.is_offered(seat, choice.action), f"an offered action of {bot}", choice)
        expect_portable(judge, f"bot {bot}'s reasons", (choice.reasons, choice.estimates))


@clause(
    "bots.estimates",
    Scope.STEP,
    """An estimate's key is an offered action's, and its faces are in the manifest. Where the
    descriptor declares figures, an estimate has no others, a chance is from 0 to 1, and estimates
    come best first by the first deciding figure that they have.""",
    every=100,
    needs=Feature.ESTIMATES,
)
def estimates(at: Moment, judge: ClauseJudge) -> None:
    descriptor = at.pack.descriptor
    faces = {face.id for face in descriptor.faces}
    for bot, seat in _asked(at):
        given = at.advice(bot, seat).estimates
        for estimate in given:
            judge.that(not estimate.key or at.named(seat, estimate.key), "an offered key", estimate)
            judge.that(faces >= {*estimate.faces, *estimate.needs}, "known faces", estimate)
        if given and descriptor.figures:
            _expect_as_declared(judge, bot, given, descriptor.figures)


def _expect_as_declared(
    judge: ClauseJudge, bot: str, given: Sequence[Estimate], figures: Sequence[Figure]
) -> None:
    units = {figure.id: figure.unit for figure in figures}
    for name, value in (pair for estimate in given for pair in estimate.figures.items()):
        judge.that(name in units, f"declared figures of {bot}", name)
        judge.that(units[name] != "chance" or 0 <= value <= 1, f"{name} from 0 to 1", value)
    for figure in figures:
        if figure.decides and all(figure.id in estimate.figures for estimate in given):
            values = [estimate.figures[figure.id] for estimate in given]
            best_first = sorted(values, reverse=figure.better == "higher")
            judge.that(values == best_first, f"{bot}'s {figure.better} {figure.id} first", values)
            break


@clause(
    "bots.repeatable",
    Scope.STEP,
    "A bot's choice depends only on the views, the actions and its seed.",
    every=400,
)
def repeatable(at: Moment, judge: ClauseJudge) -> None:
    for bot, seat in _asked(at):
        if seat == at.deciders[0] and judge.may(bot, 4 * at.lineup.scale):
            again = at.choice(bot, seat, at.public.decision)
            judge.same(f"bot {bot}", at.advice(bot, seat), again)


@clause(
    BLIND,
    Scope.STEP,
    """A bot sees nothing but its arguments. A fresh process that has never held the match, given
    copies of them under another `PYTHONHASHSEED`, makes the same choice.""",
    every=20,
)
def blind(at: Moment, judge: ClauseJudge) -> None:
    """Only puts the questions: ``Findings`` compares the answers."""
    for world in at.variations(judge.random):
        for bot, seat in _asked(world):
            if world.has_a_choice(seat) or judge.may(bot, 1):
                views = world.public, world.privates[seat], world.offers[seat]
                question = questions.written(bot, *views, world.public.decision)
                answer = questions.summary(world.advice(bot, seat))
                judge.questions.append({"bot": bot, "question": question, "answer": answer})


@clause("bots.unknown", Scope.LINEUP, "An unknown bot raises `RequestError`.")
def unknown(lineup: Lineup, judge: ClauseJudge) -> None:
    first = lineup.create(lineup.setup())
    for at in (first, *first.timeouts(4)):
        for seat in at.deciders:
            for bot in ("no such bot", ""):
                judge.refuses(RequestError, f"bot {bot!r}", partial(at.choice, bot, seat, 0))
