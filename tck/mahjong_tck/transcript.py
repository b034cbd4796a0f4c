"""Digests of what a pack answers in a match, for comparing one process with another."""

from contextlib import suppress
from typing import Final, NamedTuple

from mahjong_spi import Action, seed_from
from mahjong_tck.judge import digest
from mahjong_tck.moment import Moment

_VIEWS_EVERY: Final = 61


class Digest(NamedTuple):
    step: int
    method: str
    value: str


class Transcript:
    """Events and actions at every step; the rest at a sample, and in each new kind of position."""

    def __init__(self, length: int, *, thorough: bool, profiled: bool) -> None:
        self.length = length
        """The last step that it is to hold."""
        self.digests: list[Digest] = []
        self._thorough, self._profiled = thorough, profiled
        self._bots_watched = False
        self._kinds: set[object] = set()

    def add(self, step: int, at: Moment) -> None:
        with suppress(Exception):  # for other clauses to report
            self._add(step, at)

    def _add(self, step: int, at: Moment) -> None:
        answers: dict[str, object] = {"events": at.events, "legal_actions": _keys(at)}
        new = at.kind not in self._kinds
        self._kinds.add(at.kind)
        if new or step % _VIEWS_EVERY == 0 or not at.deciders:
            with at.pack.profiled(self._profiled and new):
                again = at.afresh()
                answers |= {**again.observed(), "to_bytes": again.data}
                if new and (self._thorough or len(self._kinds) <= 2 or not at.deciders):
                    answers |= _rarer_answers(again, step)
        if self._profiled and new and at.deciders and not self._bots_watched:
            self._bots_watched = True
            with at.pack.profiled():  # only to watch them: another clause compares their choices
                for bot in at.pack.descriptor.bots:
                    at.choice(bot, at.deciders[0], step)
        self.digests += (Digest(step, name, digest(answer)) for name, answer in answers.items())


def _keys(at: Moment) -> object:
    return [[action.key for action in offered] for offered in at.offers.values()]


def _rarer_answers(at: Moment, step: int) -> dict[str, object]:
    nonsense = Action(at.public.decision, "no such action")
    return {
        "from_bytes": at.restored(at.data).data,
        "resample": at.resampled(step % len(at.seats), seed_from(step)).data,
        "violation": [at.attempt(seat, nonsense).violation for seat in at.seats],
    }
