import shlex
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from mahjong_textio.extras import how_to_install

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize("extra", ["web", "postgres", "learn", "fit", "dask"])
def test_the_command_installs_just_that_extra_and_needs_no_project_folder(extra):
    pip, install, *named = shlex.split(how_to_install("it", extra).partition("run: ")[2])
    assert (pip, install) == ("pip", "install")
    declared = PROJECT["optional-dependencies"][extra]
    assert set(map(Requirement, named)) == set(map(Requirement, declared))
