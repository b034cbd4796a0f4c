from collections import Counter
from importlib.metadata import version

import pytest

from mahjong_core.tiles import CODES, SHORT_NAMES
from mahjong_spi import END_MATCH, SYSTEM, Action, RequestError, ViolationCode, find
from mcr_rulepack.bots import BOTS
from mcr_rulepack.names import ENGLISH
from mcr_rulepack.pack.state_bytes import SCHEMA
from mcr_rulepack.scoring import PROFILES
from tests.pack.matches import PACK, after, create, follow

THREE_WINNERS = "three players win on one discard"


def choice(bot, state, player, seed=0):
    views = PACK.public_view(state), PACK.private_view(state, player)
    return PACK.choose(bot, *views, PACK.legal_actions(state, player), seed)


def test_the_static_descriptor_agrees_with_the_running_code():
    descriptor = find("mcr").descriptor
    assert descriptor == PACK.descriptor
    assert (descriptor.version, descriptor.state_schema) == (version("mcr-rulepack"), SCHEMA)
    assert descriptor.bots == tuple(BOTS)
    assert [profile.id for profile in descriptor.profiles] == list(PROFILES)
    faces = [(face.id, face.name, face.short) for face in descriptor.faces]
    assert faces == list(zip(CODES, ENGLISH, SHORT_NAMES, strict=True))
    for profile in descriptor.profiles:
        state = create(profile=profile.id).state
        assert profile.copies == Counter(CODES[tile] for tile in state.game.hand.wall.faces)
        assert profile.options.keys() - {"keep_flowers"} == state.options.keys()


def test_each_phase_has_its_own_timeout():
    state = create(turn_ms=11, claim_ms=22, pause_ms=33, always_ask=True).state
    delays = {}
    while len(delays) < 3:
        due = PACK.scheduled(state)
        delays[PACK.public_view(state).phase] = due.delay_ms
        state = PACK.apply(state, SYSTEM, due.action).state
    assert delays == {"turn": 11, "claims": 22, "ended": 33}


def test_the_duplicate_hands_wind_is_given_or_follows_the_seed():
    def wind(seed, **options):
        return PACK.public_view(create(seed, "botzone", **options).state).facts["prevalent"]

    assert {wind(seed) for seed in range(20)} == {0, 1, 2, 3}
    assert {wind(seed, first_wind="west") for seed in range(5)} == {2}


def test_only_the_system_can_end_a_timed_match_and_only_between_hands():
    playing, paused = after(THREE_WINNERS, 1), after(THREE_WINNERS)
    assert PACK.apply(playing, SYSTEM, Action(playing.decision, END_MATCH)).violation
    assert PACK.apply(paused, 0, Action(paused.decision, END_MATCH)).violation
    state, events, _ = PACK.apply(paused, SYSTEM, Action(paused.decision, END_MATCH))
    assert [event.kind for event in events] == ["match_end"]
    assert PACK.scheduled(state) is None
    results = PACK.results(state)
    assert results[:3] == (True, (-29, 45, -8, -8), (4, 1, 2, 2))
    assert results.table_points == (0, 4, 1.5, 1.5)
    assert PACK.from_bytes(PACK.to_bytes(state)) == state


def test_each_rejection_has_its_own_code():
    def code(state, actor, key, age=0):
        return PACK.apply(state, actor, Action(state.decision - age, key)).violation.code

    state = after(THREE_WINNERS, 2)
    assert code(state, 4, "win") is ViolationCode.UNKNOWN_PLAYER
    assert code(state, 1, "win", age=1) is ViolationCode.STALE
    assert code(state, 3, "win") is code(state, 0, "pass") is ViolationCode.NOT_YOUR_TURN
    assert code(state, 1, "timeout") is ViolationCode.NOT_OFFERED
    over = follow(after(THREE_WINNERS), [(SYSTEM, END_MATCH)])
    assert code(over, 1, "win") is ViolationCode.MATCH_OVER


def test_simple_wins_at_once_passes_on_calls_and_drops_its_loosest_tile():
    assert choice("simple", after(THREE_WINNERS, 1), 2).action.label == "Win"
    assert choice("simple", after("a kong is robbed", 1), 1).action.label == "Pass"
    assert choice("simple", after(THREE_WINNERS, 0), 0).action.label == "Discard Green Dragon"


def test_random_takes_each_move_for_some_seed():
    state = after("a kong is robbed", 1)
    labels = {choice("random", state, 1, seed).action.label for seed in range(20)}
    assert labels == {"Pung 3 Characters", "Pass"}


def test_an_unknown_bot_or_a_player_with_no_choice_is_refused():
    with pytest.raises(RequestError, match="no bot 'clever'"):
        choice("clever", create().state, 0)
    with pytest.raises(RequestError, match="nothing to decide"):
        choice("simple", create().state, 1)
