"""Faults in picking tiles, and in remembering those that were passed on."""

from mahjong_spi import Transition, Violation, ViolationCode
from tests.tck.faults.base import Bamboo, Sichuan, fault

CASE = "bloody/4/minimum"


def picked(action):
    return [int(tile) for tile in action.key.partition("#")[2].split(",") if tile.isdecimal()]


class Repicking(Sichuan):
    """Takes another pick than the one that was sent."""

    def apply(self, state, actor, action):
        for bare in self.legal_actions(state, actor):
            if bare.key == action.key.partition("#")[0] and picked(action):
                return super().apply(state, actor, bare.picking(self.meant(bare, action)))
        return super().apply(state, actor, action)


@fault("picks.declared", CASE)
class PickOfAnActionNotOffered(Sichuan):
    def picks(self, state, player):
        return {**super().picks(state, player), "exchange z": 3}


@fault("picks.accepted", CASE)
class RefusesTheLastThreeTiles(Sichuan):
    def apply(self, state, actor, action):
        for bare in self.legal_actions(state, actor):
            if len(bare.tiles) > 5 and action.key == bare.picking(bare.tiles[-3:]).key:
                return Transition(state, violation=Violation(ViolationCode.NOT_OFFERED, "no"))
        return super().apply(state, actor, action)


@fault("picks.no-other", CASE)
class TakesThreeOfFourPicked(Repicking):
    def meant(self, bare, action):
        return picked(action)[:3]


@fault("picks.honoured", CASE)
class AlwaysPassesTheFirstThree(Repicking):
    def meant(self, bare, action):
        return bare.tiles[:3]


@fault("leaks.offers")
class PickTellsOfTheWall(Bamboo):
    def picks(self, state, player):
        return {a.key: 1 for a in self.legal_actions(state, player) if state.ranks[-1] > 4}


@fault("leaks.remembered")
class RemembersTheNextTileAndShowsIt(Bamboo):
    def remembered(self, state, player):
        return range(state.taken, len(state.ranks))[:1]


@fault("leaks.remembered", CASE)
class RemembersWhatAnotherPlayerPassed(Sichuan):
    def remembered(self, state, player):
        return super().remembered(state, player or 2)


@fault("resample.keeps-remembered", CASE)
class ResampleForgetsThePassedTiles(Sichuan):
    def resample(self, state, viewer, seed):
        return super().resample(state, (viewer + 2) % 4, seed)


@fault("resample.hands-move", "bloody/4/random")
class KeepsThePassedTilesUndeclared(Sichuan):
    def remembered(self, state, player):
        return ()
