import pytest

from tests.mjai.table import (
    ankan,
    call,
    dahai,
    deal,
    kakan,
    kinds,
    options,
    riichi,
    tiles,
    tsumo,
    turns,
)

PINFU = "123m456p78999s23s"  # waits on 1s and 4s
NO_YAKU = "123m456p78999s13s"  # waits on 2s


def discards(events):
    return {action["pai"] for action in options(events) if action["type"] == "dahai"}


def test_a_ron_needs_a_yaku_and_dora_is_none():
    assert "hora" in kinds([deal(PINFU), *turns(0, "N4s")])
    assert not kinds([deal(NO_YAKU, dora_marker="8s"), *turns(0, "N2s")])


def test_a_closed_self_draw_riichi_and_the_last_discard_are_each_a_yaku():
    assert "hora" in kinds([deal(NO_YAKU), tsumo(0, "2s")])
    assert "hora" in kinds([deal(NO_YAKU), tsumo(0, "1s"), *riichi(0, "1s"), *turns(1, "2s")])
    assert kinds([deal(NO_YAKU), *turns(0, "N2s")], tiles_left=0) == {"hora", "none"}


def test_an_open_hand_without_a_yaku_wins_only_on_the_last_or_a_replacement_draw():
    opened = [deal("11m456p78999s13sN", oya=3), *turns(3, "1m"), call("pon", 0, 3, "1m", "11m")]
    opened += [dahai(0, "N"), *turns(1, "SSS")]
    assert "hora" not in kinds([*opened, tsumo(0, "2s")])
    assert "hora" in kinds([*opened, tsumo(0, "2s")], tiles_left=0)
    assert "hora" in kinds([*opened, tsumo(0, "1m"), kakan(0, "1m"), tsumo(0, "2s")])


def test_an_open_hands_third_concealed_triplet_is_a_yaku_only_when_drawn():
    opened = [deal("23m444p999s22s66sN", oya=3), *turns(3, "1m"), call("chi", 0, 3, "1m", "23m")]
    opened += [dahai(0, "N")]
    assert "hora" in kinds([*opened, *turns(1, "SSS"), tsumo(0, "2s")])
    assert "hora" not in kinds([*opened, *turns(1, "2s")])


def test_an_added_kan_can_be_robbed_without_another_yaku():
    events = [deal("123m456p78999s13s"), *turns(0, "N2s"), call("pon", 2, 1, "2s", "22s")]
    events += [dahai(2, "S"), *turns(3, "SNS"), tsumo(2), kakan(2, "2s")]
    assert options(events)[0] == {"type": "hora", "actor": 0, "target": 2, "pai": "2s"}


def test_a_wait_in_our_river_bars_ron_on_every_wait_but_not_a_self_draw():
    events = [deal(PINFU), *turns(0, "1sNNNSS")]
    assert not kinds([*events, *turns(2, "4s")])
    assert "hora" in kinds([*events, *turns(2, "SC"), tsumo(0, "4s")])


def test_a_called_discard_still_makes_furiten():
    events = [deal(PINFU), *turns(0, "1s"), call("pon", 1, 0, "1s", "11s"), dahai(1, "4s")]
    assert not kinds(events)


def test_a_wait_let_pass_bars_ron_until_our_next_discard():
    events = [deal(PINFU), *turns(0, "N1s")]
    assert not kinds([*events, *turns(2, "4s")])
    assert "hora" in kinds([*events, *turns(2, "SSS4s")])


def test_a_wait_let_pass_in_riichi_bars_ron_for_the_whole_hand():
    events = [deal(PINFU), tsumo(0, "1m"), *riichi(0, "1m")]
    assert "hora" in kinds([*events, *turns(1, "NSSS4s")])
    assert not kinds([*events, *turns(1, "1sSSS4s")])


def test_riichi_needs_a_deposit_four_tiles_and_a_ready_hand():
    events = [deal(PINFU), tsumo(0, "N")]
    assert "reach" in kinds(events, tiles_left=4)
    assert "reach" not in kinds(events, tiles_left=3)
    assert "reach" in kinds([deal(PINFU, scores=[1000, 0, 0, 0]), tsumo(0, "N")])
    assert "reach" not in kinds([deal(PINFU, scores=[900, 0, 0, 0]), tsumo(0, "N")])
    assert "reach" not in kinds([deal("123m456p78999s2sS"), tsumo(0, "N")])
    assert discards([*events, {"type": "reach", "actor": 0}]) == {"N"}


@pytest.mark.parametrize(("hand", "allowed"), [("111m456p78999s23s", 1), ("1112m456p789s234s", 0)])
def test_in_riichi_a_kan_must_keep_the_waits(hand, allowed):
    events = [deal(hand), tsumo(0, "4p"), *riichi(0, "4p"), *turns(1, "SSS"), tsumo(0, "1m")]
    assert kinds(events) == ({"dahai", "ankan"} if allowed else {"dahai"})
    assert discards(events) == {"1m"}


def test_kuikae_bars_the_called_tile_and_the_far_end():
    events = [deal("34556m123p789sEE", oya=3), *turns(3, "3m"), call("chi", 0, 3, "3m", "45m")]
    assert discards(events) == set(tiles("5m123p789sE"))


def test_a_call_that_would_leave_no_discard_is_not_offered():
    events = [deal("3456mEESSWWNFP", oya=1, dora_marker="1p")]
    for honor, spare in zip("ESW", "NFP", strict=True):
        events += [*turns(1, honor), call("pon", 0, 1, honor, honor * 2), dahai(0, spare)]
    assert kinds([*events, *turns(1, "CC3m")]) == {"hora", "none"}
    assert "chi" in kinds([*events, *turns(1, "CC2m")])


def test_red_and_plain_fives_make_different_calls_and_chi_is_from_the_left():
    hand = "4055m123p789sEEN"
    offered = [
        (a["type"], a.get("consumed")) for a in options([deal(hand, oya=3), *turns(3, "3m")])
    ]
    assert offered == [("chi", ["4m", "5m"]), ("chi", ["4m", "5mr"]), ("none", None)]
    assert not kinds([deal(hand, oya=2), *turns(2, "3m")])
    offered = [a["consumed"] for a in options([deal(hand, oya=2), *turns(2, "5m")])[:-1]]
    assert offered == [tiles("550m"), tiles("55m"), tiles("50m")]


def test_nothing_is_called_or_made_a_kan_once_the_wall_is_empty():
    hand = "111m258p258sESNP"
    assert kinds([deal(hand, oya=1), *turns(1, "1m")], tiles_left=1) == {"pon", "daiminkan", "none"}
    assert not kinds([deal(hand, oya=1), *turns(1, "1m")], tiles_left=0)
    assert kinds([deal(hand), tsumo(0, "1m")], tiles_left=0) == {"dahai"}


def test_there_is_no_fifth_kan():
    events = [deal("111m258p258sESNP", oya=3), tsumo(3)]
    for four in ("2222m", "3333m", "4444m"):
        events += [ankan(3, four), tsumo(3)]
    assert "ankan" in kinds([*events, dahai(3, "C"), tsumo(0, "1m")])
    events += [ankan(3, "6666m"), tsumo(3)]
    assert "ankan" not in kinds([*events, dahai(3, "C"), tsumo(0, "1m")])


def test_nine_terminals_may_abort_only_on_an_uninterrupted_first_draw():
    hand = "19m19p19sESN2345m"
    assert {"type": "ryukyoku", "actor": 0, "reason": "kyushukyuhai"} in options(
        [deal(hand), tsumo(0, "6m")]
    )
    assert "ryukyoku" not in kinds([deal(hand), *turns(0, "6mCCC"), tsumo(0, "6m")])
    called = [deal(hand, oya=1), *turns(1, "C"), call("pon", 3, 1, "C", "CC"), dahai(3, "F")]
    assert "ryukyoku" not in kinds([*called, tsumo(0, "6m")])


def test_four_alike_are_neither_two_pairs_nor_a_wait_on_a_fifth():
    events = [deal("1111m234p567p789s"), tsumo(0, "N"), {"type": "reach", "actor": 0}]
    assert discards(events) == {"1m"}
    assert "hora" not in kinds([deal("1111m4477p22sEEN"), tsumo(0, "N")])
