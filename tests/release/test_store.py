"""The store keeps every version that was installed, until it is uninstalled."""

import json
import shutil
import sys

import pytest

from mahjong_host import list_packs, load_pack, release
from mahjong_host.release import ReleaseError
from mahjong_spi import PackError
from tests.release.sites import Site, own_imports, rulepack
from tests.release.test_golden import GOLDEN
from tests.release.wheels import DESCRIPTOR, INIT, contents, info


def version_of(wanted):
    with own_imports():
        return load_pack(wanted).descriptor.version


def listed():
    return {p.plugin.name: (p.release.split()[1], *p.kept) for p in list_packs() if p.release}


@pytest.fixture
def three(site):
    for version in ("1.0.0", "1.10.0", "1.9.0"):
        site.add(version=version)
        site.install(version=version)
    return site


def test_every_installed_version_loads_and_the_last_installed_is_current(three):
    assert listed() == {"bamboo": ("1.9.0", "1.10.0", "1.0.0")}
    wanted = ["bamboo", "bamboo==1.0.0", "bamboo == 1.10"]
    assert list(map(version_of, wanted)) == ["1.9.0", "1.0.0", "1.10.0"]
    assert "also installed: 1.10.0, 1.0.0" in rulepack("list").stdout


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ("bamboo==2", r"bamboo 2 is not installed; installed: 1\.9\.0, 1\.10\.0, 1\.0\.0"),
        ("bamboo==", "'' is not a version"),
    ],
)
def test_no_other_version_stands_in_for_the_one_asked_for(three, wanted, cause):
    with pytest.raises(PackError, match=cause):
        load_pack(wanted)


def test_an_unpinned_host_loads_a_version_only_if_its_plugin_has_it():
    installed = load_pack("mcr").descriptor.version
    assert load_pack(f"mcr=={installed}").descriptor.version == installed
    with pytest.raises(PackError, match=f"mcr 0.1 is not installed; installed: {installed}"):
        load_pack("mcr==0.1")


def test_a_kept_version_is_verified_like_the_current_one(three, host_home, trace):
    entry = three.index().entry("bamboo", "1.0.0")
    altered = three.wheel(trace.into(contents())).read_bytes()
    (host_home / "packs" / "bamboo" / f"{entry.sha256}.whl").write_bytes(altered)
    release.revoke(three.path, "bamboo", "1.10.0", keys=[three.release_key])
    three.verify()
    for wanted, cause in (("bamboo==1.0.0", "has changed"), ("bamboo==1.10.0", "revoked")):
        with pytest.raises(PackError, match=cause):
            load_pack(wanted)
    assert not trace.ran


def test_uninstalling_the_current_version_leaves_the_newest_in_its_place(three, host_home):
    answer = json.loads(rulepack("uninstall", "bamboo==1.9", "--json").stdout)
    assert answer == {"id": "bamboo", "removed": ["1.9.0"], "current": "1.10.0"}
    assert release.uninstall("bamboo", "1.0.0") == ("1.0.0",)
    assert version_of("bamboo") == "1.10.0"
    assert len(list(host_home.rglob("*.whl"))) == 1


def test_uninstalling_what_is_not_there_changes_nothing(three):
    before = listed()
    for pack, version, cause in (("mcr", None, "it has: bamboo"), ("bamboo", "3", "not installed")):
        with pytest.raises(ReleaseError, match=cause):
            release.uninstall(pack, version)
    assert listed() == before


def test_an_emptied_store_still_refuses_unsigned_packs(three, host_home):
    assert "No pack is left" in rulepack("uninstall", "bamboo").stdout
    assert not list(host_home.rglob("*.whl"))
    with pytest.raises(PackError, match="unsigned"):
        load_pack("mcr")


def test_a_replaced_publishers_versions_all_go(three, tmp_path, host_home):
    other = Site(tmp_path / "other")
    other.add(version="2.0.0")
    other.install(replace=True)
    assert listed() == {"bamboo": ("2.0.0",)}
    assert len(list(host_home.rglob("*.whl"))) == 1


def test_a_store_written_by_version_1_0_opens_by_version_and_can_be_emptied(host_home):
    shutil.copytree(GOLDEN / "home", host_home)
    assert version_of("bamboo==1.0.0") == "1.0.0"
    assert release.uninstall("bamboo") == ("1.0.0",)


def twins(version):
    """A wheel with two packs."""
    files = contents(version)
    for name in [name for name in files if name.startswith("bamboo_pack/")]:
        twin = name.replace("bamboo_pack", "bamboo_pack_twin")
        files[twin] = files[name].replace(b"bamboo_pack", b"bamboo_pack_twin")
    described = json.loads(files[DESCRIPTOR]) | {"id": "twin"}
    files["bamboo_pack_twin/rulepack.json"] = json.dumps(described).encode()
    points = b"[mahjong.rulepacks]\nbamboo = bamboo_pack\ntwin = bamboo_pack_twin\n"
    return files | {info("entry_points.txt", version): points}


def test_packs_that_share_a_wheel_move_together_and_load_at_one_version(site):
    site.add(twins("1.0.0"))
    site.install()
    assert list(listed()) == ["bamboo"]
    site.install("twin")
    site.add(twins("1.1.0"), "1.1.0")
    told = rulepack("install", site.path, "bamboo", "--root", site.pinned).stdout
    assert "Installed twin 1.1.0" in told
    assert listed() == dict.fromkeys(["bamboo", "twin"], ("1.1.0", "1.0.0"))
    assert [load_pack(name).descriptor.version for name in ("twin", "bamboo")] == ["1.1.0"] * 2
    with pytest.raises(PackError, match="packs that share its wheel"):
        load_pack("bamboo==1.0.0")


def test_a_pack_gets_the_wheels_own_text_helpers_and_the_host_keeps_its_own(site):
    files = contents() | {
        "mahjong_textio/__init__.py": b"",
        "mahjong_textio/words.py": b"WORD = 'signed'",
        "mahjong_textio/quoting.py": b"from mahjong_textio.words import WORD",
    }
    files[INIT] += b"\nimport mahjong_textio.quoting\nfrom mahjong_textio.quoting import WORD\n"
    site.add(files)
    site.install()
    load_pack("bamboo")
    module = sys.modules["bamboo_pack"]
    assert module.WORD == module.mahjong_textio.quoting.WORD == "signed"
    assert not hasattr(sys.modules["mahjong_textio.quoting"], "WORD")
