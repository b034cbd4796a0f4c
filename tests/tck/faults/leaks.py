"""Packs that tell secrets, some with a `resample` made to cover for them."""

from base64 import b64encode

from mahjong_spi import SYSTEM, Event, Move, Scheduled, Transition, ZoneKind
from tests.tck.faults.base import Bamboo, fault, last_hand, rules, with_events, with_zones
from tests.tck.faults.records import Scoring, Telling, Viewing

RIVALS = "scenario/rival claims"
SETUP = "standard/3/setup"


def claimants(state):
    asked = state.phase == "claim"
    return [p for p in range(len(state.players)) if asked and rules.choices(state, p)]


class Sparing(Bamboo):
    """Its resample leaves some hidden tiles where they are."""

    def resample(self, state, viewer, seed):
        known = rules.revealed(state).union(state.hands[viewer], self.spared(state))
        free = [tile for tile in range(rules.TILES) if tile not in known]
        dealt = dict(zip(free, rules.shuffled(free, seed, "resample"), strict=True))
        ranks = tuple(state.ranks[dealt.get(tile, tile)] for tile in range(rules.TILES))
        return super().resample(state, viewer, seed)._replace(ranks=ranks)


class Rearranging(Bamboo):
    """Changes each deal before anyone has seen it."""

    def create(self, setup):
        return Transition(self.arranged(super().create(setup).state))


@fault("resample.valid")
class ResampleDealsWithReplacement(Bamboo):
    def resample(self, state, viewer, seed):
        state = super().resample(state, viewer, seed)
        return state._replace(ranks=(*state.ranks[:-1], 1 + seed[0] % 9))


@fault("resample.hands-move")
class ResampleDoesNothing(Bamboo):
    def resample(self, state, viewer, seed):
        return state


@fault("resample.hands-move")
class ResampleSparesTheDrawnTile(Sparing):
    def spared(self, state):
        return [state.taken - 1]


@fault("resample.wall-moves")
class ResampleSparesTheNextTile(Sparing):
    def spared(self, state):
        return [state.taken]


@fault("resample.future-hands")
class ResampleKeepsTheSeed(Bamboo):
    def resample(self, state, viewer, seed):
        return super().resample(state, viewer, seed)._replace(seed=state.seed)


@fault("leaks.public-view")
class ShowsWhoMayClaim(Viewing):
    def view(self, state, view):
        return view._replace(facts={"waiting_for": claimants(state)})


@fault("leaks.public-view")
class SortsHiddenHandsInTheLastHand(Viewing):
    def view(self, state, view):
        def by_face(zone):
            return zone._replace(tiles=tuple(sorted(zone.tiles, key=lambda t: state.ranks[t.id])))

        return with_zones(view, ZoneKind.HAND, by_face) if last_hand(state) else view


@fault("leaks.private-view")
class ShowsThePlayerTheNextTile(Bamboo):
    def private_view(self, state, player):
        view = super().private_view(state, player)
        view.faces.update(rules.shown(state, range(state.taken, rules.TILES)[:1]))
        return view


@fault("leaks.offers")
class LabelsDangerousDiscards(Bamboo):
    def legal_actions(self, state, actor):
        def warned(action):
            risky = "discard" in action.key and rules.discard(state, action.tiles[0])[0].phase
            return action._replace(label=f"{action.label}!") if risky == "claim" else action

        return tuple(map(warned, super().legal_actions(state, actor)))


@fault("leaks.deadline-and-results")
class MoreTimeForMoreClaimants(Bamboo):
    def scheduled(self, state):
        due = super().scheduled(state)
        return due and Scheduled(due.action, 5_000 * (1 + len(claimants(state))))


@fault("leaks.deadline-and-results")
class ResultListsTheLosersTiles(Scoring):
    def score(self, state, results):
        facts = {"held": [[state.ranks[tile] for tile in hand] for hand in state.hands]}
        return results._replace(hands=tuple(hand._replace(facts=facts) for hand in results.hands))


@fault("leaks.rejections")
class RejectionSaysWhoIsAwaited(Bamboo):
    def violation(self, state, actor, action):
        violation = super().violation(state, actor, action)
        return violation and violation._replace(message=f"waiting for {claimants(state)}")


@fault("leaks.events")
class DrawIsToldInWords(Telling):
    def tell(self, state, event):
        if event.kind == "draw" and last_hand(state):
            return event._replace(text=f"Drew {rules.face(state, event.tiles[0][0])}")
        return event


@fault("leaks.events")
class DiscardTellsWhoMayClaim(Telling):
    def tell(self, state, event):
        return event._replace(data={"ask": claimants(state)}) if event.kind == "discard" else event


@fault("leaks.decision-ids")
class DecisionsCountOnlyOpenedWindows(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if step.state.decision > state.decision:
            return step._replace(state=step.state._replace(decision=state.decision + 1))
        return step


@fault("leaks.answers", RIVALS)
class AnnouncesEachAnswer(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if state.phase == "claim" and actor != SYSTEM and not step.violation:
            return step._replace(events=(Event("pung", "Answered", actor), *step.events))
        return step


@fault("leaks.private-faces")
class SeesTheNeighboursHandAndResampleCoversIt(Bamboo):
    def private_view(self, state, player):
        view = super().private_view(state, player)
        if last_hand(state):
            view.faces.update(super().private_view(state, 0).faces)
        return view

    def resample(self, state, viewer, seed):
        return state if last_hand(state) else super().resample(state, viewer, seed)


@fault("leaks.dealt-face-down")
class DrawsFaceUpAndResampleCoversIt(Viewing, ResampleSparesTheDrawnTile):
    def view(self, state, view):
        def turned(tile):
            return tile._replace(face=rules.face(state, tile.id)) if tile.id == view.drawn else tile

        return with_zones(view, ZoneKind.HAND, lambda z: z._replace(tiles=(*map(turned, z.tiles),)))


@fault("leaks.event-faces")
class DealsTheLastHandToEveryone(Telling):
    def tell(self, state, event):
        return event._replace(audience=None) if event.kind == "deal" and last_hand(state) else event


@fault("leaks.deal-in-words", SETUP)
class DealCarriesEveryHandInItsData(Bamboo):
    def create(self, setup):
        step = super().create(setup)
        hands = [[rules.face(step.state, tile) for tile in hand] for hand in step.state.hands]
        return step._replace(events=(Event("deal", "", data={"hands": hands}), *step.events))


@fault("leaks.history")
class HistoryNamesTheDrawnTile(Viewing):
    def view(self, state, view):
        tile = state.taken - 1
        return view._replace(history=(Move("draw", state.turn, tile, rules.face(state, tile)),))


@fault("leaks.seed")
class SeedInTheFirstEvent(Bamboo):
    def create(self, setup):
        mark = {"match": setup.seed.hex()[:16]}
        return with_events(super().create(setup), lambda event: event._replace(data=mark))


@fault("leaks.seed")
class SeedInAResult(Scoring):
    def score(self, state, results):
        facts = {"proof": b64encode(state.seed).decode()}
        return results._replace(hands=tuple(hand._replace(facts=facts) for hand in results.hands))


@fault("leaks.ids", SETUP)
class PhysicalIds(Rearranging):
    def arranged(self, state):
        ids = rules.shuffled(range(rules.TILES), state.seed, "ids")
        hands = tuple(tuple(ids[tile] for tile in hand) for hand in state.hands)
        return state._replace(hands=hands, ranks=tuple(1 + t // 4 for t in range(rules.TILES)))


@fault("leaks.ids-across-hands")
class SameIdsInEveryHand(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if state.phase == "ended" and not step.violation:
            return step._replace(state=step.state._replace(ranks=state.ranks))
        return step


@fault("leaks.order", SETUP)
class DealsSortedHands(Rearranging):
    def arranged(self, state):
        hands = tuple(tuple(sorted(hand, key=state.ranks.__getitem__)) for hand in state.hands)
        return state._replace(hands=hands)


@fault("leaks.order", SETUP)
class SortsAHandOnceItHasDiscarded(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        hand = sorted(step.state.hands[state.turn], key=lambda tile: -state.ranks[tile])
        hands = rules.put(step.state.hands, state.turn, tuple(hand))
        return step if step.violation else step._replace(state=step.state._replace(hands=hands))
