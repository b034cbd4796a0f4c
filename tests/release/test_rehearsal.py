"""A publisher learns whether live matches carry over to a new version, and operators see it."""

import json

import pytest

from mahjong_host import release
from mahjong_host.release import ReleaseError, Upgrade
from mahjong_host.release.rehearsal import rehearse
from tests.release import wheels
from tests.release.sites import rulepack
from tests.release.wheels import INIT, RULES, contents

NEW = "1.1.0"
PAYS_DOUBLE = b"\n_paid = payments\npayments = lambda *a: tuple(2 * p for p in _paid(*a))\n"


def tried(site, old, new):
    site.add(old)
    [upgrade] = site.add(new, NEW, rehearse=rehearse).upgrades
    assert (upgrade.pack, upgrade.previous, upgrade.version) == ("bamboo", "1.0.0", NEW)
    assert site.verify().upgrades == (upgrade,)
    return upgrade


@pytest.mark.slow
def test_a_version_that_pays_otherwise_is_published_with_the_first_move_that_differs(site):
    files = contents(NEW)
    upgrade = tried(site, contents(), files | {RULES: files[RULES] + PAYS_DOUBLE})
    assert upgrade.carries_over is False
    assert all(word in upgrade.evidence for word in ("1.0.0", NEW, "seed 0"))


@pytest.mark.slow
def test_a_version_with_the_same_rules_carries_over(site):
    upgrade = tried(site, contents(), contents(NEW))
    assert upgrade.carries_over is True
    assert "reproduced 24 matches" in upgrade.evidence


def test_nothing_is_claimed_if_the_previous_version_cannot_play(site):
    upgrade = tried(site, contents() | {INIT: b"import gone_for_good"}, contents(NEW))
    assert upgrade.carries_over is None
    assert "gone_for_good" in upgrade.evidence


def test_a_previous_wheel_that_was_changed_is_never_run(site, trace):
    site.add()
    (site.path / wheels.wheel_name()).write_bytes(wheels.zipped(trace.into(contents()))[:999])
    with pytest.raises(ReleaseError, match="not the wheel that was signed"):
        site.add(version=NEW, rehearse=rehearse)
    assert not trace.ran


def publish(site, version, carries_over):
    def verdict(old, _, new, __):
        return Upgrade(new.id, old.version, new.version, carries_over, "as tried")

    site.add(version=version, rehearse=verdict)


def install(site, pack, *flags):
    return rulepack("install", site.path, pack, "--root", site.pinned, *flags).stdout


@pytest.mark.parametrize(
    ("first", "second", "whole_way"),
    [(True, True, True), (False, True, False), (True, None, None), (None, False, False)],
)
def test_install_judges_every_step_from_the_installed_version(site, first, second, whole_way):
    site.add()
    assert json.loads(install(site, "bamboo", "--json"))["upgrades"] == []
    publish(site, "1.1.0", first)
    publish(site, "1.2.0", second)
    [upgrade] = json.loads(install(site, "bamboo", "--json"))["upgrades"]
    assert (upgrade["previous"], upgrade["carries_over"]) == ("1.0.0", whole_way)


def test_install_says_what_to_do_and_claims_nothing_for_a_way_that_was_not_tried(site):
    site.add()
    site.install()
    publish(site, "1.1.0", False)
    told = install(site, "bamboo")
    assert "bamboo 1.0.0 do NOT carry over to 1.1.0: as tried" in told
    assert "Finish them on bamboo==1.0.0" in told
    assert "1.1.0 may not carry over to 1.0.0" in install(site, "bamboo==1.0.0")
    publish(site, "1.2.0", True)
    release.revoke(site.path, "bamboo", "1.1.0", keys=[site.release_key])
    assert "1.0.0 may not carry over to 1.2.0" in install(site, "bamboo")
