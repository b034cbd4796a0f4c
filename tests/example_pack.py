"""Bamboo for any test: in this process, or as if pip had installed it.

Tests get the pack as released under contract 1.0, which must load, play and pass for good. Its copy
in `golden` is never edited. It has a package name of its own, so that it can be imported beside
today's example, which is in `PROJECT`.
"""

import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import mahjong_spi

NAME = "bamboo"
PACKAGE = "released_bamboo"
RELEASED = Path(__file__).parent / "golden" / "pack-1.0"
PROJECT = Path(__file__).parents[1] / "examples" / NAME


def module():
    """The imported package: `Bamboo` to subclass, `rules` and `State`."""
    sys.path.insert(0, str(RELEASED))
    try:
        return import_module(PACKAGE)
    finally:
        sys.path.remove(str(RELEASED))


def load():
    return module().Bamboo()


def plugin():
    """A finder for the kit: `Target("tests.example_pack:plugin")`."""
    return mahjong_spi.Plugin(NAME, PACKAGE, module().Bamboo.descriptor, "bamboo-pack")


def install(site, package=RELEASED / PACKAGE):
    """Lay the pack out in the folder `site` as pip would, and return the folder."""
    site = Path(site)
    shutil.copytree(package, site / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    info = site / "bamboo_pack-1.0.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: bamboo-pack\nVersion: 1.0.0\n")
    (info / "entry_points.txt").write_text(f"[mahjong.rulepacks]\n{NAME} = {package.name}\n")
    return site


def expose(site, monkeypatch, package=RELEASED / PACKAGE):
    """Install the pack in `site`, for this test's process and those that it starts."""
    add_to_path(install(site, package), monkeypatch)


def add_to_path(site, monkeypatch):
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)


def pip_install(project, site):
    """Really build a project and install it in the folder `site`, with no network."""
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    command = [sys.executable, "-m", "pip", "install", "-q", "--no-compile", *offline]
    subprocess.run([*command, "--target", site, project], check=True)
