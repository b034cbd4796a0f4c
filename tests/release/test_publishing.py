"""The publisher's steps: thresholds, versions that never change, and crashes."""

import itertools
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from mahjong_host import release
from mahjong_host.packs import load_pack
from mahjong_host.release import ReleaseError
from mahjong_host.release.envelope import Envelope
from tests.release.sites import own_imports
from tests.release.wheels import contents


def public(key):
    return replace(key, private=None)


def test_a_threshold_needs_that_many_distinct_private_keys(site):
    a, b, c = site.release_key, site.key("b"), site.key("c")
    keys = [a, b, public(c)]
    release.rotate(site.path, keys=[site.root_key], release_keys=keys, release_threshold=2)
    for too_few in ([a], [a, a], [a, public(b)]):
        with pytest.raises(ReleaseError, match=r"needs 2 of the release keys.*has 1"):
            site.add(keys=too_few)
        with pytest.raises(ReleaseError, match="needs 2 of the release keys"):
            release.renew(site.path, keys=[*too_few, site.root_key])
    site.add(keys=[c, a])
    assert site.verify().packs == (("bamboo", "1.0.0"),)


def test_a_rotation_that_changes_nothing_is_refused(site):
    with pytest.raises(ReleaseError, match="nothing to rotate"):
        release.rotate(site.path, keys=[site.root_key], root_keys=[site.root_key])


def test_a_rotation_needs_both_thresholds(site):
    a, b, c = site.root_key, site.key("b"), site.key("c")
    with pytest.raises(ReleaseError, match="needs 2 of the new root keys"):
        release.rotate(site.path, keys=[a], root_keys=[b, public(c)], root_threshold=2)
    release.rotate(site.path, keys=[a], root_keys=[b, c], root_threshold=2)
    with pytest.raises(ReleaseError, match="needs 2 of the present root keys"):
        release.rotate(site.path, keys=[b], root_keys=[b], root_threshold=1)
    with pytest.raises(ReleaseError, match="needs 1 of the new release keys"):
        release.rotate(site.path, keys=[b, c], release_keys=[public(a)])
    assert site.verify().root_version == 2


def test_a_key_of_the_wrong_role_is_named(site):
    with pytest.raises(ReleaseError, match=r"root\.pem: it is not one of this release's release"):
        site.add(keys=[site.root_key])
    with pytest.raises(ReleaseError, match=r"stranger\.pem: it is not one"):
        release.renew(site.path, keys=[site.key("stranger")])


def test_init_refuses_what_could_never_be_signed_and_overwrites_nothing(site, tmp_path):
    key, before = site.root_key, site.snapshot()
    for options, cause in [
        ({"root_keys": [key, key]}, "root keys: a key is named twice"),
        ({"release_threshold": 2}, "release keys: a threshold of 2"),
        ({"root_keys": []}, "1 to 16 keys"),
        ({"days": 0}, "lasts from 1"),
    ]:
        with pytest.raises(ReleaseError, match=cause):
            release.init(tmp_path / "new", **{"root_keys": [key], "release_keys": [key]} | options)
    assert not (tmp_path / "new").exists()
    with pytest.raises(ReleaseError, match="a release already"):
        release.init(site.path, root_keys=[key], release_keys=[key])
    assert site.snapshot() == before


def test_a_version_never_changes_and_never_returns(site, trace):
    assert site.add().packs == site.add().packs == (("bamboo", "1.0.0"),)
    with pytest.raises(ReleaseError, match="published already with other contents"):
        site.add(trace.into(contents()))
    summary = release.revoke(site.path, "bamboo", "1.0.0", keys=[site.release_key])
    assert (summary.packs, summary.revoked) == ((), (("bamboo", "1.0.0"),))
    with pytest.raises(ReleaseError, match="has been revoked"):
        site.add()
    with pytest.raises(ReleaseError, match="index has no bamboo 7"):
        release.revoke(site.path, "bamboo", "7", keys=[site.release_key])


def test_a_publisher_never_signs_an_index_that_was_tampered_with(site):
    site.write("index.json", replace(site.index(), version=9).signed([site.key("stranger")]))
    with pytest.raises(ReleaseError, match="signed by 0 of the release keys"):
        release.renew(site.path, keys=[site.release_key])


@pytest.mark.skipif(os.name != "posix", reason="folders are locked on POSIX only")
def test_publishers_at_work_together_lose_no_update(site):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: release.renew(site.path, keys=[site.release_key]), range(12)))
    assert site.index().version == 13


def crashes(step, monkeypatch):
    """Run a step with its first write failing, then its second, and so on until it succeeds."""
    real = Path.replace
    for allowed in itertools.count():
        writes = itertools.count()

        def failing(draft, target, writes=writes, allowed=allowed):
            if next(writes) == allowed:
                raise OSError(28, "No space left on device")
            return real(draft, target)

        with monkeypatch.context() as patch, suppress(OSError):
            patch.setattr(Path, "replace", failing)
            step()
            assert allowed >= 3
            return
        yield


@pytest.mark.parametrize("change", ["add", "rotate", "renew"])
def test_a_crash_at_any_write_leaves_a_valid_release(site, monkeypatch, host_home, change):
    site.add()
    before, root, new = site.snapshot(), site.root_key, site.key("new")
    step = {
        "add": lambda: site.add(version="1.1.0"),
        "rotate": lambda: release.rotate(site.path, keys=[root], release_keys=[new]),
        "renew": lambda: release.renew(site.path, keys=[root, site.release_key]),
    }[change]
    for _ in crashes(step, monkeypatch):
        assert site.verify().packs == (("bamboo", "1.0.0"),)
        assert not list(site.path.rglob("*.draft"))
        site.restore(before)
        shutil.rmtree(host_home)
    assert site.verify().index_version == 3


def test_a_crash_during_an_update_leaves_the_old_pack_working(site, monkeypatch, host_home):
    site.add()
    old = site.install()
    site.add(version="1.1.0")
    saved = shutil.copytree(host_home, host_home.with_name("saved"))
    for _ in crashes(site.install, monkeypatch):
        with own_imports():
            assert load_pack("bamboo").release == old
        shutil.rmtree(host_home)
        shutil.copytree(saved, host_home)
    assert load_pack("bamboo").release.startswith("bamboo 1.1.0")


def test_signing_keeps_every_signature_that_has_no_key_id(site):
    keys = [site.key(name) for name in "abc"]
    stored = Envelope("text", b"payload").signed(keys[:2]).to_fields()
    stored["signatures"] = [{"sig": one["sig"]} for one in stored["signatures"]]
    envelope = Envelope.parse(json.dumps(stored).encode()).signed(keys[2:]).signed(keys[2:])
    again = Envelope.parse(envelope.to_bytes())
    assert again.signers(key.id for key in keys) == {key.id for key in keys}
    assert len(again.signatures) == 3
