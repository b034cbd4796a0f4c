"""Asking the bot about each decision, and telling mistakes from the noise of its estimates.

A bot that estimates by random trials gives other figures for another seed. So where it disagrees
with the player it is asked several times. The cost is the mean gap between its best move and the
one played, and the noise is how much that gap varies: a mistake costs over three times that.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median, stdev
from typing import Any, Final

from mahjong_host.review.decisions import Decision, Move, moves_of, of_moves
from mahjong_host.tables.audit import Audit
from mahjong_spi import Action, Choice, Estimate, Figure, Record, RequestError, RulePack

_OPINIONS: Final = 4
_NOISE_FACTOR: Final = 3
"""At two, a bot finds a mistake in one of every hundred of its own moves."""
_ROUNDING: Final = 1e-9

Progress = Callable[[int, int], None]
"""Is told how many decisions have been judged, and how many there are."""


@dataclass(frozen=True, slots=True)
class Mistake:
    hand: int
    """From 1."""
    step: int
    """How many public moves the hand had had."""
    decision: int
    title: str
    tiles: tuple[str, ...]
    """The faces that the seat held concealed."""
    played: Estimate
    best: Estimate
    """Like ``played``, with figures that are means over the bot's several opinions."""
    cost: float
    """How much worse the move was, in the review's figure."""
    noise: float


@dataclass(frozen=True, slots=True)
class Review:
    seat: int
    bot: str
    decisions: int
    agreed: int
    figure: Figure | None
    """What costs are measured in; ``None`` if the bot gave no figure that decides."""
    mistakes: tuple[Mistake, ...]
    """Costliest first."""

    @property
    def agreement(self) -> float:
        return self.agreed / self.decisions if self.decisions else 1.0


def review_match(
    audit: Audit, seat: int, bot: str | None = None, progress: Progress | None = None
) -> Review:
    """Review one seat's play in a stored match. The judge is the pack's first bot by default."""
    moves = ((step.actor, step.action, step.state) for step in audit)
    return _review(audit.pack, audit.setup.players, moves, seat, bot, progress)


def review_record(
    pack: RulePack[Any],
    record: Record[Any],
    seat: int,
    bot: str | None = None,
    progress: Progress | None = None,
) -> Review:
    """As ``review_match``, for a game that ``read_records`` gave."""
    return _review(pack, record.players, moves_of(pack, record), seat, bot, progress)


def _review(
    pack: RulePack[Any],
    players: Sequence[str],
    moves: Iterable[Move],
    seat: int,
    bot: str | None,
    progress: Progress | None,
) -> Review:
    if seat not in range(len(players)):
        raise RequestError(f"the players are 0 to {len(players) - 1}, not {seat}")
    bot = bot or pack.descriptor.bots[0]
    pack.descriptor.check_bot(bot)
    decisions = list(of_moves(pack, moves, seat))
    agreed, figure, differences = 0, None, []
    for done, decision in enumerate(decisions, 1):
        opinions = _opinions(pack, bot, decision)
        figure = figure or _deciding(pack.descriptor.figures, opinions[0])
        agreed += _agrees(decision, opinions[0])
        if figure and len(opinions) == _OPINIONS and (gap := _weighed(decision, opinions, figure)):
            differences.append(gap)
        if progress:
            progress(done, len(decisions))
    return Review(seat, bot, len(decisions), agreed, figure, _beyond_noise(differences))


def _opinions(pack: RulePack[Any], bot: str, decision: Decision) -> list[Choice]:
    """Ask again only while the bot objects, and has a figure for the move played."""
    opinions = []
    for number in range(_OPINIONS):
        seed = (decision.hand << 32) + decision.step * _OPINIONS + number
        opinions.append(pack.choose(bot, decision.public, decision.private, decision.actions, seed))
        if _agrees(decision, opinions[-1]) or not _of_played(decision, opinions[-1]):
            break
    return opinions


def _agrees(decision: Decision, opinion: Choice) -> bool:
    return _look(decision, opinion.action) == _look(decision, decision.played)


def _deciding(figures: Sequence[Figure], choice: Choice) -> Figure | None:
    given = choice.estimates[0].figures if choice.estimates else {}
    return next((figure for figure in figures if figure.decides and figure.id in given), None)


def _look(decision: Decision, action: Action) -> tuple[str, list[str]]:
    """The same for moves that differ only in which of several like tiles they use."""
    return action.label, sorted(decision.private.faces.get(tile, "") for tile in action.tiles)


def _of_played(decision: Decision, opinion: Choice) -> set[str]:
    """The labels of the estimates of the move played. A chow has one for each discard after it."""
    played = decision.played
    keys = {action.key for action in decision.actions if action.label == played.label}
    return {e.label for e in opinion.estimates if e.key in keys or e.label == played.label}


def _weighed(decision: Decision, opinions: list[Choice], figure: Figure) -> Mistake | None:
    sign = 1 if figure.better == "higher" else -1
    by_label: dict[str, list[Estimate]] = {}
    for opinion in opinions:
        for estimate in opinion.estimates:
            if figure.id in estimate.figures:
                by_label.setdefault(estimate.label, []).append(estimate)
    worths = {
        label: [sign * estimate.figures[figure.id] for estimate in estimates]
        for label, estimates in by_label.items()
        if len(estimates) == len(opinions)
    }
    ranked = sorted(worths, key=lambda label: -fmean(worths[label]))
    own = _of_played(decision, opinions[0])
    played = next((label for label in ranked if label in own), None)
    if played is None:
        return None
    best = ranked[0]
    gaps = [better - worse for better, worse in zip(worths[best], worths[played], strict=True)]
    public, faces = decision.public, decision.private.faces
    held = [z.tiles for z in public.zones if (z.kind, z.owner) == ("hand", decision.private.player)]
    return Mistake(
        hand=decision.hand,
        step=decision.step,
        decision=public.decision,
        title=public.title,
        tiles=tuple(tile.face or faces[tile.id] for tiles in held for tile in tiles),
        played=_mean(by_label[played]),
        best=_mean(by_label[best]),
        cost=fmean(gaps),
        noise=stdev(gaps),
    )


def _mean(estimates: list[Estimate]) -> Estimate:
    first = estimates[0]
    means = {name: fmean(e.figures.get(name, 0) for e in estimates) for name in first.figures}
    return replace(first, figures=means)


def _beyond_noise(differences: list[Mistake]) -> tuple[Mistake, ...]:
    """A few opinions can agree by luck, so no decision counts as steadier than the typical one."""
    typical = median([each.noise for each in differences if each.noise] or [0])
    floored = (replace(each, noise=max(each.noise, typical)) for each in differences)
    mistakes = [each for each in floored if each.cost > _NOISE_FACTOR * each.noise + _ROUNDING]
    return tuple(sorted(mistakes, key=lambda each: -each.cost))
