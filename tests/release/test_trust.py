"""Which documents a host accepts: keys, thresholds, versions, expiry and rotation."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest

from mahjong_host import release
from mahjong_host.packs import load_pack
from mahjong_host.release import ReleaseError, documents
from mahjong_host.release.documents import INDEX_TYPE, ROOT_TYPE, Role
from mahjong_host.release.envelope import Envelope
from mahjong_spi import PackError
from tests.release.sites import Site
from tests.release.wheels import contents


@pytest.fixture
def refused(served, trace):
    """Check that the release is refused, and that what can be loaded afterwards is unaltered."""

    def check(cause):
        for step in (served.install, served.verify):
            with pytest.raises(ReleaseError, match=cause):
                step()
        with suppress(PackError):  # where nothing was installed before
            load_pack("bamboo")
        assert not trace.ran

    return check


def sign_altered(site, trace, key):
    site.release_key = key
    site.force(trace.into(contents()))


def travel(monkeypatch, days):
    later = documents.now() + timedelta(days=days)
    monkeypatch.setattr(documents, "now", lambda: later)


def test_the_altered_wheel_of_these_tests_does_run_when_rightly_signed(served, trace):
    sign_altered(served, trace, served.release_key)
    served.install()
    load_pack("bamboo")
    assert trace.ran


def test_an_unknown_key_is_refused(served, trace, refused):
    served.install()
    sign_altered(served, trace, served.key("stranger"))
    refused("signed by 0 of the release keys")


def test_a_root_key_cannot_sign_an_index(served, trace, refused):
    sign_altered(served, trace, served.root_key)
    refused("signed by 0 of the release keys")


def test_a_changed_index_is_refused(served, trace, refused):
    signatures = served.envelope("index.json").signatures
    sign_altered(served, trace, served.release_key)
    served.write("index.json", replace(served.envelope("index.json"), signatures=signatures))
    refused("signed by 0 of the release keys")


def test_a_revoked_key_is_refused_even_with_the_root_that_named_it(served, trace, refused):
    before = served.snapshot()
    release.rotate(served.path, keys=[served.root_key], release_keys=[served.key("new")])
    served.install()
    sign_altered(served, trace, served.release_key)
    refused("signed by 0 of the release keys")
    (served.path / "root.json").write_bytes(before["root.json"])
    refused("rollback: it is root 1, after 2")


def test_a_key_counts_once_under_any_id(served, trace, refused):
    second = served.key("second")
    keys = [served.release_key, second]
    release.rotate(served.path, keys=[served.root_key], release_keys=keys, release_threshold=2)
    sign_altered(served, trace, served.release_key)
    envelope = served.envelope("index.json")
    [(hint, signature)] = envelope.signatures
    thrice = tuple((name, signature) for name in (hint, hint, second.id))
    served.write("index.json", replace(envelope, signatures=thrice))
    refused("signed by 1 of the release keys, and needs 2")


@pytest.mark.parametrize(
    ("spell", "cause"), [(str, "named twice"), (str.upper, r"release\.keys\[1\]: expected")]
)
def test_a_root_cannot_name_a_key_twice(served, refused, spell, cause):
    fields = json.loads(served.envelope("root.json").payload)
    key = served.release_key.id
    fields["release"] = {"keys": [key, spell(key)], "threshold": 2}
    envelope = Envelope(ROOT_TYPE, json.dumps(fields).encode()).signed([served.root_key])
    served.pinned.write_bytes(envelope.to_bytes())
    refused(cause)


@pytest.mark.parametrize("seen_by", [Site.install, Site.verify])
def test_an_older_index_is_a_rollback(served, trace, refused, seen_by):
    served.add(trace.into(contents("1.1.0")), "1.1.0")
    before = served.snapshot()
    release.revoke(served.path, "bamboo", "1.1.0", keys=[served.release_key])
    seen_by(served)
    served.restore(before)
    refused("rollback: it is version 3, and this host has seen 4")


def test_two_indexes_of_one_version_are_refused(served, trace, refused):
    before = served.snapshot()
    release.renew(served.path, keys=[served.release_key])
    served.install()
    served.restore(before)
    sign_altered(served, trace, served.release_key)
    refused("differs from the version 3")


@pytest.mark.parametrize(("days", "name"), [(90, "index"), (730, "root")])
def test_an_expired_document_is_refused(served, trace, refused, monkeypatch, days, name):
    served.install()
    sign_altered(served, trace, served.release_key)
    travel(monkeypatch, days)
    refused(rf"{name}\.json: it expired at")


def test_renewing_revives_an_expired_release_and_installed_packs_never_stopped(served, monkeypatch):
    name = served.install()
    travel(monkeypatch, 1000)
    assert load_pack("bamboo").release == name
    with pytest.raises(ReleaseError, match=r"root\.json: it expired.*root keys"):
        release.renew(served.path, keys=[served.release_key])
    release.renew(served.path, keys=[served.root_key, served.release_key])
    assert served.install() == name


def test_one_kind_of_document_cannot_pass_as_another(served, trace, refused):
    # One key has both roles, so only the kind tells the documents apart.
    key = served.root_key
    release.rotate(served.path, keys=[key], release_keys=[key])
    sign_altered(served, trace, key)
    index, root = served.envelope("index.json"), served.envelope("root.json")
    as_root = Envelope(ROOT_TYPE, index.payload).signed([key])
    for envelope in (root, as_root):
        served.write("index.json", envelope)
        refused("wrong kind of document")
    served.write("index.json", replace(as_root, payload_type=INDEX_TYPE))
    refused("signed by 0 of the release keys")
    served.write("index.json", index)
    served.write("root.json", Envelope(INDEX_TYPE, root.payload).signed([key]))
    refused("wrong kind of document")
    served.pinned.write_bytes(index.to_bytes())
    refused(r"pinned\.json: it is the wrong kind of document")


def test_an_index_of_another_release_with_the_same_key_is_refused(served, trace, refused, tmp_path):
    staging = Site(tmp_path / "staging", release_keys=[served.release_key])
    staging.add(trace.into(contents()), keys=[served.release_key])
    served.restore(staging.snapshot() | {"root.json": served.pinned.read_bytes()})
    refused("belongs to another release")


def test_another_publishers_whole_release_is_refused(served, trace, refused, tmp_path):
    other = Site(tmp_path / "other")
    other.add(trace.into(contents()))
    served.restore(other.snapshot())
    refused("neither the trusted root 1 nor a rotation")


@pytest.mark.parametrize(
    ("signer", "cause"), [("new", "0 of the keys of root 1"), ("old", "0 of the root keys that it")]
)
def test_a_rotation_needs_the_old_keys_and_the_new(served, trace, refused, signer, cause):
    served.install()
    keys = {"old": served.root_key, "new": served.key("new")}
    role = Role((keys["new"].id,), 1)
    served.write_root(replace(served.root(), version=2, root=role, release=role), [keys[signer]])
    sign_altered(served, trace, keys["new"])
    refused(cause)


def test_a_rotation_cannot_skip_a_version(served, refused):
    envelope = replace(served.root(), version=3).signed([served.root_key])
    for name in ("root.json", "roots/2.json"):
        served.write(name, envelope)
    refused("not the successor of root 1")


def test_a_replaced_root_key_cannot_start_another_history(served, trace, refused):
    first = served.root()
    release.rotate(served.path, keys=[served.root_key], root_keys=[served.key("new")])
    served.install()
    thief = served.key("thief")
    for version in (2, 3):
        forged = replace(first, version=version, release=Role((thief.id,), 1))
        served.write_root(forged, [served.root_key])
    sign_altered(served, trace, thief)
    refused("two different roots of version 2")


def test_a_host_follows_rotations_from_any_root_that_it_has(served):
    name = served.install()
    second, third = served.key("second"), served.key("third")
    release.rotate(served.path, keys=[served.root_key], root_keys=[second])
    release.rotate(served.path, keys=[second], root_keys=[third], release_keys=[served.key("new")])
    for version in (2, 1, 3):
        served.pinned = served.path / "roots" / f"{version}.json"
        assert served.verify().root_version == 3
    assert load_pack("bamboo").release == name


def test_rotating_release_keys_resets_a_version_that_a_thief_drove_up(served):
    honest = served.snapshot()
    served.write("index.json", replace(served.index(), version=2**53).signed([served.release_key]))
    name = served.install()
    served.restore(honest)
    release.renew(served.path, keys=[served.root_key, served.release_key])
    with pytest.raises(ReleaseError, match="rollback"):
        served.install()
    release.rotate(served.path, keys=[served.root_key], release_keys=[served.key("new")])
    assert served.install() == name


def test_withholding_the_index_does_not_keep_a_replaced_key_alive(served, trace, refused):
    sign_altered(served, trace, served.release_key)
    served.install()
    release.rotate(served.path, keys=[served.root_key], release_keys=[served.key("new")])
    (served.path / "index.json").unlink()
    refused("404")
    with pytest.raises(PackError, match="keys that signed it have been replaced"):
        load_pack("bamboo")


def test_a_revoked_version_stops_loading_and_gives_way_to_the_one_before(served, trace, host_home):
    served.add(trace.into(contents("1.1.0")), "1.1.0")
    served.install()
    release.revoke(served.path, "bamboo", "1.1", keys=[served.release_key])
    served.verify()
    with pytest.raises(PackError, match=r"bamboo 1\.1\.0 has been revoked"):
        load_pack("bamboo")
    with pytest.raises(ReleaseError, match="has been revoked"):
        served.install(version="1.1.0")
    served.install()
    assert load_pack("bamboo").pack.descriptor.version == "1.0.0"
    assert not trace.ran
    assert len(list(host_home.rglob("*.whl"))) == 1
    release.revoke(served.path, "bamboo", "1.0.0", keys=[served.release_key])
    with pytest.raises(ReleaseError, match="every version of bamboo has been revoked"):
        served.install()


def test_install_takes_the_newest_final_version_unless_told(served):
    for version in ("1.10.0", "1.9.0", "2.0.0rc1"):
        served.add(version=version)
    assert served.install().startswith("bamboo 1.10.0 ")
    assert served.install(version="2.0.0rc1").startswith("bamboo 2.0.0rc1 ")
    with pytest.raises(ReleaseError, match=r"no pack 'mcr'; it has: bamboo 1\.0\.0"):
        served.install("mcr")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not JSON"),
        (b"<!doctype html>", "not JSON"),
        (b"[]", "expected `object`, got `array`"),
        (b'{"more": ' + b"[" * 60_000, "nested too deeply"),
        (b"{}", "not a signed document"),
        (b'{"payloadType": "", "payload": "?", "signatures": []}', "not base64"),
        (
            b'{"payloadType": "", "payload": "", "signatures": [1]}',
            r"signatures\[0\]: expected `object`",
        ),
        (b'{"signatures": [%b]}' % b",".join([b'{"sig": ""}'] * 65), "signatures: .* <= 64"),
    ],
    ids=range(8),
)
@pytest.mark.parametrize("name", ["root.json", "index.json"])
def test_a_malformed_document_is_named(site, name, data, cause):
    (site.path / name).write_bytes(data)
    with pytest.raises(ReleaseError, match=f"{name}: .*{cause}"):
        site.verify()


def test_a_later_format_asks_for_an_upgrade(site):
    site.write("index.json", Envelope(INDEX_TYPE, b'{"format": 2}').signed([site.release_key]))
    with pytest.raises(ReleaseError, match=r"format 2.*upgrade"):
        site.verify()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_root_file_may_be_saved_again_by_an_editor(site, encoding):
    text = json.dumps(json.loads(site.pinned.read_text()), indent=4)
    site.pinned.write_text(text, encoding, newline="\r\n")
    assert site.verify().root_version == 1
