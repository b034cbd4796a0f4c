"""A table keeps going through a pack's bugs, slow bots and a clock that jumps."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import pytest

from mahjong_host import Table
from mahjong_spi import Choice, PackError, RequestError
from tests.host.tables import KEYS, PACK, Clock, new_table, reopen, step

DAY = 86_400


def raising(error):
    def method(*_):
        raise error

    return method


BROKEN_BOTS = {
    "raises": raising(KeyError("secret")),
    "raises one of ours": raising(RequestError("secret")),
    "exits": raising(SystemExit("secret")),
    "gives nothing": lambda *_: None,
    "gives reasons that cannot be stored": lambda *given: Choice(given[3][0], ("secret\ud800",)),
    "gives endless reasons": lambda *given: Choice(given[3][0], ("secret" * 200_000,)),
}


@pytest.mark.parametrize("choose", BROKEN_BOTS.values(), ids=BROKEN_BOTS)
def test_a_stand_in_that_fails_is_reported_once_and_times_out_as_usual(journal, choose):
    pack, clock = type(PACK)(), Clock()
    pack.choose = choose
    table = new_table(pack=pack, bots=["tidy", None, None], clock=clock, journal=journal)
    with pytest.raises(PackError, match="bot tidy") as caught:
        table.tick()
    assert "secret" not in str(caught.value)
    assert table.tick() == 0
    clock.now = table.deadline
    assert table.tick() == 1
    assert reopen(journal).state_hash == table.state_hash


def test_a_stand_in_that_fails_holds_up_neither_the_other_bots_nor_the_match():
    class HalfBroken(type(PACK)):
        def choose(self, bot, *given):
            return super().choose(bot, *given) if bot == "tidy" else 1 / 0

    clock = Clock()
    bots = ["tidy", "random", "tidy"]
    table = new_table(hands=1, always_ask=True, pack=HalfBroken(), bots=bots, clock=clock)
    with pytest.raises(PackError, match="ZeroDivisionError"):
        table.tick()
    assert table.moment().waiting == (1,)
    for _ in range(200):
        clock.now += 60
        with suppress(PackError):
            table.tick()
    assert table.finished


CALLS = {
    "apply": lambda table: table.expire(),
    "scheduled": lambda table: table.expire(),
    "legal_actions": lambda table: table.offers(0),
    "public_view": lambda table: table.view(),
    "private_view": lambda table: table.view(0),
    "notes": lambda table: table.scene(),
    "picks": lambda table: table.scene(0),
    "results": lambda table: table.results(),
    "choose": lambda table: table.hint(0),
    "to_bytes": lambda table: table.snapshot(),
    "from_bytes": lambda t: Table.restore(t.pack, t.snapshot(), match="m", keys=KEYS),
    "create": lambda table: new_table(pack=table.pack),
}


@pytest.mark.parametrize("method", CALLS)
def test_no_exception_of_a_pack_gets_out_with_its_text(method):
    table = new_table(pack=type(PACK)(), keys=KEYS)
    setattr(table.pack, method, raising(PackError("Bo holds three nines")))
    with pytest.raises(PackError, match=r"^pack bamboo 1\.0\.0 raised PackError while") as caught:
        CALLS[method](table)
    assert "nines" not in str(caught.value)
    assert "nines" in str(caught.value.__cause__)
    assert table.sequence == 0


def test_a_tick_makes_at_most_the_moves_that_it_is_allowed(either_journal):
    clock = Clock()
    table = new_table(bots=["tidy"] * 3, clock=clock, journal=either_journal)
    assert [table.tick(max_moves=n) for n in (0, 1, 3)] == [0, 1, 3]
    assert (table.play_bots(max_moves=2), table.sequence) == (2, 6)
    assert 0 < table.tick(max_moves=10_000) == table.sequence - 6
    clock.now = table.deadline
    assert (table.tick(max_moves=1), table.view().public.hand) == (1, 2)


@pytest.mark.parametrize("limit", [-1, 1.5, "3", True])
def test_a_limit_on_moves_is_a_whole_number(limit):
    with pytest.raises(RequestError, match="max_moves"):
        new_table().tick(limit)


@pytest.mark.parametrize("meanwhile", ["submit", "take_back"])
def test_nobody_waits_for_a_bot_and_its_late_move_is_dropped(either_journal, meanwhile):
    thinking, done = Event(), Event()

    class Slow(type(PACK)):
        def choose(self, *given):
            thinking.set()
            assert done.wait(30)
            return super().choose(*given)

    table = new_table(pack=Slow(), bots=["tidy", None, None], journal=either_journal)
    with ThreadPoolExecutor(1) as pool:
        tick = pool.submit(table.tick)
        assert thinking.wait(30)
        assert table.deadline == table.view(0).deadline
        table.take_back(0) if meanwhile == "take_back" else table.submit(
            0, table.offers(0)[0].token
        )
        done.set()
        assert (tick.result(), table.sequence) == (0, 1)


def test_a_choice_that_was_thought_over_elsewhere_counts_while_its_decision_is_open():
    table = new_table(bots=["tidy", None, None])
    moment = table.moment()
    choice = moment.question(0).ask(PACK)
    assert not table.play_choice(0, "random", choice)
    with pytest.raises(PackError, match="not offered"):
        table.play_choice(0, "tidy", Choice(choice.action._replace(key="win at once")))
    assert [table.play_choice(0, "tidy", choice) for _ in range(2)] == [True, False]
    table.expire(decision=moment.decision)
    assert (moment.sequence, table.sequence) == (0, 1)


def jumped_and_corrected(journal):
    """A table whose claim window, of five seconds, opened while the clock was a day ahead."""
    clock = Clock()
    table = new_table(always_ask=True, clock=clock, journal=journal)
    clock.now += DAY
    step(table)
    clock.now -= DAY
    return table, clock


def test_a_deadline_is_never_further_than_its_delay_and_still_comes(either_journal):
    table, clock = jumped_and_corrected(either_journal)
    assert table.deadline == table.view(0).deadline == 1005
    clock.now = 1004.9
    assert (table.tick(), table.deadline) == (0, 1005)
    clock.now = 1005
    assert table.tick() == 1


def test_the_deadline_comes_even_if_the_table_is_reopened_for_every_call(journal):
    _, clock = jumped_and_corrected(journal)
    assert reopen(journal, clock=clock).deadline == 1005
    assert reopen(journal, clock=clock).tick() == 0
    clock.now = 1005
    assert reopen(journal, clock=clock).tick() == 1


def test_a_table_in_memory_imports_nothing_of_releases_or_postgresql():
    code = "import sys, mahjong_host; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "mahjong_host.tables.table" in modules
    assert [name for name in modules if name.startswith(("mahjong_host.release", "psycopg"))] == []
