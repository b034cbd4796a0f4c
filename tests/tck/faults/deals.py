"""Deal events that carry a hidden fact, down to one bit."""

from hashlib import sha256

from tests.tck.faults.base import Bamboo, Sichuan, fault, last_hand, variants, with_events

CLAUSE = "leaks.deal-events"


def bit(value):
    return sha256(repr(value).encode()).digest()[0] & 1


class Hinting(Bamboo):
    def create(self, setup):
        step = super().create(setup)
        return with_events(step, lambda event: self.flaw(step.state, event) or event)


variants(
    CLAUSE,
    Hinting,
    "short/4/setup",
    DealEndsInASpaceIfTheNextTileIsOdd=lambda s, e: (
        s.ranks[s.taken] % 2 and e._replace(text=f"{e.text} ")
    ),
    DealTellsOneSeatAHashedBit=lambda s, e: (
        e.audience == (2,) and e._replace(data={"v": bit(s.ranks)})
    ),
    DealSpellsOneAsTrue=lambda s, e: e._replace(data={"v": True if bit(s.ranks) else 1}),
    DealOrdersItsKeysByABit=lambda s, e: e._replace(
        data=dict.fromkeys("ab" if bit(s.ranks) else "ba", 0)
    ),
    DealReversesTilesByAHashedBit=lambda s, e: bit(s.ranks) and e._replace(tiles=e.tiles[::-1]),
    DealTellsOfARareWallWhenAllAreAsked=lambda s, e: (
        s.always_ask and s.ranks[-1] == s.ranks[-2] and e._replace(data={"v": 1})
    ),
)


@fault(CLAUSE, "standard/3/wins")
class LastDealCarriesABit(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if state.phase == "ended" and step.state.phase == "discard" and last_hand(step.state):
            return with_events(step, lambda e: e._replace(data={"v": bit(step.state.ranks)}))
        return step


@fault(CLAUSE, "bloody/4/setup")
class DealTellsOneSeatOfANeighboursTile(Sichuan):
    """No two of these deals give a player the same hand."""

    def create(self, setup):
        step = super().create(setup)
        held = "5p" in self.private_view(step.state, 2).faces.values()
        return with_events(
            step, lambda e: e._replace(data={"v": held}) if e.audience == (1,) else e
        )
