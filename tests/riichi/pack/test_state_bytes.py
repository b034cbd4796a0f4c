"""Storing a match, and dealing its hidden tiles anew."""

from pathlib import Path

import pytest

from mahjong_spi import BytesError, decode, encode
from riichi_rulepack.play import Rules, Standing, deal
from riichi_rulepack.play.stacking import stacked_wall
from tests.riichi.players import varied_hands
from tests.riichi.table import ON_3M, PACK, dealt, match_of, new_match, played, scenario, until

GOLDEN = Path(__file__).parents[2] / "golden" / "riichi-state-1.bin"


def test_the_first_schema_still_opens():
    match = PACK.from_bytes(GOLDEN.read_bytes())
    results = PACK.results(match)
    assert (len(results.hands), results.scores) == (12, (4900, 9700, 46800, 37600))
    assert PACK.public_view(match).title == "South 3"
    assert [action.key for action in PACK.legal_actions(match, 2)] == ["pon:3m,3m", "pass"]


def test_every_hand_of_a_varied_game_is_restored_as_it_was():
    for game in varied_hands(3):
        match = new_match().with_game(game)
        assert PACK.from_bytes(PACK.to_bytes(match)) == match


def test_every_state_of_the_scenarios_is_restored_as_it_was():
    for found in PACK.scenarios():
        for match in scenario(found.name):
            assert PACK.from_bytes(PACK.to_bytes(match)) == match


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"schema": 2}, "a later version"),
        ({"pack": "mcr"}, "not a state of the riichi pack"),
        ({"moves": [("reach", 0, b"")]}, "cannot have played that riichi"),
        ({"past": [("win", (), (), (), ())]}, "cannot have ended so"),
        ({"past": [("exhausted", (), (), (), ())] * 12}, "after the game has ended"),
        ({"stopped": True}, "not between two hands"),
    ],
)
def test_what_the_rules_cannot_have_led_to_is_refused(change, cause):
    with pytest.raises(BytesError, match=cause):
        PACK.from_bytes(encode(decode(PACK.to_bytes(new_match())) | change))


def test_resampling_gives_players_in_riichi_other_hands_that_are_ready():
    hand = played(dealt(*ON_3M, draws="PPP"), "0 riichi; 0 P; 1 riichi; 1 P; 2 riichi; 2 P")
    match = match_of(until(hand, 2))
    resamples = [PACK.resample(match, 3, bytes([seed])) for seed in range(4)]
    for seat in range(3):
        players = [other.game.hand.round.players[seat] for other in resamples]
        assert all(player.waits for player in players)
        assert len({player.counts for player in players}) == 4
    assert {PACK.to_bytes(other) for other in resamples} != {PACK.to_bytes(match)}
    assert all(PACK.public_view(other) == PACK.public_view(match) for other in resamples)


def test_a_resample_owes_nothing_to_the_hidden_tiles():
    def resampled(ready):
        wall = stacked_wall([ready, "EEESSSWWWNNNC"], "PP", indicators="F")
        match = match_of(played(deal(wall, Rules(), Standing()), "0 riichi; 0 P"))
        return PACK.resample(match, 1, b"seed")

    assert resampled(ON_3M[0]) == resampled(ON_3M[1])
