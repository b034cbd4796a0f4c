"""Faults that need a win late in a long match, or an option that is not the default."""

from tests.tck.faults.base import Bamboo, Sichuan, fault, rules, variants, with_events


class Overflowing(Bamboo):
    """Its results raise once `flaw` holds of the hands' winners and discarders."""

    def results(self, state):
        if self.flaw(state.outcomes):
            raise OverflowError
        return super().results(state)


def won(outcomes):
    return [winner for winner, _ in outcomes if winner != rules.NOBODY]


variants(
    "calls.no-exception",
    Overflowing,
    "standard/3/maximum",
    RaisesOnAWinInTheSixteenthHand=lambda outcomes: won(outcomes[15:]),
    RaisesOnTheSixthWin=lambda outcomes: len(won(outcomes)) == 6,
    RaisesOnOneSeatsWinInTheSixteenthHand=lambda outcomes: won(outcomes[15:]) == [2],
)


@fault("calls.no-exception", "short/4/maximum/switched")
class CannotSaveALateWinWhenAllAreAsked(Bamboo):
    def to_bytes(self, state):
        if state.always_ask and state.phase == "ended" and won(state.outcomes[14:]):
            raise OverflowError
        return super().to_bytes(state)


@fault("calls.no-exception", "bloody/4/maximum")
class RaisesOnALateWinAtTheHighestLimit(Sichuan):
    """Random play all but never wins a hand of this game."""

    def notes(self, state, viewer):
        if state.setup.options["limit"] == 64 and len(state.hand.past) > 14 and state.hand.winners:
            raise OverflowError
        return super().notes(state, viewer)


@fault("determinism.across-processes", "standard/3/switched/1", effort="standard")
class OrdersTwoWordsByHashWhenAllAreAsked(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        claims = list({"win", "pung"}) if state.always_ask else []
        return with_events(step, lambda event: event._replace(data={"claims": claims}))


@fault("determinism.across-processes", "standard/2/options", effort="quick")
class TitlesAMatchOfMiddlingLengthByHash(Bamboo):
    def public_view(self, state):
        view = super().public_view(state)
        return view._replace(title=str(hash(view.title))) if 3 < state.length < 16 else view
