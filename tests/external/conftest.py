"""Tests on outside data, which MCR_TEST_DATA points to."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("MCR_TEST_DATA")
    if not folder:
        pytest.skip("MCR_TEST_DATA does not name a folder of outside test data")
    return Path(folder)
