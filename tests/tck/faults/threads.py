"""Packs that are right on one thread, and mix up their answers on two."""

from tests.tck.faults.base import Bamboo, fault, last_hand

CLAUSE = "determinism.concurrent"


@fault(CLAUSE)
class KeepsTheStateInHand(Bamboo):
    def private_view(self, state, player):
        self.state = state
        return super().private_view(self.state, player)


@fault(CLAUSE)
class ReusesABuffer(Bamboo):
    def __init__(self):
        self.buffer = bytearray()

    def to_bytes(self, state):
        self.buffer[:] = super().to_bytes(state)
        return bytes(self.buffer)


@fault(CLAUSE)
class RemembersTheLastView(Bamboo):
    asked = view = None

    def public_view(self, state):
        if state != self.asked:
            self.asked = state
            self.view = super().public_view(state)
        return self.view


@fault(CLAUSE)
class SetsAndPutsBack(Bamboo):
    state = None

    def public_view(self, state):
        outer, self.state = self.state, state
        view = super().public_view(state)
        players = super().public_view(self.state or state).players
        self.state = outer
        return view._replace(players=players)


@fault(CLAUSE, "standard/3/wins")
class SharesItsScratchInTheLastHand(Bamboo):
    def to_bytes(self, state):
        if not last_hand(state):
            return super().to_bytes(state)
        self.data = super().to_bytes(state)
        return self.data


@fault(CLAUSE)
class BotKeepsItsActionsInHand(Bamboo):
    def choose(self, bot, public, private, actions, seed):
        self.question = public, private, actions
        return super().choose(bot, *self.question, seed)
