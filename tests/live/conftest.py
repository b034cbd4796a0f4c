import pytest

from mahjong_host import Journal
from mahjong_spi import Keyring


@pytest.fixture
def journal(tmp_path):
    with Journal(tmp_path / "club.db", Keyring.generate()) as journal:
        yield journal
