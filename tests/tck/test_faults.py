"""Proof that each clause can fail: for each, a faulty pack that it catches."""

import pytest

from mahjong_tck import CLAUSES, Target, Verdict, check
from tests.tck import in_process
from tests.tck.faults.catalogue import FAULTS, plugin

# Further forms of faults that the default run has in a cheaper one.
SLOW = {
    "BotIsSmuggledTheStateInTheLastHand",
    "DealOrdersItsKeysByABit",
    "DealTellsOfARareWallWhenAllAreAsked",
    "DealTellsOneSeatOfANeighboursTile",
    "OnlyTheDealIsShuffled",
    "OrdersTwoWordsByHashWhenAllAreAsked",
    "RaisesOnALateWinAtTheHighestLimit",
    "SecondHandIsTheNextSeedsFirst",
    "SeedIsFoldedWhenAllAreAsked",
    "SeedIsHashedToSixteenBits",
    "SeedIsItsChecksum",
    "SeedLosesOneBit",
}


def test_every_clause_has_a_faulty_pack():
    assert {fault.clause for fault in FAULTS.values()} == {clause.id for clause in CLAUSES}


@pytest.mark.parametrize(
    "fault",
    [pytest.param(f, id=n, marks=[pytest.mark.slow] * (n in SLOW)) for n, f in FAULTS.items()],
)
def test_the_clause_catches_its_faulty_pack(fault):
    if fault.settings:
        target = Target("tests.tck.faults.catalogue:plugin", (fault.name,))
        report = check(target, **{"clauses": [fault.clause], "case": fault.case, **fault.settings})
    else:
        report = in_process.run(plugin(fault.name), [fault.clause], fault.case, until_failure=True)
    outcome = report.outcome(fault.clause)
    assert outcome.verdict is Verdict.FAIL, report.to_text()
    assert not report.passed
    # The clause's own finding, and not the kit stumbling over a badly made fault.
    stumbled = "reading them raised" in outcome.failures[0].actual
    assert stumbled == (fault.name == "ForgetsToReturn"), outcome.explain()
