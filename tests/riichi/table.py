"""Stacked hands, played by short scripts."""

from mahjong_spi import SYSTEM, Action, MatchSetup, load, seed_from
from riichi_rulepack.pack.actions import key_of
from riichi_rulepack.pack.scripts import script_of
from riichi_rulepack.play import Rules, Standing, deal, time_out
from riichi_rulepack.play.stacking import stacked_wall

PACK = load("riichi")
NAMES = ("Ann", "Bo", "Cy", "Di")
JUNK = "19m1489p169sESWC"
ON_3M = ("12456789m123p11s", "12456789m456p22s", "12456789m789p33s")
"""Three hands that wait on 3m, each for a straight."""
NO_DORA = {"indicators": "FFFF", "ura": "C"}
"""The dora are C and P, which the winning hands here do not hold."""


def dealt(*hands, draws="", standing=None, rules=None, **places):
    rules = rules or Rules()
    wall = stacked_wall(hands, draws, red_fives=rules.red_fives, **(NO_DORA | places))
    return deal(wall, rules, standing or Standing())


def played(hand, moves):
    """If the last move is a ron, those who have not answered pass."""
    hand = script_of(hand, moves)[1]
    return time_out(hand) if hand.claiming and moves.endswith("win") else hand


def until(hand, tiles_left):
    """Everyone discards what they draw, and claims nothing."""
    while hand.round.tiles_left > tiles_left or hand.claiming:
        hand = time_out(hand)
    return hand


def to_the_end(hand):
    while not hand.outcome:
        hand = time_out(hand)
    return hand


def offers(hand, seat):
    """The keys of a seat's moves, discards aside."""
    return [key_of(move) for move in hand.options[seat]]


def yaku(hand, nth=0):
    return dict(hand.outcome.wins[nth].value.yaku)


def new_match(seed=0, **options):
    return PACK.create(MatchSetup(NAMES, seed_from(seed), options=options)).state


def match_of(hand):
    return new_match().with_hand(hand)


def act(match, actor, key):
    after, _, violation = PACK.apply(match, actor, Action(match.decision, key))
    assert violation is None, (actor, key, violation)
    return after


def states_of(match, script):
    states = [match]
    for actor, key in script:
        states.append(act(states[-1], actor, key))
    return states


def finished(match):
    """The match's every state, when nobody answers."""
    states = [match]
    while due := PACK.scheduled(states[-1]):
        states.append(act(states[-1], SYSTEM, due.action.key))
    return states


def scenario(name):
    """A scenario's states, from its start to its script's end."""
    (found,) = (scenario for scenario in PACK.scenarios() if scenario.name == name)
    return states_of(found.state, found.script)
