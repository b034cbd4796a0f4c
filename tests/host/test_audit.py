from dataclasses import replace

import pytest

from mahjong_host import Audit, LoadedPack, Table
from mahjong_spi import SYSTEM, Choice, Estimate, PackError, seed_from
from tests.host.tables import PACK, new_table, play, play_bots


def test_an_audit_yields_each_move_with_its_state_and_events(journal):
    table = new_table(journal=journal)
    table.hand_to_bot(1)
    play(table)
    deal, *moves = Audit(journal, "m", PACK)
    assert (deal.actor, deal.action, deal.state) == (None, None, PACK.create(table.setup).state)
    assert len(moves) == table.sequence - 1  # the hand-over is no move
    assert {move.actor for move in moves} == {SYSTEM, 0, 1, 2}
    assert all(move.action.label and move.choice is None for move in moves)
    assert PACK.results(moves[-1].state) == table.results()
    public = [e for step in (deal, *moves) for e in step.events if e.audience is None]
    assert public == [event for _, event in table.events()]


def test_a_bots_reasons_and_estimates_are_recorded_with_its_move(journal):
    choice = new_table(journal=journal).bot_move(0, "tidy")
    _, move = Audit(journal, "m", PACK)
    assert choice.estimates
    assert (move.bot, move.choice) == ("tidy", choice)


def test_an_estimate_that_is_no_number_is_left_out_and_the_rest_keep_their_order(journal):
    class Unsure(type(PACK)):
        def choose(self, bot, public, private, actions, seed):
            return Choice(actions[0], (), (Estimate("x", {"z": 1, "n": float("nan"), "a": 2}),))

    new_table(pack=Unsure(), journal=journal).bot_move(0)
    _, move = Audit(journal, "m", PACK)
    assert list(move.choice.estimates[0].figures.items()) == [("z", 1), ("a", 2)]


def test_a_match_records_each_release_that_played_it(journal):
    class Later(type(PACK)):
        descriptor = replace(PACK.descriptor, version="1.1.0")

    play(new_table(pack=LoadedPack(PACK, "first"), journal=journal), 2)
    play(Table.open(journal, "m", LoadedPack(Later(), "second")), 2)
    play(Table.open(journal, "m", PACK), 1)
    editions = [step.edition for step in Audit(journal, "m", PACK)]
    assert editions == [("1.0.0", "first")] * 3 + [("1.1.0", "second")] * 2 + [("1.0.0", None)]


def test_a_wall_that_does_not_follow_from_the_seed_is_detected_though_signed(journal):
    class Stacked(type(PACK)):
        def create(self, setup):
            return super().create(replace(setup, seed=seed_from(666)))

    play_bots(new_table(pack=Stacked(), bots=["tidy"] * 3, journal=journal))
    with pytest.raises(PackError, match="another state at entry 0"):
        list(Audit(journal, "m", PACK))


def test_a_wall_changed_in_the_middle_of_a_match_is_detected(journal):
    class Reshuffling(type(PACK)):
        def apply(self, state, actor, action):
            if actor == SYSTEM:
                state = state._replace(seed=seed_from(666))
            return super().apply(state, actor, action)

    play_bots(new_table(pack=Reshuffling(), bots=["tidy"] * 3, journal=journal))
    with pytest.raises(PackError, match=r"refuses entry|another state"):
        list(Audit(journal, "m", PACK))
