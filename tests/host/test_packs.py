"""The host's folder, and loading packs while no root is pinned."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor

import platformdirs
import pytest

from mahjong_host.home import home
from mahjong_host.packs import find_plugin, load_pack
from mahjong_host.release.files import write_atomically
from mahjong_spi import PackError
from tests import example_pack


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEPACK_HOME", str(tmp_path / "home"))


def test_the_home_is_the_users_data_folder_unless_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEPACK_HOME", "here")
    assert home() == tmp_path / "here"
    monkeypatch.setenv("RULEPACK_HOME", "")
    assert home() == platformdirs.user_data_path("rulepack", appauthor=False)


def test_of_several_who_create_a_private_file_one_wins():
    def create(number):
        try:
            write_atomically(home() / "key", bytes([number]) * 1000, secret=True)
        except FileExistsError:
            return None
        return number

    with ThreadPoolExecutor(4) as pool:
        [winner] = filter(None, pool.map(create, range(1, 9)))
    [path] = home().iterdir()
    assert path.read_bytes() == bytes([winner]) * 1000
    assert os.name != "posix" or stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_failed_write_names_the_file_and_leaves_no_draft(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(OSError, match="taken: cannot be written"):
        write_atomically(tmp_path / "taken", b"data")
    assert not list(tmp_path.glob(".*"))


def test_with_no_root_pinned_an_installed_pack_loads_unsigned(tmp_path, monkeypatch):
    example_pack.expose(tmp_path / "site", monkeypatch)
    assert find_plugin("bamboo").distribution == "bamboo-pack"
    for loaded in (load_pack("bamboo"), load_pack("bamboo")):
        assert (loaded.pack.descriptor.id, loaded.release) == ("bamboo", None)
    assert not home().exists()


def test_an_unknown_pack_is_named_with_those_that_exist():
    with pytest.raises(PackError, match=r"no pack named 'nope'.*mcr"):
        load_pack("nope")


@pytest.mark.skipif(os.name != "posix", reason="Windows reports this as a missing file")
def test_a_home_that_cannot_be_looked_into_is_not_taken_for_unpinned():
    home().write_text("a file, not a folder")
    with pytest.raises(PackError, match=r"pins\.json"):
        load_pack("mcr")
