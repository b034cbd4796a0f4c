from asyncio import sleep

import pytest

from mahjong_host import Audit, Journal, JournalError, JournalFault
from mahjong_host.live.runner import next_beat
from mahjong_spi import Action, Choice
from tests.live.tables import BOT, PACK, TURN, live, new_table, viewing, visit
from tests.live.virtual import EPOCH, elapsed, simulated, spend


@simulated
async def test_a_table_of_bots_plays_to_its_end_by_itself(journal):
    async with live(journal) as tables:
        table = await new_table(tables, people=(), hands=2)
        async with viewing(table) as spectator:
            await spectator.until(lambda update: update.finished)
    assert len(spectator.latest.results.hands) == 2
    assert {step.bot for step in Audit(journal, table.match, PACK)} == {BOT, None}


@simulated
async def test_no_clock_runs_and_no_bot_moves_until_every_person_has_come(journal):
    async with live(journal) as tables:
        table = await new_table(tables, people=(1, 2))
        async with viewing(table, 1) as bo:
            await sleep(1000)
            assert (len(bo.updates), bo.latest.started, bo.latest.deadline) == (1, False, None)
            assert bo.presences == ["bot", "here", "expected"]
            async with viewing(table, 2) as cy:
                assert cy.latest.deadline == pytest.approx(EPOCH + 1000 + TURN, abs=0.01)
                await sleep(1.5)
    assert bo.times_of("discard") == [1001]


@simulated
async def test_a_match_s_time_limit_does_not_run_while_it_waits(journal):
    async with live(journal, pace=0.1) as tables:
        table = await new_table(tables, hands=2, time_limit=500)
        await sleep(1000)
        async with viewing(table, 0) as ann:
            await table.hand_to_bot(0)
            await ann.until(lambda update: update.finished)
    assert len(ann.latest.results.hands) == 2


@simulated
async def test_a_match_ends_at_the_first_pause_after_its_time_limit(journal):
    async with live(journal) as tables:
        table = await new_table(tables, people=(), hands=3, time_limit=1)
        async with viewing(table) as spectator:
            await spectator.until(lambda update: update.finished)
    assert len(spectator.latest.results.hands) == 1


@simulated
async def test_starting_early_gives_bots_the_seats_of_those_who_have_not_come(journal):
    async with live(journal) as tables:
        table = await new_table(tables, people=(0, 1))
        async with viewing(table, 0) as ann:
            await table.start()
            await sleep(1)
            assert (ann.latest.started, ann.presences) == (True, ["here", "away", "bot"])
            async with viewing(table, 1) as bo:
                assert bo.presences == ["here", "here", "bot"]


@simulated
async def test_a_turn_times_out_at_its_deadline(journal):
    async with live(journal) as tables, viewing(await new_table(tables), 0) as ann:
        assert ann.latest.allowed == TURN
        await sleep(TURN + 0.5)
    assert ann.times_of("discard") == [TURN]


@simulated
async def test_an_untimed_table_waits_for_a_person_but_deals_the_next_hand(journal):
    async with live(journal) as tables:
        table = await new_table(tables, hands=2, timed=False)
        async with viewing(table, 0) as ann:
            await sleep(2000)
            assert len(ann.updates) == 1
            await table.hand_to_bot(0)
            await ann.until(lambda update: update.finished)
    assert {bool(u.view.result) for u in ann.updates if u.deadline} == {True}


@simulated
async def test_a_person_without_a_connection_is_handed_to_a_bot_and_can_come_back(journal):
    async with live(journal, away=8) as tables:
        table = await new_table(tables, people=(0, 1), timed=False)
        async with viewing(table, 0) as ann:
            await visit(table, 1)
            await sleep(7)
            assert ann.presences == ["here", "offline", "bot"]
            await sleep(2)
            assert (ann.presences[1], ann.latest.seats[1].bot) == ("away", BOT)
            async with viewing(table, 1):
                await sleep(100)
                assert (ann.presences[1], ann.latest.seats[1].bot) == ("here", None)


@simulated
async def test_closing_one_of_two_tabs_is_not_leaving(journal):
    async with live(journal) as tables:
        table = await new_table(tables, people=(0, 1), timed=False)
        async with viewing(table, 0), viewing(table, 1) as bo:
            await visit(table, 0)
            await sleep(100)
    assert [update.seats[0].presence for update in bo.updates] == ["here"]


@simulated
async def test_a_person_who_misses_two_turns_is_handed_to_a_bot_until_they_move(journal):
    async with live(journal) as tables:
        table = await new_table(tables, hands=3)
        async with viewing(table, 0) as ann:
            await ann.until(lambda update: update.seats[0].presence == "away")
            assert [e["player"] for e in ann.events if e["kind"] == "discard"].count(0) == 2
            await ann.until(lambda update: update.offers)
            await table.submit(0, ann.latest.offers[-1].token)
            await sleep(0.1)
            assert ann.presences[0] == "here"


@simulated
async def test_missed_claims_and_single_missed_turns_do_not_count_as_absence(journal):
    async with live(journal) as tables:
        table = await new_table(tables, hands=2, always_ask=True)
        async with viewing(table, 0) as ann:
            turns = set()
            while not ann.latest.finished:
                if ann.latest.offers and ann.latest.view.turn == 0:
                    turns.add(ann.latest.offers[0].action.decision)
                    if len(turns) % 2 == 0:
                        await table.submit(0, ann.latest.offers[-1].token)
                await sleep(1)
    assert len(turns) >= 4
    assert {update.seats[0].presence for update in ann.updates} == {"here"}


@simulated
async def test_a_timed_table_that_all_have_left_plays_on_to_its_end(journal):
    async with live(journal) as tables:
        table = await new_table(tables)
        await visit(table, 0)
        await sleep(200)
        assert (await visit(table, None)).finished


@simulated
async def test_an_untimed_table_that_all_have_left_keeps_and_goes_on_when_they_return(journal):
    async with live(journal, idle=60) as tables:
        table = await new_table(tables, timed=False)
        left = await visit(table, 0)
        await sleep(200)
        assert len(tables) == 0
        async with viewing(table, 0) as ann:
            assert ann.latest == left
            await table.submit(0, left.offers[-1].token)
            await sleep(5)
    assert len(ann.times_of("discard")) > 1


@simulated
async def test_a_runner_that_hears_no_news_gives_no_active_person_s_seat_away(journal):
    """Two servers on one SQLite file both run its tables, and neither hears of the other."""
    with Journal(journal.path, journal.keys) as same:
        async with live(journal) as tables, live(same):
            table = await new_table(tables, hands=3)
            async with viewing(table, 0) as ann:
                while not ann.latest.finished:
                    await sleep(TURN - 1)
                    for offer in ann.latest.offers[-1:] if ann.latest.view.turn == 0 else ():
                        await table.submit(0, offer.token)
    assert elapsed() > 100
    assert {update.seats[0].presence for update in ann.updates} == {"here"}


@simulated
async def test_after_a_restart_tables_run_though_nobody_asks_for_them(journal):
    async with live(journal) as tables:
        await new_table(tables, people=(), match="m")
        await sleep(1.5)
    async with live(journal):
        await sleep(100)
    *_, last = Audit(journal, "m", PACK)
    assert PACK.results(last.state).finished


@simulated
async def test_a_turn_that_ran_out_while_no_server_ran_is_given_again(journal):
    async with live(journal) as tables:
        before = await visit(await new_table(tables, match="m"), 0)
    await sleep(500)
    async with live(journal) as tables:
        await sleep(3)
        after = await visit(await tables.open("m"), 0)
    assert after.offers == before.offers
    assert after.deadline == pytest.approx(EPOCH + 500 + TURN, abs=0.01)


@simulated
async def test_play_goes_on_after_the_journal_has_been_unavailable(journal, monkeypatch):
    def unavailable(*_):
        raise JournalError(JournalFault.UNAVAILABLE, "down")

    async with live(journal) as tables, viewing(await new_table(tables, people=())) as spectator:
        with monkeypatch.context() as patch:
            patch.setattr(journal, "memos", unavailable)
            patch.setattr("mahjong_host.Table.moment", unavailable)
            await sleep(10)
            assert len(spectator.updates) == 1
        await spectator.until(lambda update: update.finished)
    numbers = [event["number"] for event in spectator.events]
    assert numbers == list(range(1, spectator.latest.last_event + 1))


@simulated
async def test_a_bot_that_fails_times_out_and_is_reported(journal, caplog):
    class Broken(type(PACK)):
        def choose(self, *_):
            raise ZeroDivisionError

    async with live(journal, Broken()) as tables:
        table = await new_table(tables, people=(2,), timed=False)
        async with viewing(table, 2) as cy:
            await sleep(TURN - 1)
            assert ["ZeroDivisionError" in message for message in caplog.messages] == [True]
            await sleep(1.5)
    assert cy.times_of("discard") == [TURN]


@pytest.mark.parametrize("answer", [None, Choice(Action(-5, "pass"))])
@simulated
async def test_a_bot_that_answers_another_question_times_out_too(journal, caplog, answer):
    class Muddled(type(PACK)):
        def choose(self, *_):
            return answer

    async with live(journal, Muddled()) as tables:
        table = await new_table(tables, people=(2,), timed=False)
        async with viewing(table, 2) as cy:
            await sleep(TURN + 0.5)
    assert cy.times_of("discard") == [TURN]
    assert BOT in caplog.messages[0]


@pytest.mark.parametrize(("thinking", "moves_at"), [(0, 1), (0.9, 1), (1.1, 2), (1.9, 2)])
@simulated
async def test_a_bot_moves_on_the_beat_however_long_it_thinks(journal, thinking, moves_at):
    class Slow(type(PACK)):
        def choose(self, *arguments):
            spend(thinking)
            return super().choose(*arguments)

    async with live(journal, Slow()) as tables, viewing(await new_table(tables, ())) as spectator:
        await spectator.until(lambda _: elapsed() > 2)
    assert spectator.times_of("discard")[0] == moves_at


def test_with_no_pace_a_bot_moves_at_once():
    assert next_beat(10, 0, 12.5) == 12.5
