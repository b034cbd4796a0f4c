import pytest


@pytest.fixture(autouse=True, scope="session")
def scratch_home(tmp_path_factory):
    """No test may read the packs, or write the keys, of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEPACK_HOME", str(tmp_path_factory.mktemp("home")))
        yield
