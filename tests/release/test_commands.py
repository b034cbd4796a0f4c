"""The release commands, as a script sees them."""

import json
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from mahjong_host.cli import main, passphrase
from mahjong_host.release import read_key
from tests.release.sites import rulepack


@pytest.fixture(autouse=True)
def in_folder(site, monkeypatch):
    monkeypatch.chdir(site.folder)


def answer(command):
    result = rulepack(*command.split(), "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_keys_can_be_repeated_to_meet_a_threshold():
    assert answer("keygen b.pem")["key"] == read_key("b.pem").id
    answer(
        "release init two --root-key root.pem --root-key b.pem --root-threshold 2 "
        "--release-key release.pem --release-key b.pem --release-threshold 2"
    )
    assert rulepack("release", "renew", "two", "--key", "release.pem").exit_code == 1
    assert answer("release renew two --key release.pem --key b.pem")["index"]["version"] == 2
    answer("release rotate two --key root.pem --key b.pem --release-threshold 1")
    answer("release renew two --key release.pem")
    assert answer("release verify two --root two/roots/1.json")["root"]["version"] == 2


def test_install_list_and_revoke_agree(site):
    site.add()
    site.add(version="1.1.0")
    name = answer("install site bamboo==1.0 --root pinned.json")["release"]
    assert name.startswith("bamboo 1.0.0 sha256:")
    listed = json.loads(rulepack("list", "--json").stdout.splitlines()[0])
    assert (listed["trust"], listed["release"]) == ("verified", name)
    answer("release revoke site bamboo 1.0.0 --key release.pem")
    verified = answer("release verify site --root pinned.json")
    assert verified["packs"] == [{"id": "bamboo", "version": "1.1.0"}]
    assert verified["revoked"] == [{"id": "bamboo", "version": "1.0.0"}]
    assert "cannot load: bamboo 1.0.0 has been revoked" in rulepack("list").stdout


def test_a_passphrase_comes_from_the_environment(monkeypatch):
    monkeypatch.setenv("RULEPACK_PASSPHRASE", "secret")
    assert answer("keygen locked.pem")["encrypted"]
    answer("release init new --root-key locked.pem --release-key release.pem")
    monkeypatch.delenv("RULEPACK_PASSPHRASE")
    result = rulepack("release", "renew", "new", "--key", "locked.pem")
    assert result.exit_code == 1
    assert "locked.pem: there is no terminal" in result.stderr


def test_a_terminal_is_asked_twice_for_a_new_passphrase_and_once_for_a_key(monkeypatch):
    monkeypatch.setattr(
        passphrase, "sys", SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True))
    )
    made = CliRunner().invoke(main, "keygen k.pem --passphrase", input="secret\nsecret\n")
    assert (made.exit_code, "secret" in made.output) == (0, False)
    assert read_key("k.pem", "secret").private
    command = "release init new --root-key k.pem --release-key k.pem"
    used = CliRunner().invoke(main, command, input="secret\n")
    assert (used.exit_code, used.stderr.count("Passphrase")) == (0, 1)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("keygen root.pem", "root.pem: it exists already"),
        ("keygen root.pem/key.pem", "root.pem"),
        ("release init root.pem --root-key root.pem --release-key root.pem", "root.pem"),
        ("release init new --root-key no.pem --release-key root.pem", "no.pem: No such file"),
        ("release add . x.whl --key release.pem", ".: it is not a release"),
        ("release add site x.whl --key release.pem", "x.whl: No such file"),
        ("release add site site --key release.pem", "site: "),
        ("release renew site --key pinned.json", "pinned.json: it is not a key"),
        ("release revoke site bamboo one --key release.pem", "Invalid version: 'one'"),
        ("release verify nowhere --root pinned.json", "nowhere: there is no such folder"),
        ("release verify site --root root.pem", "root.pem: it is not a signed document: not JSON"),
        ("release verify https:// --root pinned.json", "names no server"),
        ("release verify https://[ --root pinned.json", "https://[: "),
        ("install site bamboo --root pinned.json", "no pack 'bamboo'; it has: nothing"),
        ("install site bamboo==x --root pinned.json", "'x' is not a version"),
        ("uninstall bamboo", "no pack is installed from a release"),
    ],
)
@pytest.mark.skipif(sys.platform == "win32", reason="the system words its errors otherwise")
def test_bad_input_gets_one_line_and_status_1(command, message):
    result = rulepack(*command.split())
    assert (result.exit_code, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert message in line
