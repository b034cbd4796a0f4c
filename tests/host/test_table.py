import asyncio
import hashlib
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from mahjong_host import Journal, Table, TableFault, commitment_to
from mahjong_host.match.fairness import bot_seed
from mahjong_spi import (
    Action,
    Choice,
    MatchSetup,
    PackError,
    RequestError,
    ViolationCode,
    seed_from,
)
from tests.host.tables import PACK, new_table, play, play_bots, refused, step, waiting


def test_the_same_seed_and_bots_give_the_same_match_under_any_id(either_journal):
    def ending(seed, **arguments):
        return play_bots(new_table(seed, bots=["random"] * 3, **arguments)).state_hash

    assert ending(1) == ending(1, match="other", journal=either_journal) != ending(2)


def test_a_token_from_another_seat_is_refused():
    table = play(new_table(always_ask=True), 1)
    first, second = waiting(table)
    with refused("bad_token"):
        table.submit(second, table.offers(first)[-1].token)
    assert table.sequence == 1


@pytest.mark.parametrize("match", ["m", "other"])
def test_a_token_from_another_match_is_refused_even_with_the_same_seed(match):
    with refused("bad_token"):
        new_table(match=match).submit(0, new_table().offers(0)[0].token)


def test_a_token_from_another_decision_is_refused(either_journal):
    table = new_table(hands=9, journal=either_journal)
    used, unused, *_ = table.offers(0)
    table.submit(0, used.token)
    for _ in range(2):
        with refused("stale"):
            table.submit(0, unused.token)
        play(table, 20)
    with refused("match_over"):
        play(table).submit(0, unused.token)


def test_a_token_with_any_character_changed_is_refused():
    table = new_table()
    token = table.offers(0)[0].token
    for index, old in enumerate(token):
        for new in set("AB_=é") - {old}:
            with refused("bad_token"):
                table.submit(0, token[:index] + new + token[index + 1 :])


@pytest.mark.parametrize("token", ["", "x", None, 7, b"AAAA", "\ud800", "A" * 2000], ids=range(7))
def test_what_is_no_token_is_refused(token):
    with refused("bad_token"):
        new_table().submit(0, token)


def test_a_retried_token_is_applied_once_however_late(either_journal):
    table = new_table(hands=5, always_ask=True, journal=either_journal)
    used = []
    while not table.finished:
        if move := step(table):
            used.append(move)
            assert table.submit(*move) is False
    sequence = table.sequence
    assert sequence > 128
    assert not any(table.submit(*move) for move in used[::7])
    assert table.sequence == sequence


def test_one_players_answer_neither_voids_anothers_token_nor_shows_to_them():
    table = play(new_table(always_ask=True), 1)
    first, second = waiting(table)
    before = [(table.view(other), table.events(other)) for other in (second, 0, None)]
    table.submit(first, table.offers(first)[-1].token)
    assert [(table.view(other), table.events(other)) for other in (second, 0, None)] == before
    assert table.submit(second, before[0][0].offers[-1].token)


@pytest.mark.parametrize("player", [-1, 3, True, "0", 0.0])
def test_only_players_of_the_match_may_act(player):
    table = new_table()
    for method in (table.offers, table.view, table.events, table.hint, table.hand_to_bot):
        with refused("unknown_player"):
            method(player)
    with refused("unknown_player"):
        table.submit(player, table.offers(0)[0].token)


def test_a_spectator_gets_no_hand_and_no_offers():
    table = new_table()
    assert (table.view().private, table.view().offers) == (None, ())
    assert len(table.view(0).private.faces) == 8


def test_an_absent_player_is_played_by_a_bot_until_they_return(either_journal):
    table = new_table(journal=either_journal)
    assert table.tick() == 0
    table.hand_to_bot(0)
    assert table.bots == ("tidy", None, None)
    assert table.tick() >= 1
    table.take_back(0)
    while not table.offers(0):
        step(table)
    assert (table.tick(), table.bots) == (0, (None, None, None))


def test_a_hint_is_what_the_bot_then_plays():
    table = new_table()
    hint = table.hint(0)
    assert hint.reasons
    assert table.sequence == 0
    assert table.bot_move(0) == hint
    assert table.sequence == 1
    with refused("not_your_turn"):
        new_table().bot_move(1)


def test_a_bot_that_breaks_the_rules_is_the_packs_fault():
    class Cheat(type(PACK)):
        def choose(self, *_):
            return Choice(Action(0, "win at once"))

    with pytest.raises(PackError, match="not offered"):
        new_table(pack=Cheat()).bot_move(0)


def test_bot_seeds_differ_by_match_player_and_decision():
    seeds = {bot_seed(seed_from(n), p, d) for n in range(3) for p in range(4) for d in range(20)}
    assert len(seeds) == 3 * 4 * 20


def test_the_seed_is_revealed_only_after_the_match_and_keeps_the_commitment():
    table = new_table(5)
    published = table.commitment
    with refused("match_running"):
        table.reveal_seed()
    seed = play(table).reveal_seed()
    assert seed == seed_from(5)
    assert hashlib.sha256(b"rulepack.commitment.1" + seed + b"m").hexdigest() == published
    assert commitment_to(seed, "m") == published != commitment_to(seed_from(6), "m")
    told = repr([(table.events(p), table.view(p), table) for p in (0, 1, 2, None)])
    assert seed.hex() not in told
    assert repr(seed) not in told


@pytest.mark.parametrize(
    "arguments",
    [
        {"match": ""},
        {"match": "a\nb"},
        {"match": "x" * 129},
        {"match": 7},
        {"bots": ["tidy"]},
        {"bots": ["tidy", "tidy", "clever"]},
        {"time_limit": 0},
        {"time_limit": float("nan")},
        {"clock": lambda: 1.8e12},
    ],
)
def test_bad_terms_are_refused_before_anything_is_stored(arguments, journal):
    with pytest.raises(RequestError):
        new_table(journal=journal, **arguments)
    assert journal.matches() == []


def test_every_violation_of_the_contract_is_a_refusal():
    assert set(ViolationCode) <= set(TableFault)


@pytest.fixture
def eager_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


@pytest.mark.usefixtures("eager_threads")
def test_of_threads_that_submit_one_token_exactly_one_applies_it(either_journal):
    table, start = new_table(hands=1, always_ask=True, journal=either_journal), Barrier(4)

    def submit(player, token):
        start.wait()
        return table.submit(player, token)

    with ThreadPoolExecutor(4) as pool:
        while not table.finished:
            for player in waiting(table):
                token, before = table.offers(player)[-1].token, table.sequence
                assert sum(pool.map(submit, [player] * 4, [token] * 4)) == 1
                assert table.sequence == before + 1
            if not waiting(table):
                table.expire()


def test_asyncio_tasks_share_a_table(either_journal):
    table = new_table(hands=1, always_ask=True, journal=either_journal)

    async def seat(player):
        while table.view().public.result is None:
            if await asyncio.to_thread(table.offers, player):
                await asyncio.to_thread(table.bot_move, player, "tidy")

    async def match():
        await asyncio.gather(*map(seat, range(3)))

    asyncio.run(match())
    alone = play(new_table(hands=1, always_ask=True), bot="tidy")
    assert table.results().hands == alone.results().hands


def test_tables_made_from_one_setup_without_a_seed_deal_different_tiles():
    setup = MatchSetup(("Ann", "Bo"))
    assert len({Table.create(PACK, setup).setup.seed for _ in range(3)}) == 3


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda: Table.open("club.db", "friday"), "Journal"),
        (lambda: Table.create(PACK, MatchSetup(("Ann", "Bo")), journal="club.db"), "Journal"),
        (lambda: Table.create(PACK, MatchSetup(("Ann", "Bo")), keys="host.pem"), "Keyring"),
        (lambda: Table.create(PACK, ("Ann", "Bo")), "MatchSetup"),
        (lambda: Journal("club.db", "host.pem"), "Keyring"),
    ],
)
def test_a_path_or_names_in_place_of_an_object_are_refused_at_once(call, expected):
    with pytest.raises(TypeError, match=f"expected a {expected}"):
        call()


def test_a_commitment_can_be_checked_with_the_seed_in_hex():
    table = play_bots(new_table(bots=["random"] * 3))
    assert commitment_to(table.reveal_seed().hex(), table.match) == table.commitment
