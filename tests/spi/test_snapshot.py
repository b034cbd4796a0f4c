import pickle
from dataclasses import replace

import pytest
from cryptography.hazmat.primitives.asymmetric.ed448 import Ed448PrivateKey
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from mahjong_spi import Keyring, RequestError, Snapshot, SnapshotError, SnapshotFault, encode
from mahjong_spi.snapshot import MAX_SNAPSHOT_BYTES
from tests import example_pack

KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
KEYS = Keyring(KEY)
PACK = example_pack.load().descriptor
SNAPSHOT = Snapshot("m", ("Ann", "Bo"), "bamboo", "1.0.0", 1, 7, b"the wall", {"note": 1})

both_kinds = pytest.mark.parametrize("seal", [False, True], ids=["signed", "sealed"])


def verify(data, keys=KEYS, **arguments):
    return Snapshot.verify(data, keys, **{"match": "m", "pack": PACK, **arguments})


def fault(data, keys=KEYS, **arguments):
    try:
        verify(data, keys, **arguments)
    except SnapshotError as error:
        return error.code
    return None


@both_kinds
def test_a_snapshot_reads_back_as_it_was_written(seal):
    assert verify(SNAPSHOT.sign(KEYS, seal=seal), min_sequence=7) == SNAPSHOT


def test_a_seal_hides_the_payload_and_the_names():
    assert b"the wall" in SNAPSHOT.sign(KEYS)
    sealed = SNAPSHOT.sign(KEYS, seal=True)
    assert b"the wall" not in sealed
    assert b"bamboo" not in sealed
    assert sealed[32:64] != SNAPSHOT.sign(KEYS, seal=True)[32:64]


@both_kinds
@pytest.mark.parametrize(
    "masks",
    [(0x01, 0x80, 0xFF), pytest.param(range(1, 256), marks=pytest.mark.slow)],
    ids=["three values", "every value"],
)
def test_every_single_byte_change_is_refused(seal, masks):
    data = SNAPSHOT.sign(KEYS, seal=seal)
    for index, byte in enumerate(data):
        for mask in masks:
            assert fault(data[:index] + bytes([byte ^ mask]) + data[index + 1 :]), (index, mask)


@both_kinds
def test_a_byte_dropped_or_added_is_refused(seal):
    data = SNAPSHOT.sign(KEYS, seal=seal)
    for index in range(len(data)):
        assert fault(data[:index])
        assert fault(data[:index] + data[index + 1 :])
    assert fault(data + b"\0")


def test_each_refusal_has_its_own_code():
    data = SNAPSHOT.sign(KEYS)
    faults = [
        fault(bytes(MAX_SNAPSHOT_BYTES + 1)),
        fault(b"hello"),
        fault(data[:6] + b"\2" + data[7:]),
        fault(data, Keyring.generate()),
        fault(data.replace(b"Ann", b"Eve")),
        fault(SNAPSHOT.sign(KEYS, seal=True), Keyring(KEY.public_key())),
        fault(data, match="other"),
        fault(data, pack=replace(PACK, id="other")),
        fault(data, min_sequence=8),
        fault(replace(SNAPSHOT, schema=2).sign(KEYS)),
    ]
    assert faults == list(SnapshotFault)


def test_a_payload_over_the_packs_limit_is_refused():
    large = replace(SNAPSHOT, payload=bytes(PACK.max_state_bytes + 1))
    assert fault(large.sign(KEYS)) == "oversize"


def test_a_snapshot_too_large_to_read_is_not_written():
    with pytest.raises(SnapshotError, match="over the limit"):
        replace(SNAPSHOT, payload=bytes(MAX_SNAPSHOT_BYTES)).sign(KEYS)


@pytest.mark.parametrize("body", [b"\xc1", encode([1]), encode({"match": "m"})])
def test_a_signed_body_must_still_be_a_snapshot(body):
    signed = b"MJSNAP\1\0" + body
    assert fault(signed + KEYS.sign(signed)) == "malformed"


@both_kinds
def test_after_a_rotation_the_new_key_signs_and_the_old_one_still_opens(seal):
    new = Ed25519PrivateKey.generate()
    rotated = Keyring(new, KEY)
    assert verify(SNAPSHOT.sign(KEYS, seal=seal), rotated) == SNAPSHOT
    assert verify(SNAPSHOT.sign(rotated, seal=seal), Keyring(new)) == SNAPSHOT
    assert fault(SNAPSHOT.sign(rotated, seal=seal), KEYS) == "unknown_key"


def test_a_public_key_verifies_but_cannot_sign():
    public = Keyring(KEY.public_key())
    assert verify(SNAPSHOT.sign(KEYS), public) == SNAPSHOT
    with pytest.raises(RequestError, match="needs a private key"):
        SNAPSHOT.sign(public)


def test_a_keyring_takes_only_ed25519_keys():
    with pytest.raises(RequestError, match="Ed25519"):
        Keyring(Ed448PrivateKey.generate())


def test_a_migration_runs_once_for_each_schema_and_only_on_verified_bytes():
    calls = []

    def migrate(schema, payload):
        calls.append(schema)
        return payload + b"+"

    data, later = SNAPSHOT.sign(KEYS), replace(PACK, state_schema=3)
    assert fault(data.replace(b"wall", b"fall"), pack=later, migrate=migrate)
    assert calls == []
    migrated = verify(data, pack=later, migrate=migrate)
    assert (migrated.schema, migrated.payload, calls) == (3, b"the wall++", [1, 2])
    assert verify(data, pack=later) == SNAPSHOT


def test_an_error_can_cross_to_another_process():
    error = pickle.loads(pickle.dumps(SnapshotError(SnapshotFault.OVERSIZE, "too big")))
    assert (error.code, str(error)) == ("oversize", "too big")
