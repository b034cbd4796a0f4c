"""Faults in views, events, results and state bytes."""

import msgpack

from mahjong_spi import (
    SYSTEM,
    BytesError,
    Transition,
    WallGeometry,
    ZoneKind,
    decode,
    decode_record,
    encode,
)
from tests.tck.faults.base import (
    Bamboo,
    State,
    describing,
    fault,
    last_hand,
    rules,
    with_events,
    with_zones,
)

RIVALS = "scenario/rival claims"


class Viewing(Bamboo):
    def public_view(self, state):
        return self.view(state, super().public_view(state))


class Telling(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        return with_events(step, lambda event: self.tell(step.state, event))


class Scoring(Bamboo):
    def results(self, state):
        return self.score(state, super().results(state))


@fault("views.tiles-conserved")
class MeldsLoseTheClaimedTile(Viewing):
    def view(self, state, view):
        return with_zones(view, ZoneKind.MELD, lambda zone: zone._replace(tiles=zone.tiles[:2]))


@fault("views.tiles-conserved")
class AFifthCopyInTheLastHand(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if state.phase == "ended" and last_hand(step.state) and not step.violation:
            ranks = tuple(min(rank, 8) for rank in step.state.ranks)
            return step._replace(state=step.state._replace(ranks=ranks))
        return step


@fault("views.unique-ids")
class WallTilesShareAnId(Viewing):
    def view(self, state, view):
        def blank(zone):
            return zone._replace(tiles=tuple(tile._replace(id=99) for tile in zone.tiles))

        return with_zones(view, ZoneKind.WALL, blank)


@fault("views.stable-tiles")
class FacesSwapAtTheEndOfAHand(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if step.state.phase == "ended" and not step.violation:
            return step._replace(state=step.state._replace(ranks=step.state.ranks[::-1]))
        return step


@fault("views.wall-slots")
class TheWallClosesUp(Viewing):
    def view(self, state, view):
        def closed(zone):
            return zone._replace(tiles=tuple(t._replace(slot=n) for n, t in enumerate(zone.tiles)))

        return with_zones(view, ZoneKind.WALL, closed)


@fault("views.slots")
class WallTooSmall(Viewing):
    def view(self, state, view):
        return view._replace(wall=WallGeometry(2, 8, 2))


@fault("views.targets-exist")
class PointsToNobodyAfterAHand(Viewing):
    def view(self, state, view):
        return view._replace(turn=rules.NOBODY) if view.result else view


@fault("views.players")
class ShowsLastHandsScores(Viewing):
    def view(self, state, view):
        scores = self.results(state._replace(outcomes=state.outcomes[:-1])).scores
        return view._replace(
            players=tuple(p._replace(score=scores[p.position]) for p in view.players)
        )


@fault("views.own-hand")
class HidesTheDrawnTileFromItsOwner(Bamboo):
    def private_view(self, state, player):
        view = super().private_view(state, player)
        view.faces.pop(state.taken - 1, None)
        return view


@fault("views.outsider")
class MinusOneIsTheLastSeat(Bamboo):
    def private_view(self, state, player):
        return super().private_view(state, len(state.players) - 1 if player == -1 else player)


@fault("events.declared")
class UndeclaredLastEvent(Bamboo):
    descriptor = describing(events=Bamboo.descriptor.events[:-1])


@fault("events.targets-exist")
class EventsNameTheWrongFace(Telling):
    def tell(self, state, event):
        if event.kind == "win":
            return event._replace(tiles=tuple((tile, "1s") for tile, _ in event.tiles))
        return event


@fault("events.complete")
class WinDoesNotShowTheHand(Telling):
    def tell(self, state, event):
        return event._replace(tiles=()) if event.kind == "win" else event


@fault("limits.events")
class LongWindedEnding(Telling):
    def tell(self, state, event):
        return event._replace(text=event.text * 100) if event.kind == "match_end" else event


@fault("limits.views")
class NumberTooLargeForJson(Viewing):
    def view(self, state, view):
        return view._replace(facts={"checksum": 2**60 + state.decision})


@fault("limits.plain-data")
class DataKeyedByPlayer(Telling):
    def tell(self, state, event):
        return event._replace(data={"gains": {event.player: 2}}) if event.kind == "win" else event


@fault("results.play-ends")
class LastHandNeverEnds(Bamboo):
    def apply(self, state, actor, action):
        if last_hand(state) and not self.violation(state, actor, action):
            return Transition(state._replace(decision=state.decision + 1))
        return super().apply(state, actor, action)


@fault("results.timeouts-end", "standard/3/timeouts")
class DrawnHandsDoNotCount(Bamboo):
    def apply(self, state, actor, action):
        drawn = state.phase == "ended" and state.outcomes[-1][0] == rules.NOBODY
        if drawn and actor == SYSTEM and not self.violation(state, actor, action):
            state = state._replace(length=state.length + 1)
        return super().apply(state, actor, action)


@fault("results.ranks")
class BreaksTiesBySeat(Scoring):
    def score(self, state, results):
        order = sorted(range(len(state.players)), key=lambda p: -results.scores[p])
        return results._replace(ranks=tuple(order.index(p) + 1 for p in sorted(order)))


@fault("results.table-points")
class TablePointsBySeat(Scoring):
    def score(self, state, results):
        by_seat = tuple(float(seat) for seat in range(len(state.players)))
        return results._replace(table_points=by_seat if results.finished else ())


@fault("results.zero-sum")
class BonusAtTheEnd(Scoring):
    def score(self, state, results):
        return results._replace(scores=tuple(s + results.finished for s in results.scores))


@fault("results.payments")
class PaysDouble(Scoring):
    def score(self, state, results):
        return results._replace(scores=tuple(2 * score for score in results.scores))


@fault("results.hands-kept")
class RetitlesEarlierHands(Scoring):
    def score(self, state, results):
        hands = tuple(hand._replace(title=f"Of {len(results.hands)}") for hand in results.hands)
        return results._replace(hands=hands)


@fault("results.hand-end")
class DealsOnWithoutShowingTheResult(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if step.state.phase == "ended" and not step.violation:
            return super().apply(step.state, SYSTEM, self.scheduled(step.state).action)
        return step


@fault("bytes.bounded")
class OutgrowsItsLimit(Bamboo):
    def to_bytes(self, state):
        return super().to_bytes(state).ljust(700 * len(state.outcomes))


@fault("bytes.round-trip", RIVALS)
class ForgetsPendingAnswers(Bamboo):
    def to_bytes(self, state):
        return super().to_bytes(state._replace(answers=("",) * len(state.players)))


@fault("bytes.same-future")
class ForgetsTheSeed(Bamboo):
    def to_bytes(self, state):
        return super().to_bytes(state._replace(seed=bytes(32)))


@fault("bytes.canonical")
class ReadsAnyMsgpack(Bamboo):
    def from_bytes(self, data):
        try:
            return super().from_bytes(encode(msgpack.unpackb(data)))
        except (ValueError, msgpack.UnpackException) as error:
            raise BytesError("damaged") from error


@fault("bytes.truncated")
class LetsMsgpacksErrorThrough(Bamboo):
    def from_bytes(self, data):
        msgpack.unpackb(data)
        return super().from_bytes(data)


@fault("bytes.mutated")
class ChecksTypesButNoInvariants(Bamboo):
    def from_bytes(self, data):
        return decode_record(data, State)


@fault("bytes.foreign", "standard/3/setup")
class TrustsTheShape(Bamboo):
    def from_bytes(self, data):
        State(*decode(data))
        return super().from_bytes(data)
