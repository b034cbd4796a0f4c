"""`rulepack journal`, and the other commands on either kind of journal."""

import json

import pytest

from mahjong_host import Journal
from tests.host.commands import as_json, complaint, run
from tests.host.storage.places import edit
from tests.host.tables import new_table, play
from tests.postgres import PASSWORD

pytestmark = pytest.mark.usefixtures("bamboo_installed", "in_a_folder_of_its_own")


@pytest.fixture
def club(place):
    """A journal with the finished matches a and c, and the live one b."""
    with Journal(place) as journal:
        for match, moves in {"a": 999, "b": 3, "c": 999}.items():
            play(new_table(hands=1, match=match, journal=journal), moves)
    return place


def listed(arguments):
    return [each["match"] for each in as_json(f"journal list {arguments}")["matches"]]


def test_list_shows_all_or_some_matches_in_pages(club):
    _, _, b, _ = run(f"journal list {club}").stdout.splitlines()
    assert " ".join(b.split()) == "2 b live 3 bamboo 1.0.0 Ann, Bo, Cy"
    assert (listed(f"{club} --live"), listed(f"{club} --finished")) == (["b"], ["a", "c"])
    page = as_json(f"journal list {club} --limit 2")
    assert listed(f"{club} --limit 2 --after {page['next']}") == ["c"]
    assert as_json(f"journal list {club} --limit 3")["next"] is None


def test_a_club_moves_to_another_journal_and_plays_on(place):
    run("play bamboo --db old.db --match done")
    with Journal("old.db") as journal:
        play(new_table(journal=journal), 3)
    copied = run(f"journal copy old.db {place}")
    assert "Copied 2 matches" in copied.stdout
    assert "live match shows every hand" in copied.stderr
    assert PASSWORD not in copied.output
    resumed = "play bamboo --bots tidy --match m --db"
    assert as_json(f"{resumed} {place}") == as_json(f"{resumed} old.db")
    assert as_json(f"replay {place} --match done") == as_json("replay old.db --match done")


def test_a_copy_with_the_wrong_key_names_the_right_one_and_spoils_nothing(place):
    run("play bamboo --db old.db --match m")
    run("keygen new.pem")
    assert "host.pem" in complaint(f"journal copy old.db {place} --key new.pem")
    assert "Copied 1 match" in run(f"journal copy old.db {place}").stdout


def test_a_player_is_given_one_match_without_the_rest(club, tmp_path):
    assert as_json(f"journal copy {club} ann.db --match c") == {"copied": ["c"], "refused": []}
    assert as_json("replay ann.db")["match"] == "c"
    assert "no match 'typo'" in complaint(f"journal copy {club} bo.db --match typo")
    assert not (tmp_path / "bo.db").exists()


def test_one_damaged_match_does_not_stop_the_copying_of_the_others(club):
    edit(club, "DELETE FROM entries WHERE match = 'a' AND sequence = 2")
    result = run(f"journal copy {club} new.db --finished --json", status=1)
    assert json.loads(result.stdout) == {"copied": ["c"], "refused": ["a"]}
    assert "match 'a'" in result.stderr
    assert PASSWORD not in result.output


def test_delete_takes_finished_matches_and_a_live_one_only_by_force(club):
    assert "--match or --finished" in run(f"journal delete {club}", status=2).stderr
    assert "not finished" in complaint(f"journal delete {club} --match b")
    assert as_json(f"journal delete {club} --finished")["deleted"] == ["a", "c"]
    run(f"journal delete {club} --match b --force")
    assert run(f"journal list {club}").stdout == "No matches.\n"


def test_without_the_key_no_command_makes_another(club, own_home):
    (own_home / "host.pem").unlink()
    for command in ("replay", "journal list", "play bamboo --match new --db", "serve --db"):
        assert str(own_home / "host.pem") in complaint(f"{command} {club}")
    assert not (own_home / "host.pem").exists()


@pytest.mark.parametrize(("command", "status"), [("journal list club.db", 2), ("check", 1)])
@pytest.mark.parametrize(
    "url", ["postgresql://club:s3cret@127.0.0.1/db", "postgresql://127.0.0.1/db?password=s3cret"]
)
def test_a_url_in_the_wrong_place_is_quoted_without_its_password(command, status, url):
    result = run(command, url, status=status)
    assert "127.0.0.1/db" in result.output
    assert "s3cret" not in result.output
