import json
import sys

import pytest

from mahjong_spi import PackError, discover, find, load
from tests.spi.test_descriptor import DOCUMENT

HOOK = "from mahjong_spi import hookimpl\n@hookimpl\ndef "


@pytest.fixture
def install(tmp_path, monkeypatch):
    packages = []

    def install(package, source="", name="tiny", descriptor=DOCUMENT):
        folder, info = tmp_path / package, tmp_path / f"{package}-1.dist-info"
        folder.mkdir()
        info.mkdir()
        (folder / "__init__.py").write_text(source)
        if descriptor:
            (folder / "rulepack.json").write_text(json.dumps(descriptor))
        (info / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[mahjong.rulepacks]\n{name} = {package}\n")
        monkeypatch.syspath_prepend(tmp_path)
        packages.append(package)

    yield install
    for package in packages:
        sys.modules.pop(package, None)


def test_discovery_reads_the_descriptor_without_running_the_pack(install):
    install("explosive", "raise RuntimeError('ran')")
    assert (find("tiny").descriptor.name, find("tiny").problem) == ("Tiny", None)
    assert "explosive" not in sys.modules


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"descriptor": None}, "rulepack.json is missing"),
        ({"descriptor": DOCUMENT | {"contract": ">=2"}}, "needs contract >=2"),
        ({"descriptor": DOCUMENT | {"id": "other"}}, "descriptor is for other"),
        ({"source": "import no_such_module"}, "ModuleNotFoundError"),
        ({"source": "raise SystemExit(3)"}, "SystemExit"),
        ({"source": ""}, "no mahjong_rulepack hook"),
        ({"source": HOOK + "mahjong_rulepak(): pass"}, "unknown hook 'mahjong_rulepak'"),
        ({"source": HOOK + "mahjong_rulepack(): return 5"}, "returned a RulePack"),
        (
            {"source": "from mcr_rulepack.pack import mahjong_rulepack"},
            "disagrees with its static descriptor",
        ),
    ],
)
def test_a_broken_plugin_says_why_and_hides_no_other(install, how, cause):
    install("broken", **how)
    assert {"mcr", "tiny"} <= {plugin.name for plugin in discover()}
    with pytest.raises(PackError, match=cause):
        load("tiny")
    assert load("mcr").descriptor.id == "mcr"


def test_a_damaged_distribution_is_warned_of_and_hides_no_pack(install, tmp_path):
    install("damaged")
    (tmp_path / "damaged-1.dist-info" / "entry_points.txt").write_text("[group]\nno equals sign\n")
    with pytest.warns(UserWarning, match="entry points of damaged"):
        assert "mcr" in {plugin.name for plugin in discover()}


def test_two_plugins_of_one_name_are_both_reported_and_neither_loads(install):
    install("first")
    install("second")
    assert len([plugin for plugin in discover() if plugin.name == "tiny"]) == 2
    with pytest.raises(PackError, match="claimed by each of first, second"):
        load("tiny")


def test_an_unknown_name_lists_the_installed_ones():
    with pytest.raises(PackError, match=r"no pack named 'mrc'.*mcr"):
        load("mrc")
