"""A run of the arena."""

from collections.abc import Callable, Sequence
from contextlib import closing
from time import monotonic
from typing import Final

from mcr_rulepack.arena.entrants import Player, enter, seatings
from mcr_rulepack.arena.hands import Contest
from mcr_rulepack.arena.results import Results, Tally
from mcr_rulepack.arena.spread import cores, on_cluster, on_cores, unwinding_on_signals
from mcr_rulepack.errors import McrError

HANDS: Final = 400
_PROGRESS_SECONDS: Final = 0.25


def compare(
    players: Sequence[Player],
    hands: int = HANDS,
    *,
    seed: int = 0,
    all_seatings: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    log: Callable[[str], object] | None = None,
    progress: Callable[[Results], object] | None = None,
) -> Results:
    """Play at least ``hands`` hands: whole walls, each with the players rotated through the seats.

    A player is a built-in bot's name, a bot function, a ``Program``, or ``(name, player)``. The
    last fills the seats left. Work goes to ``jobs`` processes (by default one a core), or to the
    Dask ``scheduler`` at that address. ``log`` gets each hand's match log as a line of JSON, in
    order, and ``progress`` the results so far, a few times a second.
    """
    for name, count in ("hands", hands), ("jobs", 1 if jobs is None else jobs):
        if not isinstance(count, int) or count < 1:
            raise McrError("bad_count", f"{name} is a whole number from 1, not {count!r}")
    if jobs and scheduler is not None:
        raise McrError("bad_count", "give a number of jobs or a scheduler, not both")
    entrants, first = enter(players)
    contest = Contest(entrants, seatings(first, all_seatings), seed, log is not None)
    walls = -(-hands // len(contest.seatings))
    if scheduler is None:
        work = on_cores(contest, range(walls), min(jobs or cores(), walls))
    else:
        work = on_cluster(contest, range(walls), scheduler)
    tally, due = Tally(contest), monotonic()
    with unwinding_on_signals(), closing(work):
        for number, wall in enumerate(work, 1):
            tally.add(wall)
            if log:
                for hand in wall:
                    log(hand.log)
            if progress and (number == walls or monotonic() >= due):
                progress(tally.results())
                due = monotonic() + _PROGRESS_SECONDS
    return tally.results()
