"""A stored match never changes: a version of its pack reproduces it, or is refused."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from mahjong_host import Audit, Journal, Table
from mahjong_spi import (
    Badge,
    Choice,
    Event,
    Keyring,
    MatchSetup,
    Notes,
    PackError,
    Transition,
    Violation,
    seed_from,
)
from mcr_rulepack.scoring import GREEN_BOOK, Profile
from tests.golden.make_hosting import KEY
from tests.host.tables import KEYS, PACK, new_table, play, play_bots, reopen


class Later(type(PACK)):
    descriptor = replace(PACK.descriptor, version="1.1.0")


def kinds(events):
    return {event.kind for event in events}


class Richer(Later):
    """It pays double for the second hand, and says nothing of that in any event."""

    def results(self, state):
        results = super().results(state)
        hands = [
            hand._replace(payments=tuple(2 * each + 1 for each in hand.payments))
            if n == 1
            else hand
            for n, hand in enumerate(results.hands)
        ]
        return results._replace(hands=tuple(hands))


class Chattier(Later):
    def apply(self, state, actor, action):
        after = super().apply(state, actor, action)
        more = (Event("draw", "Hm."),) if actor == 2 and "discard" in kinds(after.events) else ()
        return after._replace(events=after.events + more)


class WithoutPungs(Later):
    def apply(self, state, actor, action):
        if action.key.startswith("pung"):
            return Transition(state, (), Violation("not_offered", "no pungs"))
        return super().apply(state, actor, action)


class OtherDeal(Later):
    def create(self, setup):
        state, events, _ = super().create(setup)
        return Transition(state, events[::-1])


def first(journal, happens):
    return next(step.sequence for step in Audit(journal, "m", PACK) if happens(step))


CHANGES = {
    Richer: ("another result of hand 2", lambda step: len(PACK.results(step.state).hands) == 2),
    Chattier: ("other events", lambda step: step.actor == 2 and "discard" in kinds(step.events)),
    WithoutPungs: ("refuses", lambda step: step.action and step.action.key.startswith("pung")),
    OtherDeal: ("other events", lambda step: True),
}


@pytest.mark.parametrize(
    "moves", [140, pytest.param(10**6, marks=pytest.mark.slow)], ids=["live", "finished"]
)
@pytest.mark.parametrize("version", CHANGES)
def test_a_version_that_differs_is_refused_at_the_first_move_that_does(journal, version, moves):
    table = play(new_table(hands=6, always_ask=True, journal=journal), moves)
    assert table.sequence > 128  # past a checkpoint, behind which the difference lies
    how, happens = CHANGES[version]
    expected = (
        rf"bamboo 1\.1\.0 .* version 1\.0\.0 played: .*{how}.* entry {first(journal, happens)}\b"
    )
    for read in (Table.open, lambda *arguments: list(Audit(*arguments))):
        with pytest.raises(PackError, match=expected):
            read(journal, "m", version())
    assert reopen(journal).results() == table.results()


def test_a_change_without_a_new_version_number_is_refused_too(journal):
    class Unannounced(Richer):
        descriptor = PACK.descriptor

    play(new_table(journal=journal))
    with pytest.raises(PackError, match=f"entry {first(journal, CHANGES[Richer][1])}, the first"):
        reopen(journal, pack=Unannounced())


def test_a_refusal_is_of_that_match_alone(journal):
    play(new_table(journal=journal))
    young = play(new_table(match="young", journal=journal), 5)
    with pytest.raises(PackError):
        reopen(journal, pack=Richer())
    assert reopen(journal, "young", Richer()).state_hash == young.state_hash


def test_a_running_table_refuses_a_move_of_another_version_that_it_cannot_reproduce(journal):
    old = new_table(journal=journal)
    play(reopen(journal, pack=Chattier()))
    with pytest.raises(PackError, match=r"bamboo 1\.0\.0 .* version 1\.1\.0 played"):
        old.view()


class Polished(Later):
    """All that may change: wording, notes, the bots, and the form of the state's bytes."""

    descriptor = replace(Later.descriptor, state_schema=2)

    def apply(self, state, actor, action):
        after = super().apply(state, actor, action)
        return after._replace(events=tuple(e._replace(text=e.text.upper()) for e in after.events))

    def results(self, state):
        results = super().results(state)
        hands = (hand._replace(title="", summary="!", lines=()) for hand in results.hands)
        return results._replace(hands=tuple(hands))

    def notes(self, state, viewer):
        return Notes((Badge(0, "Dealer"),))

    def choose(self, bot, public, private, actions, seed):
        return Choice(actions[0])

    def to_bytes(self, state):
        return b"v2" + super().to_bytes(state._replace(schema=1))

    def from_bytes(self, data):
        return PACK.from_bytes(data.removeprefix(b"v2"))


def test_a_version_that_changes_no_fact_goes_on_with_a_match_and_a_snapshot(journal):
    table = new_table(hands=6, always_ask=True, bots=["tidy", None, None], journal=journal)
    snapshot = play(table, 140).snapshot()
    restored = Table.restore(Polished(), snapshot, match="m", keys=KEYS)
    assert play(reopen(journal, pack=Polished())).results() == play(restored).results()
    audit = Audit(journal, "m", Polished())
    assert {step.edition.version for step in audit} == {"1.0.0", "1.1.0"}
    assert (audit.unconfirmed, journal.edition_of("m")) == (0, ("1.1.0", None))


def test_the_edition_that_played_last_is_known_between_checkpoints(journal):
    play(new_table(journal=journal), 2)
    assert journal.edition_of("m").version == "1.0.0"
    play(reopen(journal, pack=Later()), 2)
    assert journal.edition_of("m").version == "1.1.0"


def test_a_snapshot_is_refused_by_a_version_that_reads_other_results_from_it():
    table = play(new_table(keys=KEYS))
    expected = rf"1\.1\.0 .* 1\.0\.0 played: .* result of hand 2 by entry {table.sequence}"
    with pytest.raises(PackError, match=expected):
        Table.restore(Richer(), table.snapshot(), match="m", keys=KEYS)


def test_a_snapshot_is_refused_by_a_version_that_cannot_read_it():
    class Stricter(Later):
        def from_bytes(self, data):
            return super().from_bytes(b"")

    with pytest.raises(PackError, match=r"1\.1\.0 .* 1\.0\.0 played: it refuses the state"):
        Table.restore(Stricter(), new_table(keys=KEYS).snapshot(), match="m", keys=KEYS)


@pytest.fixture
def format_1(tmp_path):
    file = shutil.copy(Path(__file__).parents[1] / "golden/hosting-1/journal.sqlite", tmp_path)
    with Journal(file, Keyring(KEY)) as journal:
        yield journal


def test_format_1_opens_with_other_results_but_they_are_not_confirmed(format_1):
    moves = reopen(format_1, "finished", Richer()).sequence
    assert Audit(format_1, "finished", Richer()).unconfirmed == moves
    assert Audit(format_1, "finished", PACK).unconfirmed == 0


def test_format_1_still_refuses_a_version_that_would_renumber_its_events(format_1):
    with pytest.raises(PackError, match="another number of events"):
        reopen(format_1, "finished", Chattier())


def test_a_finished_mcr_match_is_refused_by_a_version_in_which_a_fan_is_worth_more(
    journal, monkeypatch
):
    setup = MatchSetup(("Ann", "Bo", "Cy", "Di"), seed_from(2), options={"hands": 2})
    table = play_bots(
        Table.create("mcr", setup, match="m", bots=["efficient"] * 4, journal=journal)
    )
    won = next(step for step in Audit(journal, "m") if "win" in kinds(step.events))
    fan = won.state.game.hand.outcome.evaluation.awards[0].fan
    amended = Profile(GREEN_BOOK.id, {fan: GREEN_BOOK.points(fan) + 8}, {}, True, False)
    monkeypatch.setattr("mcr_rulepack.pack.match.PROFILES", {GREEN_BOOK.id: amended})
    with pytest.raises(PackError, match=f"another result of hand .* at entry {won.sequence},"):
        Table.open(journal, table.match)
