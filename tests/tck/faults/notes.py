"""Faults in badges, marks and counters, and in what a profile declares."""

from dataclasses import replace

from mahjong_spi import Badge, Counter, Mark, Notes, ranks_of
from tests.tck.faults.base import Bamboo, describing, fault, last_hand, rules, variants

RANDOM, RIVALS = "standard/3/random", "scenario/rival claims"


def has_a_pung(state, player):
    ranks = [state.ranks[tile] for tile in state.hands[player]]
    return max(map(ranks.count, ranks)) >= 3


class Noting(Bamboo):
    def notes(self, state, viewer):
        return self.flaw(state, viewer) or Notes()


variants("calls.types", Noting, RANDOM, MarkIsAWord=lambda s, v: Notes(marks={0: ("dora",)}))
variants("limits.views", Noting, RANDOM, BadgeIsAnEssay=lambda s, v: Notes((Badge(0, "x" * 2000),)))
variants(
    "notes.targets-exist",
    Noting,
    RANDOM,
    BadgeOfNobody=lambda s, v: Notes((Badge(3, "Dealer"),)),
    MarkOnNoTile=lambda s, v: Notes(marks={36: (Mark.BONUS,)}),
)
variants(
    "notes.public-part",
    Noting,
    RANDOM,
    OnlySpectatorsSeeTheCounter=lambda s, v: v is None and Notes(counters=(Counter("Hand", 1),)),
    OwnBadgeIsNotCalledPrivate=lambda s, v: v == 1 and Notes((Badge(1, "Ready"),)),
)
variants(
    "notes.private",
    Noting,
    RANDOM,
    PrivateBadgeGoesToAll=lambda s, v: Notes((Badge(0, "Furiten", private=True),)),
)
variants(
    "notes.outsider",
    Noting,
    RANDOM,
    SystemGetsTheLastSeatsNotes=lambda s, v: (
        v is not None and Notes((Badge(v % 3, "Mine", private=True),))
    ),
)
variants(
    "leaks.notes",
    Noting,
    RANDOM,
    MarksHiddenFives=lambda s, v: Notes(
        marks={tile: (Mark.BONUS,) for tile, rank in enumerate(s.ranks) if rank == 5}
    ),
    CountsTheWallsNines=lambda s, v: Notes(counters=(Counter("9s", s.ranks[s.taken :].count(9)),)),
    WarnsOneSeatInTheLastHand=lambda s, v: (
        v == 2 and last_hand(s) and has_a_pung(s, 0) and Notes((Badge(2, "Beware", private=True),))
    ),
)
variants(
    "leaks.answers",
    Noting,
    RIVALS,
    BadgesWhoHasAnswered=lambda s, v: Notes(
        tuple(Badge(p, "Answered") for p, answer in enumerate(s.answers) if answer)
    ),
)
variants(
    "results.pot",
    Noting,
    RANDOM,
    UndeclaredPot=lambda s, v: Notes(counters=(Counter("Sticks", 1, points=1000),)),
)


@fault("leaks.stored-notes")
class KeepsABadgeThatResampleLeavesAlone(Bamboo):
    """It hides the note in a field that play never reads again."""

    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if step.violation:
            return step
        note = " " * has_a_pung(step.state, 0)
        names = (*state.players[:-1], state.players[-1].rstrip() + note)
        return step._replace(state=step.state._replace(players=names))

    def public_view(self, state):
        return super().public_view(state._replace(players=tuple(map(str.rstrip, state.players))))

    def notes(self, state, viewer):
        return Notes((Badge(0, "Has a pung"),) if state.players[-1].endswith(" ") else ())


def declaring(**changes):
    return describing(profiles=tuple(replace(p, **changes) for p in Bamboo.descriptor.profiles))


@fault("results.ranks")
class BreaksTiesBySeatUndeclared(Bamboo):
    def results(self, state):
        results = super().results(state)
        return results._replace(ranks=ranks_of(results.scores, "seat"))


@fault("results.ranks")
class DeclaresTiesBySeatAndSharesThem(Bamboo):
    descriptor = declaring(ties="seat")


@fault("results.zero-sum")
class PotComesFromNowhere(Bamboo):
    descriptor = declaring(pot=True)

    def notes(self, state, viewer):
        return Notes(counters=(Counter("Sticks", 1, points=state.taken % rules.TILES),))


@fault("results.pot")
class PotIsNeverGivenOut(Bamboo):
    descriptor = declaring(pot=True)

    def notes(self, state, viewer):
        return Notes(counters=(Counter("Sticks", 1, points=1000),))
