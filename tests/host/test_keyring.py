import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from mahjong_host import Table, load_keyring
from mahjong_host.release import generate_key
from mahjong_spi import RulePackError
from tests.host.tables import KEYS, PACK, new_table, play, refused


def test_with_no_key_given_one_is_made_once_for_its_owner_alone(own_home):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: repr(load_keyring()), range(4)))) == 1
    (key,) = own_home.iterdir()
    assert os.name != "posix" or key.stat().st_mode & 0o777 == 0o600
    assert Table.restore(PACK, new_table().snapshot(), match="m").sequence == 0


def test_restoring_a_snapshot_makes_no_key(own_home):
    with refused("unknown_key", r"host\.pem is missing"):
        Table.restore(PACK, new_table(keys=KEYS).snapshot(), match="m")
    assert not own_home.exists()


def test_a_table_in_memory_touches_no_file(own_home):
    play(new_table())
    assert not own_home.exists()


def test_a_key_file_takes_the_place_of_the_users_own(tmp_path):
    generate_key(tmp_path / "key.pem", "sesame")
    keys = load_keyring(tmp_path / "key.pem", passphrase=lambda path: "sesame")
    with refused("unknown_key"):
        Table.restore(PACK, new_table(keys=keys).snapshot(), match="m")


def test_a_damaged_key_is_reported_and_never_replaced(own_home):
    own_home.mkdir()
    (own_home / "host.pem").write_text("junk")
    with pytest.raises(RulePackError, match=r"host\.pem"):
        load_keyring()
    assert (own_home / "host.pem").read_text() == "junk"
