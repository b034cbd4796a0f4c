"""Format 1 as first published. Every later version must open these files, so never rewrite them."""

import shutil
from pathlib import Path

from mahjong_host import release
from mahjong_host.packs import find_plugin, list_packs
from mahjong_host.release.store import read_pins
from mahjong_host.release.trust import known_index

GOLDEN = Path(__file__).parents[1] / "golden" / "release" / "1"
SITE, FIRST_ROOT = GOLDEN / "site", GOLDEN / "site" / "roots" / "1.json"
NAME = "bamboo 1.0.0 sha256:d4c32ff96d32710df6a499dc00e64da9b87a2fdbf235fa6d42618ffc8546b4ba"


def test_a_release_of_format_1_verifies_through_its_rotation_and_installs():
    summary = release.verify(SITE, root=FIRST_ROOT)
    assert (summary.root_version, summary.index_version) == (2, 5)
    assert (summary.packs, summary.revoked) == ((("bamboo", "1.0.0"),), (("bamboo", "0.9.0"),))
    assert release.install(SITE, "bamboo", root=FIRST_ROOT) == NAME


def test_a_store_of_format_1_still_serves_its_pack_and_takes_updates(host_home):
    shutil.copytree(GOLDEN / "home", host_home)
    assert [pack.release for pack in list_packs() if pack.trust == "verified"] == [NAME]
    assert find_plugin("bamboo").descriptor.version == "1.0.0"
    assert release.install(SITE, "bamboo", root=FIRST_ROOT) == NAME


def test_a_store_with_a_kept_version_and_a_tried_upgrade_opens_whole(host_home):
    shutil.copytree(GOLDEN.with_name("1-upgraded") / "home", host_home)
    assert find_plugin("bamboo==1.0.0").descriptor.version == "1.0.0"
    pin = read_pins()["bamboo"]
    upgrade = known_index(pin.publisher).entry("bamboo", pin.version).upgrade
    assert (upgrade.previous, upgrade.version, upgrade.carries_over) == ("1.0.0", "1.1.0", True)
