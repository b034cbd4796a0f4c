import pytest

from mahjong_host import Journal
from tests import example_pack
from tests.host.tables import KEYS
from tests.postgres import execute


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEPACK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def journal(tmp_path):
    with Journal(tmp_path / "club.db", KEYS) as journal:
        yield journal


@pytest.fixture(scope="session")
def database(postgres):
    return postgres.new_database()


@pytest.fixture
def url(database):
    """Of a database with no journal yet. Emptying one is much quicker than making one."""
    execute(database, "DROP SCHEMA IF EXISTS rulepack CASCADE")
    return database


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """Where a new journal can be made, on each back end."""
    return (
        str(tmp_path / "club.db") if request.param == "sqlite" else request.getfixturevalue("url")
    )


@pytest.fixture(params=["memory", "journal"])
def either_journal(request):
    """A journal, and none: what holds for both kinds of table."""
    return request.getfixturevalue("journal") if request.param == "journal" else None


@pytest.fixture
def bamboo_installed(tmp_path, monkeypatch):
    example_pack.expose(tmp_path / "site", monkeypatch)


@pytest.fixture
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
