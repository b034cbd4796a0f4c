"""The same questions get the same answers, and different seeds get different games."""

from concurrent.futures import ThreadPoolExecutor

from mahjong_spi import SEED_BYTES, SYSTEM
from mahjong_tck.judge import ClauseJudge
from mahjong_tck.moment import Lineup, Moment
from mahjong_tck.plan import Play
from mahjong_tck.playthrough import Playthrough
from mahjong_tck.registry import Feature, Scope, clause, declare


def _everything(at: Moment, seed: bytes) -> dict[str, object]:
    moves = [at.after(actor, offered[-1]) for actor, offered in at.offers.items() if offered]
    return {
        **at.observed(),
        "to_bytes": at.data,
        "apply": [(after.events, after.data) for after in moves],
        "resample": at.resampled(seed[0] % len(at.seats), seed).data,
    }


@clause("determinism.repeatable", Scope.STEP, "Asking again gives the same answer.", every=100)
def repeatable(at: Moment, judge: ClauseJudge) -> None:
    seed = judge.random.randbytes(SEED_BYTES)
    judge.same("answers", _everything(at, seed), _everything(at.afresh(), seed))


@clause("determinism.any-thread", Scope.STEP, "Another thread gets the same answers.", every=400)
def any_thread(at: Moment, judge: ClauseJudge) -> None:
    seed = judge.random.randbytes(SEED_BYTES)
    with ThreadPoolExecutor(1) as thread:
        elsewhere = thread.submit(_everything, at.afresh(), seed).result()
    judge.same("answers", _everything(at, seed), elsewhere)


@clause(
    "determinism.replay",
    Scope.MATCH,
    "The same setup and actions give the same events and the same final state.",
)
def replay(match: Playthrough, judge: ClauseJudge) -> None:
    if _is_due(match, judge):
        _replay(match, judge, None)


@clause(
    "determinism.interleaved",
    Scope.MATCH,
    "A match goes the same way when other matches are created and played between its steps.",
)
def interleaved(match: Playthrough, judge: ClauseJudge) -> None:
    strangers = tuple(f"not {name}"[:20] for name in match.setup.players)
    if len(set(strangers)) == len(strangers) and _is_due(match, judge):
        _replay(match, judge, strangers)


def _is_due(match: Playthrough, judge: ClauseJudge) -> bool:
    """Other processes play the long matches for wins again. Their encores are short."""
    is_long = match.case.play is Play.WINS and not match.case.watched
    return not is_long and judge.may("match", 3)


def _replay(match: Playthrough, judge: ClauseJudge, strangers: tuple[str, ...] | None) -> None:
    at, other = match.start(), None
    judge.same("events of the deal", match.events[0], at.events)
    for step, move in enumerate(match.moves, 1):
        if strangers and other and other.scheduled:
            other = other.after(SYSTEM, other.scheduled.action)
            other.before = None
        elif strangers:
            seed = judge.random.randbytes(SEED_BYTES)
            other = match.lineup.create(match.lineup.setup(players=strangers, seed=seed))
        at = at.after(*move)
        at.before = None
        judge.same(f"events of step {step}", match.events[step], at.events)
    if other:
        judge.same("the other's names", strangers, tuple(p.name for p in other.public.players))
        other.observed()
    judge.same("at the end", match.last.observed(), at.observed())
    judge.same("final state bytes", match.last.data, at.data)


PROCESSES = declare(
    "determinism.across-processes",
    "A fresh process under another `PYTHONHASHSEED` gives the same answers, byte for byte.",
)


@clause(
    "determinism.seeds-differ",
    Scope.LINEUP,
    "Different seeds give different deals, whichever of the 32 bytes differs.",
)
def seeds_differ(lineup: Lineup, judge: ClauseJudge) -> None:
    seed = lineup.setup().seed
    deal = lineup.create(lineup.setup()).deal()
    for index, byte in enumerate(seed):
        # Two tries, since a small game may repeat a deal by chance.
        seeds = (seed[:index] + bytes([byte ^ flip]) + seed[index + 1 :] for flip in (1, 128))
        differs = any(lineup.create(lineup.setup(seed=other)).deal() != deal for other in seeds)
        judge.that(differs, f"another deal when byte {index} of the seed changes", deal)


@clause(
    "determinism.hands-differ",
    Scope.STEP,
    "No hand of a match repeats an earlier one's deal.",
    needs=Feature.SECOND_HAND,
)
def hands_differ(at: Moment, judge: ClauseJudge) -> None:
    if not at.same_hand:
        # In the order shown, which makes a repeat by chance rare even in a small game.
        deal = sorted(tuple(private.faces.values()) for private in at.privates)
        if judge.memory:
            judge.that(deal not in judge.memory.values(), "a new deal", deal)
        judge.memory[at.public.hand] = deal
