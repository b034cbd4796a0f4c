"""Faults in what is offered, accepted and chosen."""

from dataclasses import replace
from itertools import count

from mahjong_spi import (
    END_MATCH,
    SYSTEM,
    Action,
    Choice,
    Event,
    Scheduled,
    Transition,
    ViolationCode,
)
from tests.tck.faults.base import SOUND, Bamboo, fault, last_hand, rules

RIVALS = "scenario/rival claims"


class Offering(Bamboo):
    """Changes what is offered, and accepts what the sound pack does."""

    def legal_actions(self, state, actor):
        return tuple(self.offer(state, actor, super().legal_actions(state, actor)))

    def apply(self, state, actor, action):
        return SOUND.apply(state, actor, action)


class Forgiving(Bamboo):
    """Takes an illegal attempt for the legal one that it might have meant."""

    def apply(self, state, actor, action):
        meant = super().apply(state, *self.meant(state, actor, action))
        return super().apply(state, actor, action) if meant.violation else meant


@fault("actions.offered-accepted")
class OffersAFalseWinInTheLastHand(Offering):
    def offer(self, state, actor, actions):
        false = last_hand(state) and state.drew and actor == state.turn
        return (*actions, Action(state.decision, "declare", "Win")) if false else actions


@fault("actions.keys")
class OffersEachActionTwice(Offering):
    def offer(self, state, actor, actions):
        return actions * 2


@fault("actions.decision")
class ViewLagsADecision(Bamboo):
    def public_view(self, state):
        return super().public_view(state)._replace(decision=state.decision - 1)


@fault("actions.decisions-rise")
class RestartsDecisionsEachHand(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if state.phase == "ended" and not step.violation:
            return step._replace(state=step.state._replace(decision=1))
        return step


@fault("actions.key-alone")
class TrustsTheTilesSent(Bamboo):
    def apply(self, state, actor, action):
        if action.key.startswith("discard") and not self.violation(state, actor, action):
            return Transition(*rules.discard(state, (*action.tiles, state.hands[actor][0])[0]))
        return super().apply(state, actor, action)


@fault("actions.other-seat")
class AnyoneMayDiscardForTheTurn(Forgiving):
    def meant(self, state, actor, action):
        return state.turn if actor in range(len(state.players)) else actor, action


@fault("actions.other-seat")
class RejectionCopiesTheState(Bamboo):
    def apply(self, state, actor, action):
        return super().apply(state._replace(), actor, action)


@fault("actions.other-seat")
class RejectionHasAnEvent(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        return step._replace(events=(Event("deal", "Tut"),)) if step.violation else step


@fault("actions.outsider")
class SeatsWrapAround(Forgiving):
    def meant(self, state, actor, action):
        return actor if actor == SYSTEM else actor % len(state.players), action


@fault("actions.stale")
class IgnoresTheDecisionOfAClaim(Forgiving):
    def meant(self, state, actor, action):
        return actor, action._replace(decision=state.decision) if state.phase == "claim" else action


@fault("actions.repeated", RIVALS)
class AllowsAChangeOfMind(Bamboo):
    def apply(self, state, actor, action):
        if actor in range(len(state.players)) and state.answers[actor]:
            state = state._replace(answers=rules.put(state.answers, actor, ""))
        return super().apply(state, actor, action)


@fault("actions.garbage")
class ReadsKeysLoosely(Forgiving):
    def meant(self, state, actor, action):
        return actor, action._replace(key=action.key.replace(" 0", " "))


@fault("actions.garbage")
class TripsOverAnEmptyKey(Bamboo):
    def apply(self, state, actor, action):
        action.key.split()[0]
        return super().apply(state, actor, action)


@fault("actions.system-only")
class APlayerMayEndTheMatch(Forgiving):
    def meant(self, state, actor, action):
        return SYSTEM if action.key == END_MATCH else actor, action


@fault("actions.violation-codes")
class CallsStaleActionsUnoffered(Bamboo):
    def violation(self, state, actor, action):
        violation = super().violation(state, actor, action)
        if violation and violation.code is ViolationCode.STALE:
            return violation._replace(code=ViolationCode.NOT_OFFERED)
        return violation


@fault("actions.answer-order", RIVALS)
class ALatePungErasesAWin(Bamboo):
    def apply(self, state, actor, action):
        if action.key == "pung" and "win" in state.answers:
            state = state._replace(answers=tuple(a and "pass" for a in state.answers))
        return super().apply(state, actor, action)


@fault("actions.answers-independent", RIVALS)
class EachAnswerOpensANewDecision(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if not step.violation and step.state.decision == state.decision:
            return step._replace(state=step.state._replace(decision=state.decision + 1))
        return step


@fault("actions.scheduled")
class NothingScheduledAfterTheLastHand(Bamboo):
    def scheduled(self, state):
        return None if state.phase == "ended" and last_hand(state) else super().scheduled(state)


@fault("actions.one-deadline", RIVALS)
class AnAnswerExtendsTheDeadline(Bamboo):
    def scheduled(self, state):
        due = super().scheduled(state)
        return due and Scheduled(due.action, due.delay_ms + 1000 * any(state.answers))


@fault("actions.end-match")
class EndMatchDealsOn(Forgiving):
    def meant(self, state, actor, action):
        return actor, action._replace(key="timeout") if action.key == END_MATCH else action


@fault("actions.after-the-end")
class DealsOnAfterTheEnd(Bamboo):
    def apply(self, state, actor, action):
        if state.phase == "over" and actor == SYSTEM:
            return Transition(*rules.deal(state))
        return super().apply(state, actor, action)


@fault("actions.scenario-scripts", RIVALS)
class ScriptOutOfDate(Bamboo):
    def scenarios(self):
        return [replace(s, script=(s.script[0], (1, "pung"))) for s in super().scenarios()]


@fault("bots.choose-offered")
class BotAlwaysClaimsAWinInTheLastHand(Bamboo):
    def choose(self, bot, public, private, actions, seed):
        if bot == "random" and public.result is None and public.hand == 3:
            return Choice(Action(public.decision, "win"))
        return super().choose(bot, public, private, actions, seed)


@fault("bots.repeatable")
class BotKeepsItsOwnCounter(Bamboo):
    seeds = count()

    def choose(self, bot, public, private, actions, seed):
        return super().choose(bot, public, private, actions, next(self.seeds))


@fault("bots.unknown", "standard/3/setup")
class AnyBotWillDo(Bamboo):
    def choose(self, bot, *arguments):
        return super().choose("random" if bot == "random" else "tidy", *arguments)


@fault("limits.actions")
class KeysHoldAnEssay(Offering):
    def offer(self, state, actor, actions):
        return (action._replace(key=action.key.ljust(200)) for action in actions)
