"""Key files, and agreement with OpenSSL and securesystemslib."""

import json
import os
import shutil
import stat
import subprocess

import pytest

from mahjong_host.release import ReleaseError, generate_key, read_key
from mahjong_host.release.envelope import Envelope


def openssl(*arguments):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    return subprocess.run(["openssl", *arguments], capture_output=True, check=True).stdout


@pytest.fixture
def path(tmp_path):
    return tmp_path / "keys" / "key.pem"


def test_a_key_is_private_to_its_owner_and_never_overwritten(path):
    key = generate_key(path)
    with pytest.raises(ReleaseError, match="never overwritten"):
        generate_key(path)
    assert read_key(path) == key
    assert list(path.parent.iterdir()) == [path]
    assert os.name != "posix" or stat.S_IMODE(path.stat().st_mode) == 0o600


def test_an_encrypted_key_needs_its_passphrase(path):
    key = generate_key(path, "红中 dragon")
    assert read_key(path, lambda: "红中 dragon") == key
    for wrong, cause in [(None, "no passphrase"), ("other", "is wrong"), ("", "cannot be empty")]:
        with pytest.raises(ReleaseError, match=cause):
            read_key(path, wrong)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_reads_however_it_was_pasted(path, encoding):
    key = generate_key(path)
    lines = ["my release key", *(f"  {line} " for line in path.read_text().splitlines())]
    path.write_text("\n".join(lines), encoding, newline="\r\n")
    assert read_key(path, pytest.fail) == key


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "not a key"), (b"{}", "not a key"), (bytes(99), "not a key"), (b"x" * 20_000, "limit")],
    ids=range(4),
)
def test_a_file_that_is_no_key_is_named(tmp_path, data, cause):
    (tmp_path / "key.pem").write_bytes(data)
    with pytest.raises(ReleaseError, match=rf"key\.pem: .*{cause}"):
        read_key(tmp_path / "key.pem")


@pytest.mark.parametrize("passphrase", [None, "secret"])
def test_openssl_reads_our_keys(path, passphrase):
    key = generate_key(path, passphrase)
    command = ["pkey", "-in", path, "-passin", f"pass:{passphrase}", "-pubout"]
    assert openssl(*command, "-outform", "DER")[-32:].hex() == key.id
    path.write_bytes(openssl(*command))
    assert (read_key(path), read_key(path).private) == (key, None)


def test_we_read_the_ed25519_keys_of_openssl_and_no_others(tmp_path):
    path = tmp_path / "key.pem"
    path.write_bytes(openssl("genpkey", "-algorithm", "ed25519", "-aes256", "-pass", "pass:word"))
    assert read_key(path, "word").private
    path.write_bytes(openssl("genpkey", "-algorithm", "ed448"))
    with pytest.raises(ReleaseError, match="not an Ed25519 key"):
        read_key(path)


def test_our_envelopes_verify_in_securesystemslib(site):
    dsse = pytest.importorskip("securesystemslib.dsse")
    from securesystemslib.exceptions import VerificationError
    from securesystemslib.signer import SSlibKey

    for name, key in [("root.json", site.root_key), ("index.json", site.release_key)]:
        theirs = dsse.Envelope.from_dict(json.loads((site.path / name).read_bytes()))
        public = SSlibKey(key.id, "ed25519", "ed25519", {"public": key.id})
        assert list(theirs.verify([public], 1)) == [key.id]
        theirs.payload += b" "
        with pytest.raises(VerificationError):
            theirs.verify([public], 1)


def test_an_index_signed_by_securesystemslib_verifies_in_ours(site):
    dsse = pytest.importorskip("securesystemslib.dsse")
    from securesystemslib.signer import CryptoSigner

    site.add()
    ours = site.envelope("index.json")
    theirs = dsse.Envelope(ours.payload, ours.payload_type, {})
    theirs.sign(CryptoSigner(site.release_key.private))
    (site.path / "index.json").write_text(json.dumps(theirs.to_dict()))
    assert site.verify().packs == (("bamboo", "1.0.0"),)


def test_either_base64_alphabet_is_read_and_a_key_id_is_optional():
    text = b'{"payloadType": "t", "payload": "-_-_", "signatures": [{"sig": "+/+/"}]}'
    assert Envelope.parse(text) == Envelope("t", b"\xfb\xff\xbf", (("", b"\xfb\xff\xbf"),))
