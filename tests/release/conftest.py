import pytest

from tests.release.sites import Site, own_imports, serving
from tests.release.wheels import Trace


@pytest.fixture(autouse=True)
def host_home(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEPACK_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("RULEPACK_PASSPHRASE", raising=False)
    with own_imports():
        yield tmp_path / "home"


@pytest.fixture
def trace(tmp_path):
    return Trace(tmp_path / "altered-code-ran")


@pytest.fixture
def site(tmp_path):
    """An empty release, read as a folder."""
    return Site(tmp_path / "publisher")


@pytest.fixture
def server(site):
    with serving(site.path) as server:
        yield server


@pytest.fixture
def served(site, server):
    """A release of Bamboo 1.0.0, read over HTTP on loopback."""
    site.add()
    site.source = server.url
    return site
