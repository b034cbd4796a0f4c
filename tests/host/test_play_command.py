"""`rulepack play` and `rulepack replay`."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization

from mahjong_host import Journal, LoadedPack, Table, load_pack
from mahjong_spi import MatchSetup, PackError, seed_from
from tests.golden.make_hosting import KEY
from tests.host.commands import as_json, complaint, run
from tests.host.tables import PACK, new_table, play

pytestmark = pytest.mark.usefixtures("bamboo_installed", "in_a_folder_of_its_own")
STORED = "--db club.db --match m"


def test_play_shows_each_hand_with_its_payments_and_then_the_standings():
    text = run("play bamboo --seed 3 --players Ann,Bo,Cy").stdout
    assert (
        "Hand 2\n"
        "  Ann wins on Bo's discard\n"
        "    Complete hand  2\n"
        "  Ann  +2  now   2\n"
        "  Bo   -2  now  -4\n"
        "  Cy    0  now   2\n"
    ) in text
    assert text.splitlines()[-3].split() == ["1.", "Cy", "(tidy)", "4"]


def test_the_hash_follows_from_the_seed_options_and_bots():
    def hash_of(arguments):
        return as_json(f"play bamboo {arguments}")["state_hash"]

    base = "--seed 1 --bots random"
    assert hash_of(base) == hash_of(f"--seed 1 --bots random,random,random {STORED}")
    others = [base, "--seed 2 --bots random", "--seed 1", f"{base} --option hands=2", "", ""]
    assert len(set(map(hash_of, others))) == len(others)


def test_the_number_of_players_follows_the_bots_or_the_profile():
    assert len(as_json("play bamboo --bots tidy,random")["scores"]) == 2
    assert len(as_json("play bamboo --profile short")["scores"]) == 4


def test_the_same_command_resumes_a_match_and_then_prints_its_result():
    setup = MatchSetup(("Player 0", "Player 1", "Player 2"), seed_from(1))
    with Journal("club.db") as journal:
        play(Table.create(load_pack("bamboo"), setup, match="m", journal=journal), 7)
    command = "play bamboo --seed 1 --bots random"
    resumed = as_json(f"{command} {STORED}")
    assert resumed["state_hash"] == as_json(command)["state_hash"]
    assert resumed == as_json(f"{command} {STORED}") == as_json(f"play bamboo {STORED}")


@pytest.mark.parametrize(
    "other", ["--seed 2", "--option hands=2", "--bots random", "--profile short", "--players A,B,C"]
)
def test_a_stored_match_is_not_passed_off_as_a_different_one(other):
    run(f"play bamboo --seed 1 {STORED}")
    assert other.split()[0] in complaint(f"play bamboo {other} {STORED}")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nothing", "no pack named 'nothing'"),
        ("bamboo --bots clever", "no bot 'clever'"),
        ("bamboo --bots tidy,tidy,tidy,tidy", "2 or 3 players"),
        ("bamboo --bots tidy,tidy --players A,B,C", "2 bots for 3 players"),
        ("bamboo --option hands", "NAME=VALUE"),
        ("bamboo --option hands=99", "from 1 to 16"),
        ("bamboo --minutes nan", "time limit"),
        ("bamboo --db missing/club.db --match m", "missing/club.db"),
    ],
)
def test_bad_input_gets_one_line_that_names_it(arguments, cause):
    assert cause in complaint(f"play {arguments}")


def test_a_file_needs_a_match():
    assert "go together" in run("play bamboo --db club.db", status=2).stderr


def test_a_timed_match_ends_after_the_hand_in_which_time_ran_out():
    assert as_json("play bamboo --minutes 0.000001")["hands"] == 1


def test_names_stay_text_in_the_terminal():
    text = run("play bamboo --seed 3 --players", "\x1b[2J,[red]Bo,小明").stdout
    assert "\\x1b[2J" in text
    assert "[red]Bo" in text
    assert "\x1b" not in text


def test_replay_confirms_the_result_and_reveals_the_seed():
    played = as_json(f"play bamboo --seed 1 {STORED}")
    replayed = as_json(f"replay club.db --match m --commitment {played['commitment'].upper()}")
    assert played.items() <= replayed.items()
    assert replayed["seed"] == seed_from(1).hex()
    assert replayed["played_by"] == [{"version": "1.0.0", "release": None}]
    assert "follow from its seed" in run("replay club.db").stdout
    assert "not played from" in complaint(f"replay club.db --commitment {'0' * 64}")


def test_replay_keeps_the_seed_of_an_unfinished_match_secret():
    with Journal("club.db") as journal:
        play(new_table(journal=journal), 3)
    assert as_json("replay club.db")["seed"] is None
    assert seed_from(1).hex() not in run("replay club.db").stdout


def test_replay_refuses_an_edited_match():
    run(f"play bamboo {STORED}")
    with closing(sqlite3.connect("club.db")) as sql:
        sql.executescript("DELETE FROM entries WHERE sequence = 2")
    assert "has been altered" in complaint("replay club.db --match m")


def test_replay_lists_the_matches_when_it_cannot_tell_which():
    run(f"play bamboo {STORED}")
    run("play bamboo --db club.db --match n")
    assert "'m', 'n'" in complaint("replay club.db")
    assert "'m', 'n'" in complaint("replay club.db --match typo")


def test_another_hosts_journal_needs_that_hosts_key():
    run("keygen other.pem")
    run(f"play bamboo {STORED} --key other.pem")
    assert "unknown key" in complaint("replay club.db")
    assert as_json("replay club.db --key other.pem")["finished"]


def test_mcr_plays_through_its_entry_point_and_replays():
    played = as_json(f"play mcr --seed 1 --bots simple --option hands=1 {STORED}")
    assert (played["hands"], sum(played["scores"])) == (1, 0)
    assert as_json("replay club.db")["state_hash"] == played["state_hash"]


def test_a_mistyped_pack_leaves_no_journal_behind(tmp_path):
    assert "no pack named" in complaint(f"play bambo {STORED}")
    assert not (tmp_path / "club.db").exists()


class Later(type(PACK)):
    descriptor = replace(PACK.descriptor, version="1.1.0")

    def results(self, state):
        results = super().results(state)
        return results._replace(scores=tuple(2 * score for score in results.scores))


@pytest.fixture
def store(monkeypatch):
    """The packs by the names that load them, after an upgrade that doubles the scores."""
    packs = {"bamboo": Later(), "bamboo==1.1.0": Later(), "bamboo==1.0.0": PACK}

    def load(name):
        if name not in packs:
            raise PackError(f"{name} is not installed")
        return LoadedPack(packs[name], None)

    monkeypatch.setattr("mahjong_host.cli.storage.load_pack", load)
    return packs


@pytest.mark.parametrize("command", [f"play bamboo {STORED}", "replay club.db"])
def test_a_stored_match_gets_the_version_that_played_it_or_else_the_current_one(store, command):
    played = as_json(f"play bamboo --seed 3 {STORED}")
    assert as_json(command)["scores"] == played["scores"] != [0, 0, 0]
    named = command.replace("bamboo", "bamboo==1.1.0").replace(
        "replay", "replay --pack bamboo==1.1.0"
    )
    assert "bamboo 1.1.0 does not reproduce" in complaint(named)
    del store["bamboo==1.0.0"]
    assert "which version 1.0.0 played" in complaint(command)


def test_replay_says_when_results_could_only_be_recomputed(store):
    shutil.copy(Path(__file__).parents[1] / "golden/hosting-1/journal.sqlite", "old.db")
    form = serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    Path("key.pem").write_bytes(KEY.public_key().public_bytes(*form))
    command = "replay old.db --match finished --key key.pem"
    assert as_json(command)["confirmed"]
    assert "recomputed" not in run(command).stdout
    del store["bamboo==1.0.0"]
    assert not as_json(command)["confirmed"]
    assert "recomputed and not confirmed" in run(command).stdout
