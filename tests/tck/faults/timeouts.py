"""Timeouts that lose an answer, or that look at tiles which the silent player cannot see."""

from dataclasses import replace

from mahjong_spi import SYSTEM, Transition
from tests.tck.faults.base import Bamboo, Sichuan, fault, last_hand, rules, variants

KEEPS, BLIND = "actions.timeout-keeps-answers", "leaks.timeouts"


class Forgetting(Bamboo):
    """`flaw(state, player)` says whose answer a timeout loses."""

    def apply(self, state, actor, action):
        if actor == SYSTEM and state.phase == "claim" and not self.violation(state, actor, action):
            kept = ("" if self.flaw(state, p) else a for p, a in enumerate(state.answers))
            state = state._replace(answers=tuple(kept))
        return super().apply(state, actor, action)


variants(
    KEEPS,
    Forgetting,
    "standard/3/random",
    TimeoutLosesEveryAnswer=lambda state, p: True,
    TimeoutLosesOnlyWins=lambda state, p: state.answers[p] == "win",
)
variants(
    KEEPS,
    Forgetting,
    "short/4/switched/1",
    TimeoutLosesOneSeatsPung=lambda state, p: p == 2 and state.answers[p] == "pung",
    TimeoutLosesAnswersIfTwoAreSilent=lambda state, p: state.answers.count("") > 2,
)
variants(
    KEEPS,
    Forgetting,
    "standard/3/maximum/switched",
    TimeoutLosesAnswersInTheSixteenthHand=lambda state, p: len(state.outcomes) == 15,
)


@fault(KEEPS, "bloody/4/minimum")
class TimeoutLosesANamedSuit(Sichuan):
    def apply(self, state, actor, action):
        if actor == SYSTEM and state.hand.phase == "void" and state.window.given[1]:
            state = replace(state, window=state.window.answered(1, None))
        return super().apply(state, actor, action)


def claims_on(state, tile):
    after, _ = rules.discard(state, tile)
    asked = range(len(state.players)) if after.phase == "claim" else ()
    return {(p, key) for p in asked for key in rules.choices(after, p) if key != "pass"}


class Peeking(Bamboo):
    """A timeout discards the newest of the tiles for which `flaw(state, tile)` is highest."""

    def apply(self, state, actor, action):
        if actor != SYSTEM or state.phase != "discard" or self.violation(state, actor, action):
            return super().apply(state, actor, action)
        tile = max(reversed(state.hands[state.turn]), key=lambda tile: self.flaw(state, tile))
        return Transition(*rules.discard(state, tile))


variants(
    BLIND,
    Peeking,
    "standard/3/random",
    TimeoutDiscardsSafely=lambda s, t: all(key != "win" for _, key in claims_on(s, t)),
    TimeoutFeedsTheFirstPlayer=lambda s, t: (0, "win") in claims_on(s, t),
    TimeoutReadsTheWall=lambda s, t: s.ranks[t] == s.ranks[-1],
)
variants(
    BLIND,
    Peeking,
    "standard/3/wins",
    TimeoutShieldsOneSeatInTheLastHand=lambda s, t: (
        last_hand(s) and s.turn == 1 and not claims_on(s, t)
    ),
)


@fault(BLIND)
class TimeoutPungsToSkipABadDraw(Bamboo):
    def apply(self, state, actor, action):
        if actor == SYSTEM and state.phase == "claim" and state.ranks[-1] > 4:
            for player in range(len(state.players)):
                if "pung" in rules.choices(state, player):
                    state = state._replace(answers=rules.put(state.answers, player, "pung"))
        return super().apply(state, actor, action)
