"""What follows what in a hand: claims, kans, riichi and the draws."""

import pytest

from riichi_rulepack.errors import RulesError
from riichi_rulepack.faces import faces_in
from riichi_rulepack.play import Act, Ending, Rules, Standing, Wall, deal, time_out
from riichi_rulepack.play.wall import DEALT, INDICATORS, LIVE, REPLACEMENTS, URA_INDICATORS
from tests.riichi.table import JUNK, ON_3M, dealt, offers, played, to_the_end, until, yaku


def acts(hand, count):
    return [event.act for event in hand.events()[-count:]]


def test_every_place_of_the_wall_has_one_use():
    places = [*sum(DEALT, ()), *LIVE, *REPLACEMENTS, *INDICATORS, *URA_INDICATORS]
    assert sorted(places) == list(range(136))


def test_the_dealer_takes_the_first_tiles_and_draws_first():
    hand = dealt(ON_3M[0], draws="N", standing=Standing(number=2))
    assert hand.round.players[2].hand == faces_in(ON_3M[0] + "N")
    assert hand.to_act() == [2]


def test_a_kan_shortens_the_wall_from_its_far_end():
    hand = dealt("1111m", draws="NP", replacements="W", last_draws="SE")
    hand = to_the_end(played(hand, "0 closed_kan:1m,1m,1m,1m"))
    draws = bytes(event.face for event in hand.events() if event.act is Act.DRAW)
    assert (len(draws), draws[:3], draws[-1:]) == (70, faces_in("NWP"), faces_in("S"))


# Claims


def test_a_ron_beats_a_pon_and_a_pon_beats_a_chi():
    hand = dealt(JUNK, "24m147p147sESWNC", "33m258p258sESWNC", ON_3M[0], draws="3m")
    answered = played(hand, "0 3m; 1 chi:2m,4m; 2 pon:3m,3m")
    assert played(answered, "3 win").outcome.winners == (3,)
    assert played(answered, "3 pass").round.last[:2] == (Act.PON, 2)


def test_two_may_win_on_one_tile_and_the_first_in_turn_takes_honba_and_sticks():
    hand = dealt(ON_3M[0], "", JUNK, ON_3M[1], draws="NN3m", standing=Standing(0, 2, 1))
    outcome = played(hand, "0 N; 1 N; 2 3m; 0 win; 3 win").outcome
    assert outcome.winners == (3, 0)
    assert outcome.payments == (3900, 0, -3900 - 2600 - 600, 2600 + 600 + 1000)


def test_three_rons_abort_the_hand_and_the_riichi_is_not_paid_for():
    hand = dealt("456789p456789sE", *ON_3M, draws="3m")
    outcome = played(hand, "0 riichi; 0 3m; 1 win; 2 win; 3 win").outcome
    assert (outcome.ending, outcome.payments) == (Ending.TRIPLE_RON, (0, 0, 0, 0))


def test_open_tanyao_is_a_yaku_only_if_the_rules_say_so():
    for allowed in (True, False):
        rules = Rules(open_tanyao=allowed)
        hand = dealt(JUNK, "22m34p678p55567sN", draws="2m2p", rules=rules)
        hand = played(hand, "0 2m; 1 pon:2m,2m; 1 N; 2 2p")
        assert ("win" in offers(hand, 1)) == allowed


# Riichi


def test_the_stick_is_paid_once_nobody_has_won_on_the_riichi_discard():
    hand = played(dealt("456789p456789sE", ON_3M[0], draws="3m"), "0 riichi; 0 3m")
    assert hand.round.scores[0] == 25_000
    assert played(hand, "1 win").outcome.payments == (-2600, 2600, 0, 0)
    passed = played(hand, "1 pass").round
    assert (passed.scores[0], passed.deposits) == (24_000, 1)


def test_a_timeout_after_declaring_riichi_keeps_the_hand_ready():
    hand = time_out(played(dealt("N1245678m123p11s", draws="9m"), "0 riichi"))
    assert hand.round.players[0].river[0].face == faces_in("N")[0]


def test_in_riichi_only_the_very_tile_drawn_may_go():
    hand = played(dealt(ON_3M[0], draws="NPPP1s"), "0 riichi; 0 N; 1 P; 2 P; 3 P")
    assert hand.discardable(0) == hand.pieces[0][-1:]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("0 riichi; 0 N; 1 3m", {"Double Riichi", "Ippatsu"}),
        ("0 riichi; 0 N; 2 pon:N,N; 2 3m", {"Double Riichi"}),
        ("0 riichi; 0 N; 1 closed_kan:P,P,P,P; 1 3m", {"Double Riichi"}),
        ("0 riichi; 0 N; 1 P; 2 E; 3 E; 0 W; 1 3m", {"Double Riichi"}),
        ("0 N; 1 P; 2 E; 3 E; 0 riichi; 0 W; 1 3m", {"Riichi", "Ippatsu"}),
    ],
)
def test_ippatsu_lasts_one_turn_without_a_call_or_kan(moves, expected):
    hand = dealt(ON_3M[0], "3mPPP", "3mNN", draws="NPEEW")
    assert set(yaku(played(hand, f"{moves}; 0 win"))) - {"Ittsu"} == expected


def test_a_kan_before_the_first_discard_spoils_double_riichi():
    hand = dealt("PPPP3m", ON_3M[0], draws="NNE", replacements="W")
    hand = played(hand, "0 closed_kan:P,P,P,P; 0 N; 1 riichi; 1 N; 2 E")
    hand = played(until(hand, 64), "0 3m; 1 win")
    assert set(yaku(hand)) == {"Riichi", "Ippatsu", "Ittsu"}


def test_a_robbed_kan_leaves_ippatsu_and_turns_no_indicator():
    hand = dealt(JUNK, "33m147p147sESWNC", ON_3M[0], draws="3mPPP3m")
    hand = played(hand, "0 3m; 1 pon:3m,3m; 1 C; 2 riichi; 2 P; 3 P; 0 P; 1 added_kan:3m; 2 win")
    assert set(yaku(hand)) == {"Riichi", "Ippatsu", "Chankan", "Ittsu"}
    assert len(hand.round.indicators) == 1


def test_ura_dora_count_only_in_riichi():
    hand = dealt(ON_3M[0], JUNK, draws="N3m", ura="9s")
    assert yaku(played(hand, "0 riichi; 0 N; 1 3m; 0 win"))["Ura Dora"] == 2
    assert yaku(played(hand, "0 N; 1 3m; 0 win")) == {"Ittsu": 2}


# Kans


def test_a_closed_kans_indicator_counts_for_a_win_on_its_replacement():
    hand = dealt("111m23456p789s55s", draws="1m", replacements="7p", indicators="F9m")
    hand = played(hand, "0 closed_kan:1m,1m,1m,1m")
    assert acts(hand, 3) == [Act.CLOSED_KAN, Act.DORA, Act.DRAW]
    assert yaku(played(hand, "0 win")) == {"Menzen Tsumo": 1, "Rinshan Kaihou": 1, "Dora": 4}


def test_an_open_kans_indicator_is_too_late_for_its_replacement_but_counts_for_its_discard():
    hands = JUNK, "NNN23456p789s55s", "123456789m89p11s"
    hand = dealt(*hands, draws="N", replacements="7p", indicators="F4s", ura="")
    hand = played(hand, "0 N; 1 open_kan:N,N,N")
    assert yaku(played(hand, "1 win")) == {"Rinshan Kaihou": 1}
    hand = dealt(*hands, draws="N", replacements="7p", indicators="F9s", ura="")
    assert yaku(played(hand, "0 N; 1 open_kan:N,N,N; 1 7p; 2 win")) == {"Ittsu": 2, "Dora": 2}


def test_an_indicator_that_is_owed_shows_before_the_next_kans_replacement():
    hand = dealt("PN", "PPPNN2222p", draws="1s1s1s1s", replacements="N")
    hand = played(hand, "0 N; 1 pon:N,N; 1 2p; 2 1s; 3 1s; 0 P; 1 open_kan:P,P,P; 1 added_kan:N")
    assert acts(hand, 5) == [Act.OPEN_KAN, Act.DRAW, Act.ADDED_KAN, Act.DORA, Act.DRAW]
    assert (len(hand.round.indicators), len(time_out(hand).round.indicators)) == (2, 3)


def test_not_even_thirteen_orphans_robs_a_closed_kan():
    hand = dealt("NNNN", "119m19p19sESWPFC", indicators="2p2p")
    hand = played(hand, "0 closed_kan:N,N,N,N")
    assert (hand.round.last.act, hand.to_act()) == (Act.DRAW, [0])


THREE_KANS = "0 closed_kan:1p,1p,1p,1p; 0 closed_kan:2p,2p,2p,2p; 0 closed_kan:4p,4p,4p,4p"


def test_the_discard_after_two_players_fourth_kan_may_be_won_on_but_not_called():
    hands = "111122224444pN", "NNN", "33m369p147sESWCC", "12456789m567p11s"
    hand = dealt(*hands, draws="E", replacements="SWP3m")
    hand = played(hand, f"{THREE_KANS}; 0 N; 1 open_kan:N,N,N; 1 3m")
    assert (offers(hand, 2), offers(hand, 3)) == ([], ["win", "pass"])
    assert played(hand, "3 pass").outcome.ending is Ending.FOUR_KANS


def test_one_players_four_kans_go_on_and_there_is_no_fifth():
    hand = dealt("111122224444pN", "PPP", draws="NP", replacements="NNEW")
    hand = played(hand, f"{THREE_KANS}; 0 closed_kan:N,N,N,N; 0 W")
    assert (hand.outcome, len(hand.round.indicators)) == (None, 5)
    assert not any(key.startswith("closed_kan") for key in offers(until(hand, 64), 1))


# The first and the last tile


def test_a_win_on_the_first_draw_is_a_yakuman_unless_someone_has_called():
    assert yaku(played(dealt(ON_3M[0], draws="3m"), "0 win")) == {"Tenhou": 13}
    hand = dealt("N", "NNE", ON_3M[0], draws="PP3m")
    assert yaku(played(hand, "0 P; 1 P; 2 win")) == {"Chiihou": 13}
    hand = dealt("N", "NNE", ON_3M[0], draws="P3m")
    assert "Chiihou" not in yaku(played(hand, "0 N; 1 pon:N,N; 1 E; 2 win"))


def test_the_last_draw_and_the_last_discard_are_each_a_yaku():
    hand = until(dealt("", "123m123p123s99sNN", "456m456p456s88pPP", last_draws="N"), 0)
    assert "Haitei Raoyue" in yaku(played(hand, "1 win"))
    hand = until(dealt("99sN", "", "123m456p456s99sNN", last_draws="N"), 0)
    assert yaku(played(hand, "1 N; 2 win")) == {"Houtei Raoyui": 1}


def test_a_replacement_is_not_the_last_tile():
    hand = until(dealt("111m23456p789s55s", last_draws="1mE", replacements="7p"), 1)
    hand = played(hand, "0 closed_kan:1m,1m,1m,1m; 0 win")
    assert set(yaku(hand)) == {"Menzen Tsumo", "Rinshan Kaihou"}


# Draws


@pytest.mark.parametrize(("tiles", "aborted"), [("NNNN", True), ("NNNW", False), ("PPPP", False)])
def test_four_first_discards_of_one_wind_abort_the_hand(tiles, aborted):
    hand = played(dealt(draws=tiles), ";".join(f"{n} {tile}" for n, tile in enumerate(tiles)))
    assert bool(hand.outcome) == aborted


def test_a_kan_spoils_four_winds():
    hand = dealt("1111m", "", "", "N", draws="NNN", replacements="E")
    assert not played(hand, "0 closed_kan:1m,1m,1m,1m; 0 N; 1 N; 2 N").outcome
    assert not time_out(played(hand, "0 closed_kan:1m,1m,1m,1m; 0 N; 1 N; 2 N; 3 N")).outcome


def test_a_fourth_riichi_aborts_the_hand_unless_its_tile_is_won_on():
    hand = dealt(*ON_3M, "456p456789s999sE", draws="PPP3m")
    hand = played(hand, "0 riichi; 0 P; 1 riichi; 1 P; 2 riichi; 2 P; 3 riichi; 3 3m")
    assert played(hand, "0 win").outcome.sticks == 3
    outcome = time_out(hand).outcome
    assert (outcome.ending, outcome.payments) == (Ending.FOUR_RIICHI, (-1000,) * 4)


def test_a_wait_on_a_fifth_copy_is_tenpai_only_if_some_of_the_four_are_melded():
    assert 0 not in to_the_end(dealt("1111m234567p789s")).outcome.ready
    hand = dealt("N", "NNN234567p789sE")
    assert 1 in to_the_end(played(hand, "0 N; 1 pon:N,N; 1 E")).outcome.ready


def nagashi(caller=""):
    placed = dict(zip(LIVE[::4], faces_in("11999m111999p111999sN"), strict=True))
    placed |= zip(DEALT[1], faces_in(caller), strict=False)
    return deal(Wall.arranged(placed, red_fives=True), Rules(), Standing(0, 2, 1))


def test_nagashi_mangan_is_paid_as_a_self_draw_without_honba_sticks_or_noten():
    outcome = to_the_end(nagashi(caller=ON_3M[0].replace("11s", "22s"))).outcome
    assert (outcome.ending, outcome.ready) == (Ending.NAGASHI_MANGAN, (1,))
    assert outcome.payments == (12_000, -4000, -4000, -4000)


def test_a_called_discard_spoils_nagashi_mangan():
    for answer, ending in (("pass", Ending.NAGASHI_MANGAN), ("pon:N,N", Ending.EXHAUSTED)):
        hand = played(until(nagashi(caller="NN"), 1), f"0 N; 1 {answer}")
        assert to_the_end(hand).outcome.ending is ending


def test_a_wall_cannot_hold_a_fifth_tile_or_a_second_red_five():
    for tiles in ("11111m", "00p", "5555s"):
        with pytest.raises(RulesError, match="more of"):
            dealt(tiles)
