"""Adding up hands. Sums are integers, so the figures do not depend on how the work was spread."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import sqrt
from statistics import NormalDist
from typing import Final, NamedTuple

from mcr_rulepack.arena.hands import Contest, Played
from mcr_rulepack.arena.programs import Program
from mcr_rulepack.play.game import by_place

_Z: Final = NormalDist().inv_cdf(0.975)
_RANKING_POINTS: Final = (4, 3, 2, 1)


class Standing(NamedTuple):
    """One entrant's results. Points and rates are for one seat in one hand."""

    name: str
    seats: int
    points: float
    margin: float | None
    """Half the 95% confidence interval of ``points``; ``None`` after a single wall."""
    win_rate: float
    self_draw_rate: float
    deal_in_rate: float
    draw_rate: float
    discards_to_win: float | None
    """The mean number of discards that it had made when it won."""
    fouls: int
    first_foul: str | None


class Timing(NamedTuple):
    """One entrant's time for a decision: CPU time for a bot, elapsed time for a program."""

    name: str
    clock: str
    """``cpu`` or ``elapsed``."""
    decisions: int
    mean_ms: float
    p99_ms: float


@dataclass(frozen=True, slots=True)
class Results:
    """Two runs are equal if their play was: ``timings`` is not compared."""

    seed: int
    walls: int
    hands: int
    draw_rate: float
    discards_to_win: float | None
    """Over all winners."""
    standings: tuple[Standing, ...]
    """In the order in which the players were given."""
    timings: tuple[Timing, ...] = field(compare=False)
    ranking_points: tuple[float, ...] = ()
    """For each standing, a seat's mean of the 4, 3, 2 and 1 that go by a wall's summed scores."""

    def to_json(self) -> dict[str, object]:
        return {
            "format": "mcr-arena",
            "version": 1,
            "seed": self.seed,
            "walls": self.walls,
            "hands": self.hands,
            "draw_rate": self.draw_rate,
            "discards_to_win": self.discards_to_win,
            "standings": [each._asdict() for each in self.standings],
            "ranking_points": list(self.ranking_points),
            "timings": [each._asdict() for each in self.timings],
        }


@dataclass(slots=True)
class _Account:
    points: int = 0
    squares: int = 0
    """Of each wall's points."""
    ranking_points: float = 0
    """Halves at worst, so their sum is exact."""
    wins: int = 0
    self_draws: int = 0
    deal_ins: int = 0
    discards: int = 0
    fouls: int = 0
    first_foul: str | None = None
    microseconds: Counter[int] = field(default_factory=Counter)


class Tally:
    """The results so far."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._accounts = [_Account() for _ in contest.entrants]
        self._walls = self._hands = self._draws = 0

    def add(self, wall: Sequence[Played]) -> None:
        points = [0] * len(self._accounts)
        for hand in wall:
            self._count(hand)
            for entrant, score in zip(hand.seating, hand.scores, strict=True):
                points[entrant] += score
        for account, total in zip(self._accounts, points, strict=True):
            account.points += total
            account.squares += total * total
        self._rank(points)
        self._walls += 1

    def results(self) -> Results:
        numbers = range(len(self._accounts))
        wins = sum(each.wins for each in self._accounts)
        return Results(
            self._contest.seed,
            self._walls,
            self._hands,
            self._draws / self._hands,
            sum(each.discards for each in self._accounts) / wins if wins else None,
            tuple(map(self._standing, numbers)),
            tuple(map(self._timing, numbers)),
            tuple(each.ranking_points / self._walls for each in self._accounts),
        )

    def _rank(self, points: Sequence[int]) -> None:
        """An entrant with several seats is so many tied players, each with its share."""
        seating = self._contest.seatings[0]
        twelfths = [12 * points[entrant] // seating.count(entrant) for entrant in seating]
        awarded = dict(zip(seating, by_place(twelfths, _RANKING_POINTS), strict=True))
        for entrant, award in awarded.items():
            self._accounts[entrant].ranking_points += award

    def _count(self, hand: Played) -> None:
        seated = [self._accounts[entrant] for entrant in hand.seating]
        self._hands += 1
        for account, seconds in zip(seated, hand.seconds, strict=True):
            account.microseconds.update([round(each * 1e6) for each in seconds])
        if hand.foul:
            seat, code, reason = hand.foul
            seated[seat].fouls += 1
            seated[seat].first_foul = seated[seat].first_foul or f"{code} at {hand.name}: {reason}"
        elif hand.winner is None:
            self._draws += 1
        else:
            seated[hand.winner].wins += 1
            seated[hand.winner].discards += hand.discards
            if hand.discarder is None:
                seated[hand.winner].self_draws += 1
            else:
                seated[hand.discarder].deal_ins += 1

    def _standing(self, number: int) -> Standing:
        account, walls = self._accounts[number], self._walls
        seats = self._contest.seatings[0].count(number)
        played = seats * self._hands
        margin = None
        if walls > 1:
            # A wall's hands share their tiles, so only whole walls are independent samples.
            deviation = sqrt((walls * account.squares - account.points**2) / (walls - 1))
            margin = student(walls - 1) * deviation / played
        return Standing(
            self._contest.entrants[number].name,
            seats,
            account.points / played,
            margin,
            account.wins / played,
            account.self_draws / played,
            account.deal_ins / played,
            self._draws / self._hands,
            account.discards / account.wins if account.wins else None,
            account.fouls,
            account.first_foul,
        )

    def _timing(self, number: int) -> Timing:
        name, player = self._contest.entrants[number]
        counts = self._accounts[number].microseconds
        decisions, times = counts.total(), sorted(counts)
        mean = sum([time * counts[time] for time in times]) / max(decisions, 1)
        ranks = zip(times, accumulate(counts[time] for time in times), strict=True)
        slow = next((time for time, rank in ranks if 100 * rank >= 99 * decisions), 0)
        clock = "elapsed" if isinstance(player, Program) else "cpu"
        return Timing(name, clock, decisions, mean / 1000, slow / 1000)


def student(degrees: int) -> float:
    """The 97.5th percentile of Student's t: Abramowitz and Stegun 26.7.5, from five degrees on."""
    if degrees < 5:
        return (12.7062, 4.3027, 3.1824, 2.7764)[degrees - 1]
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return float(sum(term / degrees**power for power, term in enumerate(terms)))
