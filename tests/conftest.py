import os

import pytest

from tests.postgres import Cluster, missing


@pytest.fixture(autouse=True, scope="session")
def scratch_home(tmp_path_factory):
    """No test may read the packs, or write the keys, of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEPACK_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def postgres():
    """A running `Cluster`. Without PostgreSQL a test skips, except in CI, where it fails."""
    if reason := missing():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with Cluster() as cluster:
        yield cluster
