from mahjong_host import Table
from tests.host.tables import PACK, Clock, new_table, play, refused, step, waiting


def test_a_decision_times_out_at_its_deadline_and_not_before(either_journal):
    clock = Clock()
    table = new_table(clock=clock, journal=either_journal)
    assert table.deadline == table.view(1).deadline == 1020
    clock.now = 1019.999
    assert table.tick() == 0
    clock.now = 1020
    assert table.tick() == 1
    assert "discard" in [event.kind for _, event in table.events()]


def test_a_late_tick_times_out_one_decision_only():
    clock = Clock()
    table = new_table(clock=clock)
    clock.now += 3600
    assert table.play_bots() == 0
    assert table.tick() == 1
    assert table.deadline > clock.now


def test_neither_an_answer_nor_a_hand_over_moves_the_deadline():
    clock = Clock()
    table = play(new_table(always_ask=True, clock=clock), 1)
    clock.now += 2
    step(table)
    table.hand_to_bot(0)
    assert table.deadline == 1005


def test_a_deadline_survives_a_restart(journal):
    clock = Clock()
    table = new_table(always_ask=True, clock=clock, journal=journal)
    clock.now += 7
    step(table)
    clock.now += 1
    assert Table.open(journal, "m", PACK, clock=clock).deadline == 1012


def test_a_timed_match_finishes_the_hand_and_then_ends(journal):
    clock = Clock()
    new_table(hands=9, time_limit=60, clock=clock, journal=journal)
    clock.now += 61
    table = Table.open(journal, "m", PACK, clock=clock)
    while waiting(table):
        step(table)
    assert not table.finished
    assert table.deadline == clock.now
    assert table.tick() == 1
    assert (table.finished, table.deadline, len(table.results().hands)) == (True, None, 1)


def test_time_that_runs_out_in_the_pause_ends_the_match_before_the_next_deal():
    clock = Clock()
    table = new_table(hands=9, time_limit=2, clock=clock)
    while waiting(table):
        step(table)
    assert table.deadline == 1002
    clock.now += 30
    table.expire()
    assert (table.finished, len(table.results().hands)) == (True, 1)
    with refused("match_over"):
        table.hint(0)


def test_a_match_within_its_time_is_played_in_full():
    assert len(play(new_table(hands=4, time_limit=60, clock=Clock())).results().hands) == 4
