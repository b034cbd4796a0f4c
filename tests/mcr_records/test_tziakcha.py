"""tziakcha's games, by our own reader and through the contract."""

import json
from collections import Counter

import pytest
from click.testing import CliRunner

from mahjong_host import check_record, read_records, record_page, review_record
from mahjong_host.cli import main as rulepack
from mcr_rulepack.botzone import LogError
from mcr_rulepack.cli import main as mcr
from mcr_rulepack.play import PASS, WIN, Act, deal
from mcr_rulepack.play.stacking import stacked_wall
from mcr_rulepack.records import read_hands
from mcr_rulepack.records.tziakcha import MAX_SCRIPT
from tests.mcr_records.sites import (
    ACCOUNT,
    ADDRESS,
    NAMES,
    RULES,
    as_script,
    as_session,
    as_step,
    eager_hand,
    packed,
)
from tests.play.table import IDLE, discard, move, play, tiles

OPENING = [(seat, PASS) for seat in range(4)]
WAITS_ON_3M = "12456789m234p55s"
CHEAP = "12m456m789s567p66s"


def hand(*hands, moves, draws="", replacements=""):
    wall = stacked_wall([tiles(each) for each in hands], tiles(draws), tiles(replacements))
    return play(deal(wall, RULES), *OPENING, *moves)


def won():
    """East discards the 3m. It would give South under 8 points, and West wins on it."""
    east = "3m2277s148pESWNCF P"
    return hand(east, CHEAP, WAITS_ON_3M, IDLE[1], moves=[(0, discard("3m")), (1, PASS), (2, WIN)])


def checked(path):
    [(pack, record)] = read_records(path)
    return list(check_record(pack, record))


def test_every_kind_of_move_is_followed(saved):
    acts = Counter()
    for seed in range(25):
        state = eager_hand(seed)
        path = saved({"step": as_step(state)})
        [ours], [hosts] = read_hands(path), checked(path)
        assert (ours.problems, hosts.problems) == ((), ())
        assert ours.end.history == state.history
        assert ours.scores == hosts.scores == state.outcome.payments
        acts.update(event.act for event in state.history)
    assert set(acts) == set(Act) - {Act.PASS}


def test_a_concealed_kong_with_no_bit_set_is_no_announcement(saved):
    moves = [(0, move(Act.CONCEALED_KONG, "1m")), (0, WIN)]
    step = as_step(hand("1111m234567s789pE", moves=moves, replacements="E"))
    assert [5, 0] in [action[:2] for action in step["a"]]
    [read] = read_hands(saved(step))
    assert read.ok


def test_a_robbed_kong_is_paid_by_its_owner(saved):
    hands = "3m2266s147pESWNCF", "33m19s19pESWNCFP", WAITS_ON_3M
    pung = [(0, discard("3m")), (1, move(Act.PUNG, "3m")), (2, PASS), (1, discard("P"))]
    around = [(2, discard("E")), (3, discard("S")), (0, discard("W"))]
    robbed = [(1, move(Act.ADDED_KONG, "3m")), (2, WIN)]
    state = hand(*hands, IDLE[1], moves=[*pung, *around, *robbed], draws="ESW3m")
    [read] = checked(saved(as_step(state)))
    assert read.ok
    assert "robbing Bo's kong" in read.result.summary


@pytest.mark.parametrize(
    "form",
    [
        lambda step: step,
        lambda step: json.dumps({"id": "h1", "step": step}, indent=1, sort_keys=True),
        as_script,
        lambda step: [as_script(step)],
        lambda step: as_session([step]),
        lambda step: {"id": "s1", "periods": 1, "records": [as_script(step)]},
    ],
)
def test_a_hand_reads_the_same_however_it_was_saved(saved, form):
    path = saved(form(as_step(won())))
    [read] = read_hands(path)
    assert (read.ok, read.players, read.end.history) == (True, NAMES, won().history)
    assert [each.scores for each in checked(path)] == [won().outcome.payments]


def test_a_session_is_one_record_with_its_standings_in_the_order_of_its_players(saved):
    ann, bo, cai, dee = NAMES
    steps = [
        as_step(won(), 3, (dee, ann, bo, cai), (5, -10, 20, -15)),
        as_step(won(), 4, (bo, ann, dee, cai), (1, 2, 3, -6)),
    ]
    path = saved(as_session(steps, (cai, ann, dee, bo)))
    [(pack, record)] = read_records(path)
    assert record.players == (cai, ann, dee, bo)
    views = [pack.public_view(each.state) for each in record.hands]
    assert [view.hand for view in views] == [4, 5]
    assert [view.facts["seating"] for view in views] == [(2, 1, 3, 0), (3, 1, 2, 0)]
    assert [[each.score for each in view.players] for view in views] == [
        [-15, -10, 5, 20],
        [-6, 2, 3, 1],
    ]
    assert [(each.ok, each.result.winners) for each in checked(path)] == [
        (True, (3,)),
        (True, (2,)),
    ]
    _, second = read_hands(path)
    view = second.view(second.decisions[0])
    assert (view.scores, view.hand_number, view.prevalent) == ((1, 2, 3, -6), 4, 1)


def test_players_without_names_change_seats_as_the_book_says(saved):
    blank = ("",) * 4
    first, fifth = read_hands(saved(as_session([as_step(won(), n, blank) for n in (0, 4)], blank)))
    assert (first.seating, fifth.seating) == ((0, 1, 2, 3), (1, 0, 3, 2))


@pytest.mark.parametrize(("shared", "penalty"), [(1, (10, -30, 10, 10)), (False, (0, -40, 0, 0))])
@pytest.mark.parametrize("goes_on", [True, False])
def test_a_false_win_is_shown_with_its_penalty(saved, shared, penalty, goes_on):
    step = as_step(won(), z=shared)
    *before, win = step["a"]
    paid = tuple(a + b * goes_on for a, b in zip(penalty, step["s"], strict=True))
    step |= {"a": [*before, [16 + 6, 8, 0], *[win] * goes_on], "s": paid}
    step["b"] = (1 << 9) + step["b"] * goes_on
    [(pack, record)] = read_records(saved(step))
    [read] = check_record(pack, record)
    assert (read.ok, read.scores, read.result.winners) == (True, paid, (2,) * goes_on)
    assert f"False win by Bo ({penalty[1]}): South declares a win with only" in read.result.summary
    assert "False win by Bo" in record_page(pack, record)


def test_an_outranked_claim_is_no_decision_to_pass(saved):
    step = as_step(won())
    step["a"].insert(-1, [16 + 3, 0, 0])
    [(pack, record)] = read_records(saved(step))
    assert [each.ok for each in check_record(pack, record)] == [True]
    assert review_record(pack, record, 1).decisions == 0


def test_house_settings_that_we_do_not_play_are_named(saved):
    [(_, usual)] = read_records(saved(as_step(won())))
    [(_, house)] = read_records(saved(as_step(won(), l=6, b=10, bl=True)))
    assert usual.remarks == ()
    for remark, words in zip(house.remarks, ["minimum is 6", "is 10", "blessings"], strict=True):
        assert words in remark


@pytest.mark.parametrize(
    ("key", "change", "code"),
    [
        ("s", lambda paid: paid[::-1], "payments"),
        ("a", lambda actions: actions[:-2], "unfinished"),
        ("a", lambda actions: [*actions[:-1], [16 + 4, 64 + 2, 0]], "illegal_move"),
        ("a", lambda actions: [*actions, [2, 0, 0]], "illegal_move"),
        ("a", lambda actions: [*actions[:-1], [16 + 7, 135, 0]], "tile"),
        ("a", lambda actions: [*actions[:-1], [48 + 7, 0, 0]], "event"),
        ("a", lambda actions: [[2, 200, 0]], "tile"),
        ("a", lambda actions: [[15, 0, 0]], "event"),
    ],
)
def test_a_hand_that_breaks_the_rules_has_one_problem(saved, key, change, code):
    step = as_step(won())
    path = saved(step | {key: change(step[key])})
    [ours], [hosts] = read_hands(path), checked(path)
    assert [each.code for each in ours.problems] == [code]
    assert len(hosts.problems) == 1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda step: step | {"w": step["w"][2:]}, "w: expected"),
        (lambda step: step | {"w": "00" * 144}, "each tile exactly once"),
        (lambda step: step | {"d": 0}, "dice"),
        (lambda step: step | {"a": [[0, 0, 0]] * 2001}, "2000"),
        (lambda step: {"script": "???"}, "cut short"),
        (lambda step: {"script": "bm90IHpsaWI="}, "not base64 of zlib"),
        (lambda step: {"script": as_script(step)["script"][:200]}, "cut short"),
        (lambda step: {"script": packed(b" " * (MAX_SCRIPT + 1))}, "inflates to more than"),
        (lambda step: {"script": packed(b"{" + ACCOUNT.encode())}, "does not hold JSON"),
        (lambda step: {"periods": 16, "records": [{"i": "h1"}]}, "holds none of its hands"),
    ],
)
def test_a_damaged_hand_is_refused_with_its_cause(saved, damage, cause):
    with pytest.raises(LogError, match=cause):
        list(read_hands(saved(damage(as_step(won())))))


def test_a_damaged_hand_does_not_hide_the_rest_of_its_session(saved):
    steps = [as_step(won(), 0), as_step(won(), 1) | {"w": ""}, as_step(won(), 2)]
    result = CliRunner().invoke(rulepack, ["check", saved(as_session(steps))])
    assert result.exit_code == 1
    assert result.stdout.count(": ok, ") == 2
    assert "hand 2 of the session" in result.stderr


def test_no_account_or_address_reaches_any_output(saved, tmp_path):
    text = json.dumps(as_session([as_step(won())]))
    broken = [text.replace(f'"{secret}', secret, 1) for secret in (ACCOUNT, ADDRESS)]
    page = tmp_path / "page.html"
    for each in text, *broken, text[text.index(ACCOUNT) :], text[text.index(ADDRESS) :]:
        path = saved(each)
        shown = "".join(
            CliRunner().invoke(command, [*words, path], catch_exceptions=False).output
            for command, *words in [
                (mcr, "check", "--json"),
                (mcr, "advise", "--trials", "5", "--log"),
                (rulepack, "check", "--json"),
                (rulepack, "review", "--seat", "2", "--html", str(page)),
            ]
        )
        assert ("Ann" in shown) == (each == text)
        assert ACCOUNT not in shown + page.read_text(encoding="utf-8")
        assert ADDRESS not in shown + page.read_text(encoding="utf-8")
