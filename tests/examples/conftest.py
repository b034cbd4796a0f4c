import sys

import pytest

from tests import example_pack
from tests.examples.packs import EXAMPLES


@pytest.fixture(scope="module")
def site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    example_pack.pip_install(EXAMPLES / request.module.NAME, folder)
    return folder


@pytest.fixture
def installed(request, site, monkeypatch):
    """The module's example, built and installed by pip."""
    example_pack.add_to_path(site, monkeypatch)
    yield
    for module in [m for m in sys.modules if m.startswith(f"{request.module.NAME}_pack")]:
        del sys.modules[module]
