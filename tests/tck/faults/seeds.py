"""Packs that fold their seed, or ignore a part of it, so that walls repeat."""

from dataclasses import replace
from hashlib import sha256
from zlib import crc32

from mahjong_spi import Transition, seed_from
from tests.tck.faults.base import Bamboo, fault, rules, variants

CLAUSE, SETUP = "determinism.walls-differ", "standard/3/setup"


def halves(seed):
    return int.from_bytes(seed[:16]) ^ int.from_bytes(seed[16:])


class Folding(Bamboo):
    def create(self, setup):
        setup = self.descriptor.resolve(setup)
        return super().create(replace(setup, seed=seed_from(self.flaw(setup.seed, setup.options))))


variants(
    CLAUSE,
    Folding,
    SETUP,
    SeedsHalvesAreXored=lambda seed, _: halves(seed),
    SeedIsTakenModuloAPrime=lambda seed, _: int.from_bytes(seed) % (2**61 - 1),
    SeedIsItsChecksum=lambda seed, _: crc32(seed),
    SeedLosesOneBit=lambda seed, _: int.from_bytes(seed) | 1 << 77,
    SeedIsHashedToSixteenBits=lambda seed, _: int.from_bytes(sha256(seed).digest()[:2]),
    SeedIsFoldedWhenAllAreAsked=lambda seed, options: (
        halves(seed) if options["always_ask"] else int.from_bytes(seed)
    ),
)


@fault(CLAUSE, SETUP)
class LaterHandsUseHalfTheSeed(Bamboo):
    def create(self, setup):
        state, events, _ = super().create(setup)
        return Transition(state._replace(seed=state.seed[:16] * 2), events)


@fault(CLAUSE, SETUP)
class SecondHandIsTheNextSeedsFirst(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if state.phase != "ended" or step.state.phase != "discard":
            return step
        following = (int.from_bytes(state.seed, "little") + 1) % 2**256
        first, _ = rules.deal(state._replace(seed=following.to_bytes(32, "little"), outcomes=()))
        return step._replace(state=step.state._replace(ranks=first.ranks))


@fault(CLAUSE, SETUP)
class OnlyTheDealIsShuffled(Bamboo):
    def create(self, setup):
        state, events, _ = super().create(setup)
        ranks = (*state.ranks[: state.taken], *sorted(state.ranks[state.taken :]))
        return Transition(state._replace(ranks=ranks), events)
