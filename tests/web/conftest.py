import pytest

from mahjong_host import Journal
from mahjong_spi import Keyring, seed_from

for library in ("starlette", "uvicorn", "websockets"):
    pytest.importorskip(library, reason="needs the extra `web`")


@pytest.fixture(autouse=True)
def same_tiles(monkeypatch):
    """No client can choose a seed, so the tests reach behind the app."""
    monkeypatch.setattr("mahjong_host.tables.table.new_seed", lambda: seed_from(1))


@pytest.fixture
def journal(tmp_path):
    with Journal(tmp_path / "club.db", Keyring.generate()) as journal:
        yield journal
