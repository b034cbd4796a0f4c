"""`add` runs the real conformance kit on the very wheel, in other processes."""

import json
import sys
from functools import partial

import pytest

import mahjong_tck
from mahjong_host import release
from mahjong_host.release import ReleaseError
from mahjong_host.release.files import digest
from tests import example_pack
from tests.release import wheels
from tests.release.wheels import INIT


@pytest.fixture(autouse=True)
def quick_kit(monkeypatch):
    """Every clause, on fewer matches. test_whole_way.py runs the kit at its full effort."""
    monkeypatch.setattr(mahjong_tck, "check", partial(mahjong_tck.check, effort="quick"))


def test_add_signs_the_kits_report_on_the_wheel_and_not_on_an_installed_copy(
    site, trace, tmp_path, monkeypatch
):
    example_pack.expose(tmp_path / "installed", monkeypatch, example_pack.PROJECT / "bamboo_pack")
    (tmp_path / "installed" / INIT).write_bytes(trace.line)
    wheel = tmp_path / wheels.wheel_name()
    wheel.write_bytes(wheels.built())
    release.add(site.path, wheel, keys=[site.release_key])
    [entry], [report] = site.index().packs, (site.path / "reports").iterdir()
    assert entry.report == digest(report.read_bytes())
    assert json.loads(report.read_bytes())["passed"] is True
    assert (site.path / wheel.name).read_bytes() == wheels.built()
    assert "bamboo_pack" not in sys.modules
    assert not trace.ran


def test_add_refuses_a_pack_that_dies_as_it_loads(site):
    before, wheel = site.snapshot(), site.wheel(wheels.contents() | {INIT: b"raise SystemExit(0)"})
    with pytest.raises(ReleaseError, match="fails the conformance kit"):
        release.add(site.path, wheel, keys=[site.release_key])
    assert site.snapshot() == before


@pytest.mark.slow
def test_add_refuses_a_pack_that_breaks_a_clause_though_a_sound_copy_is_installed(
    site, tmp_path, monkeypatch
):
    example_pack.expose(tmp_path / "installed", monkeypatch, example_pack.PROJECT / "bamboo_pack")
    lenient = wheels.edited(INIT, "if violation := self.violation(", "if violation := not (")
    before = site.snapshot()
    with pytest.raises(ReleaseError, match=r"fails the conformance kit: \w+\."):
        release.add(site.path, site.wheel(lenient), keys=[site.release_key])
    assert site.snapshot() == before
