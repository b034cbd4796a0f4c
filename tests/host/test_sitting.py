"""`rulepack play --human`, driven as a player types."""

import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from mahjong_host import Offer, Scene, View, load_pack
from mahjong_host.cli import main
from mahjong_host.cli.sitting.board import Board, TerminalScene
from mahjong_host.cli.sitting.menu import Menu
from mahjong_spi import Action
from mcr_rulepack.play import deal
from mcr_rulepack.play.stacking import stacked_wall
from tests import example_pack
from tests.examples import packs
from tests.pack.matches import PACK, after, create
from tests.play.table import tiles

MCR = ["play", "mcr", "--seed", "5", "--bots", "efficient", "--human", "0", "--option", "hands=2"]


def sit(typed, *more, command=MCR, **how):
    result = CliRunner().invoke(main, [*command, *more], input=typed, **how)
    assert result.exit_code == 0, result.output
    return result


def sight_of(state, player, pack=PACK):
    offers = tuple(Offer(action.key, action) for action in pack.legal_actions(state, player))
    view = View(pack.public_view(state), pack.private_view(state, player), offers, 0, None)
    scene = Scene(view, pack.notes(state, player), pack.picks(state, player))
    return TerminalScene(scene, pack.descriptor, player)


def holding(text):
    return sight_of(create().state.with_hand(deal(stacked_wall([tiles(text)]))), 0)


def meant(sight, text):
    return [reply.offer.action.label for reply in Menu(sight).meant_by(text)]


def plain(lines):
    return [re.sub(r"\x1b\[\d+m", "", line) for line in lines]


def test_the_hand_is_sorted_with_the_drawn_tile_apart_above_its_numbers():
    assert plain(Board(holding("CE9p1s987654321m5m"), glyphs=False).hand(numbered=True)) == [
        "  1m  2m  3m  4m  5m  6m  7m  8m  9m  1s  9p  E   C     5m",
        "  1   2   3   4   5   6   7   8   9   10  11  12  13    14  ",
    ]


def test_the_table_shows_winds_melds_rivers_and_the_tile_in_play():
    lines = plain(Board(sight_of(after("a kong is robbed", 8), 2), glyphs=False).table())
    assert lines[0].endswith("87 tiles left --")
    assert [line.split()[0] for line in lines if line[0].isalpha()] == [
        *("North", "East", "South", "West")
    ]
    assert any("[3m 3m 3m]" in line for line in lines)
    assert any(">3m<" in line for line in lines)


@pytest.mark.parametrize(
    "typed", ["3m", " 3M ", "3", "３ｍ", "3 characters", "W3", "discard 3m", "🀉", "🀉\ufe0f"]
)
def test_a_tile_is_chosen_by_any_of_its_names_or_its_number(typed):
    assert meant(holding("CE9p1s987654321m5m"), typed) == ["Discard 3 Characters"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *[(typed, "8 Characters") for typed in ("八万", "八萬", "8万", "捌萬", "打 八万")],
        *[("九筒", "9 Dots"), ("九餅", "9 Dots"), ("一索", "1 Bamboo"), ("幺鸡", "1 Bamboo")],
        *[("东", "East Wind"), ("東風", "East Wind"), ("中", "Red Dragon"), ("紅中", "Red Dragon")],
    ],
)
def test_a_tile_is_chosen_by_its_chinese_name(typed, name):
    assert meant(holding("CE9p1s987654321m5m"), typed) == [f"Discard {name}"]


def test_a_red_five_answers_to_the_plain_name_only_when_it_has_no_plain_twin():
    riichi, held = load_pack("riichi"), ("5m", "5mr", "5pr", "P", "F")
    faces = {face.id: face for face in riichi.descriptor.faces}
    actions = [Action(0, f"d{n}", f"Discard {face}", (n,)) for n, face in enumerate(held)]
    sight = SimpleNamespace(
        view=SimpleNamespace(offers=[Offer(action.key, action) for action in actions]),
        faces=dict(enumerate(faces[face] for face in held)),
        hand=list(range(len(held))),
        picks={},
    )
    chosen = [meant(sight, typed) for typed in ("五万", "赤五万", "五筒", "白", "發")]
    assert chosen == [[f"Discard {face}"] for face in held]


@pytest.mark.parametrize("typed", ["", "2s", "15", "0", "-", "win"])
def test_what_is_not_offered_means_nothing(typed):
    assert meant(holding("CE9p1s987654321m5m"), typed) == []


def test_a_letter_that_fits_a_tile_and_a_call_is_never_guessed():
    sight = holding("123456789m234pWW")
    assert meant(sight, "w") == ["Discard West Wind", "Win"]
    assert meant(sight, "win") == meant(sight, "15") == ["Win"]
    assert meant(sight, "14") == ["Discard West Wind"]


def test_claims_are_chosen_by_number_or_first_letters():
    sight = sight_of(after("a kong is robbed", 1), 1)
    assert meant(sight, "1") == meant(sight, "pu") == ["Pung 3 Characters"]
    assert meant(sight, "p") == ["Pung 3 Characters", "Pass"]


def test_a_whole_match_fits_80_columns_of_ascii_and_shows_each_win():
    output = sit("hint\nhelp\ntiles\ntable\n" + "1\n" * 300).output
    assert "Final standings, after 2 hands" in output
    assert output.count(" wins ") == output.count("Total") == 2
    assert "Hint: Discard" in output
    assert output.isascii()
    assert max(map(len, output.splitlines())) <= 80


def test_long_and_hostile_names_stay_text_and_within_the_width():
    names = f"\x1b[2J,{'東' * 64},{'x' * 64},[bold]"
    output = sit("1\n" * 300, "--players", names, color=True).output
    assert "\x1b[2J" not in output
    assert "[bold]" in output
    assert max(map(cell_len, plain(output.splitlines()))) <= 80


def test_a_typo_asks_again_and_plays_nothing():
    output = sit(b"zz\n\xff\xfe\n" + b"x" * 100_000 + b"\n").output
    assert output.count("is not one of your choices") == 3
    assert "discards" not in output


def test_no_color_is_honoured():
    assert "\x1b[" in sit("", color=True).output
    assert "\x1b[" not in sit("", color=True, env={"NO_COLOR": "1"}).output


def test_leaving_and_resuming_ends_as_an_unbroken_match_does(tmp_path):
    stored = "--db", str(tmp_path / "club.db"), "--match", "friday"
    assert "same command" in sit("1\n" * 5, *stored).output
    assert "same command" in sit("1\nquit\n", *stored).output
    resumed, unbroken = sit("1\n" * 300, *stored, "--json"), sit("1\n" * 300, "--json")
    assert json.loads(resumed.stdout)["state_hash"] == json.loads(unbroken.stdout)["state_hash"]


def test_no_bot_takes_a_persons_seat_unless_it_is_named(tmp_path):
    stored = "--db", str(tmp_path / "club.db"), "--match", "friday"
    sit("1\nquit\n", *stored)

    def resume(*more):
        return CliRunner().invoke(main, ["play", "mcr", *stored, *more], "quit\n")

    for more in ((), ("--human", "1"), ("--bots", "efficient")):
        refused = resume(*more)
        assert (refused.exit_code, "resume with --human 0" in refused.stderr) == (1, True)
    assert json.loads(resume("--bots", ",".join(["efficient"] * 4), "--json").stdout)["finished"]


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_ctrl_c_leaves_cleanly():
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from mahjong_host.cli import main; main()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", code, *MCR], **pipes) as process:
        seen = b""
        while not seen.endswith(b"> ") and (more := process.stdout.read1()):
            seen += more
        process.send_signal(2)
        assert process.wait(60) == 0
        assert b"You left" in process.stdout.read()
        assert process.stderr.read() == b""


def test_another_pack_plays_the_same_way(tmp_path, monkeypatch):
    example_pack.expose(tmp_path, monkeypatch)
    command = ["play", "bamboo", "--seed", "1", "--human", "1", "--glyphs"]
    output = sit("hint\n" + "1\n" * 200, command=command).output
    assert "Final standings" in output
    assert "neighbours" in output
    assert "🀐" in output


SICHUAN = packs.imported("sichuan").Sichuan()
(DOUBLE_WIN,) = SICHUAN.scenarios()


@pytest.mark.parametrize(
    "typed",
    [
        "1p 2p 4p",
        "124p",
        "8 9 11",
        "1 dots, 2 dots, 4 dots",
        "１ｐ，9，4P",
        "11 2p 1p",
        "一二四筒",
        "一饼、二饼、4饼",
    ],
)
def test_several_tiles_are_picked_by_their_names_or_numbers(typed):
    (reply,) = Menu(sight_of(DOUBLE_WIN.state, 0, SICHUAN)).meant_by(typed)
    assert (reply.offer.action.label, sorted(reply.picked)) == ("Pass three dots", [7, 8, 10])


@pytest.mark.parametrize("typed", ["1p 2p", "1p 2p 3p 4p", "1p 2p 1m", "1p 1p 2p", "8 8 9", "1"])
def test_a_pick_needs_the_right_number_of_tiles_from_one_offer(typed):
    assert meant(sight_of(DOUBLE_WIN.state, 0, SICHUAN), typed) == []


def test_badges_and_marks_show_beside_players_and_tiles():
    state = packs.after(SICHUAN, DOUBLE_WIN.state, DOUBLE_WIN.script)
    lines = plain(Board(sight_of(state, 0, SICHUAN), glyphs=False).table())
    assert lines.count("  Void in dots, Has won on 5s") == 2
    assert "  aside 5s+" in lines


def test_a_player_alone_sees_their_pending_answer():
    state = after("three players win on one discard", 2)
    tables = [plain(Board(sight_of(state, player), glyphs=False).table()) for player in (3, 1)]
    assert ["  Your answer: Win" in lines for lines in tables] == [True, False]


def test_a_person_picks_three_tiles_in_a_real_match(tmp_path, monkeypatch):
    example_pack.pip_install(packs.EXAMPLES / "sichuan", tmp_path)
    example_pack.add_to_path(tmp_path, monkeypatch)
    command = ["play", "sichuan", "--seed", "1", "--human", "0"]
    hinted = re.search(r"Hint: Pass three \w+: (.*)", sit("hint\n", command=command).output)[1]
    output = sit(f"{hinted}\n1\n", command=command).output
    assert 1 <= output.count("pick 3 of") <= 3
    assert "passes three tiles to" in output
    assert "  Void in characters" in output
