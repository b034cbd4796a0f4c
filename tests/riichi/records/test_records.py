"""Reading the three formats, checking what they say, and writing mjson."""

import json
import re
from functools import cache

import pytest

from mahjong_spi import SYSTEM, RecordError, RequestError
from riichi_rulepack.play import Rules
from riichi_rulepack.records.log import MAX_GAME_LENGTH
from tests.riichi.players import varied_hands
from tests.riichi.records.sites import as_mjlog, as_mjson, as_tenhou_json, problems, read, replayed
from tests.riichi.table import (
    JUNK,
    NAMES,
    ON_3M,
    PACK,
    act,
    dealt,
    finished,
    new_match,
    played,
    scenario,
    to_the_end,
)

each_format = pytest.mark.parametrize("write", [as_mjlog, as_tenhou_json, as_mjson])


@cache
def game(**rules):
    return [game.hand for game in varied_hands(5, Rules(rounds=4, **rules))]


@cache
def rare_hands():
    return [to_the_end(scenario(found.name)[-1].game.hand) for found in PACK.scenarios()]


def ron():
    return played(dealt(JUNK, ON_3M[0], draws="3m"), "0 3m; 1 win")


def assert_reads_back(text, hands):
    (record,) = read(text)
    assert record.players == NAMES
    assert [hand.problems for hand in record.hands] == [()] * len(hands)
    assert [hand.payments for hand in record.hands] == [hand.outcome.payments for hand in hands]
    assert [replayed(hand).payments for hand in record.hands] == [h.payments for h in record.hands]
    return record


@each_format
@pytest.mark.parametrize("rules", [{}, {"red_fives": False, "open_tanyao": False}])
def test_a_whole_game_is_read_with_its_lobbys_rules(write, rules):
    record = assert_reads_back(write(game(**rules)), game(**rules))
    assert record.hands[0].state.game.rules == Rules(rounds=4, **rules)


@each_format
def test_every_rare_ending_is_read(write):
    for hand in rare_hands():
        record = assert_reads_back(write([hand]), [hand])
        assert replayed(record.hands[0]).facts["ending"] == hand.outcome.ending


def test_a_log_that_names_no_ending_length_scores_or_sticks_is_followed():
    optional = ("reason", "kyoku_first", "aka_flag", "open_tanyao", "kyotaku", "scores", "pai")

    def bare(hands):
        for message in map(json.loads, as_mjson(hands).splitlines()):
            needed = ("pai",) if message["type"] != "hora" else ()
            yield json.dumps({k: v for k, v in message.items() if k in needed or k not in optional})

    assert_reads_back("\n".join(bare(game())), game())
    for hand in rare_hands()[:-2]:
        assert_reads_back("\n".join(bare([hand])), [hand])


def test_a_pon_of_the_second_of_two_like_discards_is_put_in_its_place():
    # Seat 3 lets the first N go, is skipped by seat 0's pon, and calls the second.
    hand = dealt("NNEE", "E", "", "NN1p", draws="1s1s")
    hand = played(hand, "0 N; 1 E; 0 pon:E,E; 0 N; 3 pon:N,N; 3 1p")
    assert_reads_back(as_tenhou_json([to_the_end(hand)]), [to_the_end(hand)])


def test_a_file_may_hold_many_games_blank_lines_or_spread_json():
    assert len(read(f"\n{as_mjson([ron()])}\r\n{as_mjson([ron()])}\n\n")) == 2
    assert len(read(f"{as_tenhou_json([ron()])}\n\n{as_tenhou_json([ron()])}\n")) == 2
    assert_reads_back(as_tenhou_json(game(), indent=1), game())


def test_a_disconnection_and_a_return_change_nothing():
    log = as_mjlog([ron()]).replace("<AGARI", '<BYE who="2"/><UN n2="%41"/><AGARI')
    assert_reads_back('<?xml version="1.0" encoding="UTF-8"?>\n' + log, [ron()])


def test_an_mjlog_that_is_cut_short_says_so():
    assert read(as_mjlog(game()[:-1]))[0].remarks == ("the log stops without final standings",)


def test_guests_of_one_name_are_told_apart():
    log = re.sub(r'(n\d)="\w+"', r'\1="%E5%90%8D"', as_mjlog([ron()]))
    assert read(log)[0].players == ("名 (1)", "名 (2)", "名 (3)", "名 (4)")


# What is wrong with a record


def changed(hands, nth, kind, **fields):
    """An mjson log in which one message says something else."""
    messages = [json.loads(line) for line in as_mjson(hands).splitlines()]
    [message for message in messages if message["type"] == kind][nth].update(fields)
    return "\n".join(map(json.dumps, messages))


def test_a_changed_payment_is_handed_on_for_the_host_to_compare():
    (hand,) = read(as_mjlog([ron()]).replace("250,-26,250,26", "250,-39,250,39"))[0].hands
    assert (hand.payments, replayed(hand).payments) == ((-3900, 3900, 0, 0), (-2600, 2600, 0, 0))


def test_a_changed_first_payment_of_a_double_ron_is_not_lost():
    hand = scenario("double ron")[-1].game.hand
    (recorded,) = read(as_mjlog([hand]).replace("250,-29,250,29", "250,-39,250,39"))[0].hands
    assert recorded.payments != hand.outcome.payments


@pytest.mark.parametrize(
    ("kind", "fields", "problem"),
    [
        ("dahai", {"pai": "2m"}, "move 2 (Ann: discard 2m): the hand lacks 2m"),
        ("dahai", {"actor": 1}, "move 2 (Bo: discard 3m): Ann is to discard here"),
        ("tsumo", {"actor": 3}, "move 1 (Di: draw 3m): Ann is to draw here"),
        ("tsumo", {"pai": "F"}, "move 2 (Ann: discard 3m): the hand lacks 3m"),
        ("hora", {"actor": 2}, "move 3 (Cy: win 3m): the hand is not complete"),
        ("hora", {"target": 3}, "move 3 (Bo: win 3m): Di has no tile on offer"),
        ("hora", {"pai": "6m"}, "move 3 (Bo: win 6m): the tile in play is 3m"),
        ("hora", {"type": "ryukyoku"}, "move 3 (the hand is drawn): Bo is to draw here"),
        ("hora", {"type": "end_kyoku"}, "after move 2: the record stops before the hand's result"),
        (
            "hora",
            {"scores": [0, 0, 0, 0]},
            "the scores should be (22400, 27600, 25000, 25000), and",
        ),
        ("start_kyoku", {"oya": 1}, "the dealer's seat should be 0, and the record has 1"),
        ("start_kyoku", {"tehais": [["E"] * 13] * 4}, "the deal or the dora have one E too many"),
    ],
)
def test_the_move_at_which_a_record_goes_wrong_is_named(kind, fields, problem):
    (found,) = problems(changed([ron()], 0, kind, **fields))
    assert found.startswith(problem)


def test_a_win_in_furiten_is_called_that():
    hand = played(dealt(JUNK, ON_3M[0], "3m", draws="PP3m"), "0 P; 1 P; 2 3m; 1 win")
    log = as_mjson([hand]).replace('"actor": 1, "pai": "P"', '"actor": 1, "pai": "3m"')
    assert problems(log) == ["move 7 (Bo: win 3m): the player is furiten"]


def test_a_wrong_kind_of_draw_and_a_missing_indicator_are_found():
    winds = as_mjlog([scenario("four winds")[-1].game.hand]).replace("kaze4", "kan4")
    assert "ends in four winds, and the record has four kans" in problems(winds)[0]
    kan = re.sub("<DORA.*?>", "", as_mjlog([scenario("a closed kan in riichi")[-1].game.hand]))
    assert "2 dora indicators are due, and the record has 1" in problems(kan)[0]


@pytest.mark.parametrize(
    ("kind", "nth", "fields", "problem"),
    [
        ("start_kyoku", 1, {"honba": 7}, "the hand should be East"),
        ("start_kyoku", 1, {"kyotaku": 7}, "the riichi sticks on the table should be"),
        ("start_kyoku", 1, {"scores": [25_001] * 4}, "the scores at the deal should be"),
        ("end_game", 0, {"scores": [25_000] * 4}, "the final scores should be"),
        ("start_game", 0, {"kyoku_first": 0}, "the game goes on to South"),
    ],
)
def test_what_joins_the_hands_of_a_game_is_checked(kind, nth, fields, problem):
    assert problems(changed(game(), nth, kind, **fields))[0].startswith(problem)


def test_a_hand_after_the_games_end_and_wrong_final_points_are_found():
    assert "the record goes on" in problems(as_mjlog([*game(), game()[0]]))[0]
    log = re.sub(r'(owari="-?\d+),[^,]*', r"\1,99.0", as_mjlog(game()))
    assert problems(log)[0].startswith("the final points should be")
    (record,) = read(log.replace("<GO ", '<GO rule="1234" '))
    assert "house rules" in record.remarks[0]
    assert not record.hands[-1].problems


@pytest.mark.parametrize(
    ("write", "old", "new", "cause"),
    [
        (as_mjlog, 'type="169"', 'type="185"', "three-player"),
        (as_tenhou_json, "鳳南", "三鳳南", "three-player"),
        (as_mjson, ', "Di"]', "]", "three-player"),
        (as_mjson, '"tehais": [["1m"', '"tehais": [["?"', "line 2: the log hides"),
        (as_mjson, '"dahai"', '"dahoi"', "line 4: .*dahoi"),
        (as_mjlog, "<mjloggm", '<!DOCTYPE m [<!ENTITY a "b">]><mjloggm', "DTD or entities"),
        (as_mjlog, "</mjloggm>", "", "not well-formed XML"),
        (as_mjlog, 'oya="0"', 'oya="x"', "element 3, <INIT>: oya must be a whole number"),
        (as_mjlog, "<AGARI", "<T200/><AGARI", "there is no tile 200"),
        (as_tenhou_json, "[13]", "[59]", "hand 1: there is no tile 59"),
        *[
            pytest.param(write, end, " " * MAX_GAME_LENGTH + end, "longer than the limit", id=end)
            for write, end in ((as_mjlog, "<AGARI"), (as_mjson, '"hora"'), (as_tenhou_json, "[13]"))
        ],
    ],
)
def test_a_file_that_cannot_be_read_is_refused_by_its_cause(write, old, new, cause):
    text = write([ron()])
    assert old in text
    with pytest.raises(RecordError, match=cause):
        read(text.replace(old, new, 1))


@pytest.mark.parametrize("head", ["", "<html>", '{"log": [{"output": 1}]}', '[{"type": "tsumo"}]'])
def test_other_files_are_not_recognised(head):
    assert not PACK.recognises(head)


@pytest.mark.parametrize("write", [as_tenhou_json, as_mjson])
def test_json_reads_the_same_indented_or_in_an_array(write):
    text = write([ron()]) + "\n"
    values = [json.loads(line) for line in text.splitlines() if line] * 2
    indented = "\n".join(json.dumps(value, indent=2, sort_keys=True) for value in values)
    assert read(indented) == read(json.dumps(values, indent=1)) == read(text) * 2


# Writing


def test_an_exported_match_reads_back_to_the_same_standings():
    states = finished(new_match(length="east"))
    lines = list(PACK.export("mjson", iter(states)))
    assert json.loads(lines[-1])["scores"] == list(PACK.results(states[-1]).scores)
    (record,) = read("\n".join(lines))
    assert [replayed(hand) for hand in record.hands] == list(PACK.results(states[-1]).hands)
    assert not problems("\n".join(lines))


def test_a_match_in_play_or_stopped_is_exported_as_far_as_it_went():
    *playing, ended = scenario("double ron")
    assert json.loads([*PACK.export("mjson", playing)][-1])["type"] == "dahai"
    lines = list(PACK.export("mjson", [*playing, ended, act(ended, SYSTEM, "end_match")]))
    assert json.loads(lines[-1])["type"] == "end_game"
    assert not problems("\n".join(lines))
    with pytest.raises(RequestError, match="does not write"):
        PACK.export("mjlog", playing)


def test_a_win_is_read_though_shift_jis_has_garbled_its_word():
    assert_reads_back(as_tenhou_json([ron()]).encode("cp932").decode("gbk", "replace"), [ron()])
