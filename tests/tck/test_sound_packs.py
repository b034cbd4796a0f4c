"""Rules that look like faults and are none: the kit must accept each."""

import threading
from dataclasses import replace

import pytest

from mahjong_spi import SYSTEM, Transition
from mahjong_spi.helpers import Answer
from mahjong_tck import Target, Verdict, check
from tests.tck import in_process
from tests.tck.faults.base import Bamboo, Sichuan, describing, rules, with_events
from tests.tck.faults.catalogue import plugin_of
from tests.tck.faults.exports import Recording


class PassesAnyThreeOfThirteen(Sichuan):
    class rules(Sichuan.rules):
        def choices(self, player):
            if self.phase != "exchange":
                return super().choices(player)
            return [Answer("exchange", "Pass three tiles", self.tiles.hand(player), pick=3)]

    def scenarios(self):
        return ()


class ShowsThePassedTiles(Sichuan):
    def private_view(self, state, player):
        view, face = super().private_view(state, player), state.hand.tiles.face
        return view._replace(
            faces=view.faces | {t: face(t) for t in self.remembered(state, player)}
        )


class TimeoutDiscardsTheLowestTile(Bamboo):
    def apply(self, state, actor, action):
        if actor != SYSTEM or state.phase != "discard" or self.violation(state, actor, action):
            return super().apply(state, actor, action)
        lowest = min(state.hands[state.turn], key=state.ranks.__getitem__)
        return Transition(*rules.discard(state, lowest))


class DealSumsUpOnesOwnHand(Bamboo):
    def create(self, setup):
        def summed(event):
            faces = [face for _, face in event.tiles if face]
            return event._replace(text=" ".join(map(str, sorted(faces))), data={"n": len({*faces})})

        return with_events(super().create(setup), summed)


class GuardsItsScratchWithALock(Bamboo):
    lock = threading.Lock()

    def to_bytes(self, state):
        with self.lock:
            self.state = state
            return super().to_bytes(self.state)


@pytest.mark.parametrize(
    ("pack", "clauses", "case"),
    [
        (PassesAnyThreeOfThirteen, ["picks", "limits"], "bloody/4/minimum"),
        (
            ShowsThePassedTiles,
            ["leaks.private-faces", "leaks.remembered", "resample.keeps-remembered"],
            "bloody/4/minimum",
        ),
        (TimeoutDiscardsTheLowestTile, ["leaks.timeouts"], "standard/3/random"),
        (DealSumsUpOnesOwnHand, ["leaks.deal-events"], "short/4/setup"),
        (GuardsItsScratchWithALock, ["determinism.concurrent"], "scenario/rival claims"),
        (Recording, ["records"], "standard/3/timeouts"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_the_clauses_are_put_to_the_test_and_pass(pack, clauses, case):
    report = in_process.run(plugin_of(pack), clauses, case)
    assert {outcome.verdict for outcome in report.clauses} == {Verdict.PASS}, report.to_text()


def test_a_keyword_that_nothing_enforces_is_noted_and_fails_nothing():
    class Lax(Bamboo):
        first, *others = Bamboo.descriptor.profiles
        descriptor = describing(profiles=(replace(first, unenforced=("hands.not",)), *others))

    report = in_process.run(plugin_of(Lax), ["descriptor"], "pack")
    assert report.passed
    assert (
        "Note: profile standard has keywords that nothing enforces: hands.not" in report.to_text()
    )


@pytest.mark.slow
def test_the_pack_released_under_the_first_contract_passes():
    report = check(Target("tests.example_pack:plugin"))
    assert report.passed, report.to_text()


@pytest.mark.slow
def test_riichi_passes_with_its_pot_red_fives_and_ties_by_seat():
    report = check("riichi", effort="quick")
    assert report.passed, report.to_text()
