"""Every way to write a hand reads as the clean one, and bad text says where and why."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import BY_CODE, CODES, KINDS, SHORT_NAMES, Wind
from mcr_rulepack import names
from mcr_rulepack.context import Context
from mcr_rulepack.errors import HandError, McrError, NotationError
from mcr_rulepack.hand import Hand
from mcr_rulepack.notation import MAX_LENGTH, format_tiles, parse_tiles, parse_wind


def tiles(codes):
    return tuple(BY_CODE[code] for code in codes.split())


@pytest.mark.parametrize(
    "text",
    [
        "123m456p789sEEECC",
        "1m2m3m 4p5p6p 7s8s9s E E E C C",
        " 1 2 3 m\t456p,789s\u00a0EEE\u3000CC\n",
        "123m456p789s11177z",
        "123m406p789s11177z",
        "123M456P789SEEECC",
        "123m456p789seeecc",
        "123m456p789sEEEC+C",
        "W1 W2 W3 B4 B5 B6 T7 T8 T9 F1 F1 F1 J1 J1",
        "w1,w2,w3, b4,b5,b6, t7,t8,t9, f1,f1,f1, j1,j1",
        "W1W2W3b4b5b6T7T8T9F1F1F1J1J1",
        "W 1 W 2 W 3 B4 B5 B6 T7 T8 T9 F1 F1 F1 J1 J1",
        "🀇🀈🀉🀜🀝🀞🀖🀗🀘🀀🀀🀀🀄🀄",
        "🀇\ufe0e🀈🀉 🀜🀝🀞 🀖🀗🀘 🀀🀀🀀 🀄\ufe0f🀄\ufe0f",
        "一万二万三万 456饼 七条八条九条 东东东 中中",
        "一二三萬，四伍六筒、７８９索 東風東風東風 紅中紅中",
        "１２３ｍ４５６ｐ７８９ｓＥＥＥＣＣ",
        "\ufeff123m 456餅 🀖🀗🀘 东东东 77z",
    ],
)
def test_every_notation_gives_the_same_tiles(text):
    assert Hand.parse(text).concealed == tiles("W1 W2 W3 B4 B5 B6 T7 T8 T9 F1 F1 F1 J1 J1")


@pytest.mark.parametrize("text", ["ESWNCFP", "1234765z", "🀀🀁🀂🀃🀄🀅🀆", "东南西北中發白"])
def test_dragons_are_red_green_white_but_tenhou_counts_them_backwards(text):
    assert parse_tiles(text) == tiles("F1 F2 F3 F4 J1 J2 J3")


@pytest.mark.parametrize(
    ("text", "codes"),
    [("W1F2", "W1 F2"), ("W1mF2p", "F3 W1 J2 B2"), ("WF", "F3 J2"), ("W123m", "F3 W1 W2 W3")],
)
def test_the_whole_text_decides_whether_w_and_f_are_suits_or_honors(text, codes):
    assert parse_tiles(text) == tiles(codes)


@pytest.mark.parametrize(
    ("text", "kind", "code"),
    [
        ("[123m]EE", MeldKind.CHOW, "W1"),
        ("[312m,2]EE", MeldKind.CHOW, "W1"),
        ("EE[999s3]", MeldKind.PUNG, "T9"),
        ("E[8888p,1]E", MeldKind.KONG, "B8"),
        ("[8888p6]EE", MeldKind.KONG, "B8"),
        ("[4444p]EE", MeldKind.CONCEALED_KONG, "B4"),
        ("[WWW3]EE", MeldKind.PUNG, "F3"),
        ("[FFFF1]EE", MeldKind.KONG, "J2"),
        ("[W1 W1 W1 W1]F1F1", MeldKind.CONCEALED_KONG, "W1"),
        ("[W1,W1,W1,W1,1] F1 F1", MeldKind.KONG, "W1"),
        ("[W1W1W13]F1F1", MeldKind.PUNG, "W1"),
        ("【发发发发，２】东东", MeldKind.KONG, "J2"),
        ("[🀇🀈🀉1]🀀🀀", MeldKind.CHOW, "W1"),
    ],
)
def test_melds_stand_in_brackets_and_only_a_concealed_kong_needs_no_digit(text, kind, code):
    hand = Hand.parse(text)
    assert (hand.melds, hand.concealed) == ((Meld(kind, BY_CODE[code]),), tiles("F1 F1"))


@pytest.mark.parametrize(
    ("suffix", "context"),
    [
        ("|ES1000|2", Context(seat=Wind.SOUTH, self_draw=True, flowers=2)),
        ("|NE0100", Context(prevalent=Wind.NORTH, last_of_kind=True)),
        (" | ww 0010 | ", Context(Wind.WEST, Wind.WEST, last_of_wall=True)),
        ("|EE0001|cf", Context(kong=True, flowers=2)),
        ("||8", Context(flowers=8)),
    ],
)
def test_the_context_names_the_prevalent_wind_first(suffix, context):
    assert Hand.parse("11m" + suffix).context == context
    assert Hand.parse("W1 W1" + suffix).context == context


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("123m 45x", "character 8", "'x' is not a suit"),
        ("123m456", "character 5", "456 has no suit"),
        ("12E3m", "character 1", "12 has no suit"),
        ("11mm", "character 4", "no ranks"),
        ("18z", "character 2", "no 8z"),
        ("W1 W2 J4", "character 7", "'J4' is not a Botzone code"),
        ("W1 W2 W", "character 7", "'W' is not a Botzone code"),
        ("W1 H1", "character 4", "flower"),
        ("1m🀢", "character 3", "flower"),
        ("11m[123m", "character 4", "never closed"),
        ("[1m[123m]", "character 1", "never closed"),
        ("11m123m]", "character 8", "closes no meld"),
        ("(111m)EE", "character 1", "square brackets"),
        ("[123]EE", "character 2", "no suit"),
        ("[111m,5]EE", "character 7", "offer digit"),
        ("[1111m,4]EE", "character 8", "offer digit"),
        ("111m+EE", "character 5", "winning tile"),
        ("11m|EX0000", "character 6", "context"),
        ("11m|EE00", "the end", "context"),
        ("11m|EE00000", "character 11", "context"),
        ("11m|EE0000|9", "character 12", "flowers"),
        ("11m|EE0000|aba", "character 14", "only one flower"),
        ("123m45SS", "character 7", "ambiguous"),
        ("123mpp", "character 5", "ambiguous"),
    ],
)
def test_an_error_quotes_the_input_points_at_the_place_and_names_the_cause(text, place, cause):
    with pytest.raises(NotationError) as caught:
        Hand.parse(text)
    assert str(caught.value).startswith(f"{text!r}, at {place}: ")
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("11111m", "five_copies"),
        ("[111m]11m", "five_copies"),
        ("123m", "tile_count"),
        ("123456789m123456p", "tile_count"),
        ("[ESW]11m", "bad_meld"),
        ("[89m1s]11m", "bad_meld"),
        ("[11m]11p", "bad_meld"),
        ("[]11p", "bad_meld"),
    ],
)
def test_tiles_that_nobody_can_hold_are_refused_with_the_input_quoted(text, code):
    with pytest.raises(HandError) as caught:
        Hand.parse(text)
    assert caught.value.code == code
    assert repr(text) in str(caught.value)


@pytest.mark.parametrize("text", ["", "  ", "|EE0000", None, b"11m", "1" * (MAX_LENGTH + 1)])
def test_no_text_and_too_much_text_are_refused_briefly(text):
    with pytest.raises(NotationError) as caught:
        Hand.parse(text)
    assert len(str(caught.value)) < 200


def test_loose_tiles_may_be_any_number_but_no_melds():
    assert parse_tiles("") == ()
    assert len(parse_tiles(", ".join(CODES[:KINDS] * 4))) == 136
    with pytest.raises(NotationError, match="without brackets"):
        parse_tiles("[123m]")


@pytest.mark.parametrize("spelling", [CODES, SHORT_NAMES, names.CHINESE])
def test_each_name_of_a_tile_reads_back(spelling):
    assert parse_tiles("".join(spelling[:KINDS])) == tuple(range(KINDS))


def test_all_42_tiles_have_names_of_their_own():
    assert len(set(names.ENGLISH)) == len(set(names.CHINESE)) == len(CODES)
    assert names.ENGLISH[BY_CODE["T3"]] == "3 Bamboo"


def test_written_tiles_keep_their_order():
    rng = random.Random(1)
    for _ in range(300):
        row = tuple(rng.choices(range(KINDS), k=rng.randrange(20)))
        assert parse_tiles(format_tiles(row)) == row


@pytest.mark.parametrize("text", ["S", "s", "South", "F2", "南", "南風"])
def test_a_wind_has_many_names(text):
    assert parse_wind(text) is Wind.SOUTH


PIECES = [*"0123456789mpszESWNCFPwtbjhBTJ[]|,+ 万筒条东发一五🀄🀇", "[123m]", "|EE0000", "11m"]


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_a_hand_or_one_printable_line(text):
    assert_hand_or_error(text)


def test_any_slip_of_the_finger_gives_a_hand_or_one_printable_line():
    rng = random.Random(2)
    seeds = ["[123m,2][4444p]789sEEECC|ES1000|cf", "[W1 W2 W3,1] B4 B4", "【东东东】一二三万 红中"]
    outcomes = set()
    for _ in range(4000):
        text = list(rng.choice(seeds))
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(text))
            text[place : place + rng.randrange(3)] = rng.choices(PIECES, k=rng.randrange(2))
        outcomes.add(assert_hand_or_error("".join(text)))
    assert outcomes >= {"hand", "bad_notation", "ambiguous", "bad_meld", "tile_count"}


def assert_hand_or_error(text):
    try:
        hand = Hand.parse(text)
    except McrError as error:
        message, code = str(error), error.code
    else:
        assert Hand.parse(str(hand)) == hand
        return "hand"
    assert message.isprintable()
    return code
