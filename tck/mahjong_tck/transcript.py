"""Digests of all that a pack answers in a match, for comparing one process with another."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import islice
from typing import Final, TypeAlias

from mahjong_spi import seed_from
from mahjong_tck.moment import Moment
from mahjong_tck.playthrough import Playthrough

Digest: TypeAlias = tuple[int, str, str]
"""A step, a method and a digest of its answer."""

MAX_STEPS: Final = 5_000
_VIEWS_EVERY: Final = 31


def transcript(match: Playthrough) -> Iterator[Digest]:
    for step, moment in enumerate(islice(match.play(), MAX_STEPS)):
        for method, answer in _answers(moment, step).items():
            yield step, method, blake2b(repr(answer).encode(), digest_size=6).hexdigest()


def _answers(at: Moment, step: int) -> dict[str, object]:
    answers: dict[str, object] = {"events": at.events, "legal_actions": at.offers}
    milestone = step.bit_count() <= 1 or step % 512 == 0
    if milestone or step % _VIEWS_EVERY == 0 or not at.deciders:
        answers |= at.observed()
        answers["to_bytes"] = at.data
    if milestone:
        answers["from_bytes"] = at.restored(at.data).data
        answers["resample"] = at.resampled(step % len(at.seats), seed_from(step)).data
        for seat in at.deciders[:1]:
            answers["choose"] = [at.choice(bot, seat, step) for bot in at.pack.descriptor.bots]
    return answers
