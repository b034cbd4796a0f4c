from dataclasses import replace

import pytest

from mahjong_host import Audit, Table
from mahjong_spi import Snapshot
from tests.host.tables import KEYS, PACK, Clock, new_table, play, refused, step, waiting


def restore(data, pack=PACK, **arguments):
    return Table.restore(pack, data, **{"match": "m", "keys": KEYS, **arguments})


@pytest.mark.parametrize("seal", [False, True])
def test_a_restored_table_goes_on_as_the_original_does(seal, either_journal):
    table = play(new_table(keys=KEYS, clock=Clock()), 9)
    table.hand_to_bot(2, "random")
    restored = restore(table.snapshot(seal=seal), clock=Clock(), journal=either_journal)
    assert [restored.view(p) for p in range(3)] == [table.view(p) for p in range(3)]
    assert (restored.bots, restored.commitment) == (table.bots, table.commitment)
    seen = table.view(1).last_event
    assert play(restored).state_hash == play(table).state_hash
    assert restored.events(1, seen) == table.events(1, seen)
    with refused("no_history", f"after {seen}"):
        restored.events(1, seen - 1)


def test_a_token_outlives_a_restore():
    table = new_table(keys=KEYS)
    restored = restore(table.snapshot())
    assert restored.submit(0, table.offers(0)[0].token)
    assert restored.events(0)[0] == table.events(0)[0]


def test_a_snapshot_is_sealed_unless_the_host_says_otherwise():
    table = new_table(keys=KEYS)
    assert table.setup.seed not in table.snapshot()
    assert table.setup.seed in table.snapshot(seal=False)


def test_the_pack_sees_no_byte_of_a_snapshot_that_fails_its_signature():
    seen = []

    class Watching(type(PACK)):
        def from_bytes(self, data):
            seen.append(data)
            return super().from_bytes(data)

    data = new_table(keys=KEYS).snapshot(seal=False)
    with refused("bad_signature"):
        restore(data.replace(b"Ann", b"Eve"), Watching())
    assert seen == []
    restore(data, Watching())
    assert len(seen) == 1


def test_a_snapshot_cannot_roll_back_or_overwrite_a_stored_match(journal):
    table = play(new_table(journal=journal), 4)
    data = table.snapshot()
    assert restore(data, journal=journal).events(0) == table.events(0)
    ahead = play(restore(data), 2).snapshot()
    with refused("match_exists"):
        restore(ahead, journal=journal)
    step(table)
    with refused("older_sequence"):
        restore(data, journal=journal)
    assert table.sequence == 5


def test_a_journal_begun_at_a_snapshot_is_audited_from_there(journal):
    table = play(restore(play(new_table(keys=KEYS), 4).snapshot(), journal=journal))
    audit = Audit(journal, "m", PACK)
    assert not audit.from_seed
    assert [step.sequence for step in audit] == list(range(4, table.sequence + 1))


def test_a_migration_brings_an_old_payload_to_a_later_pack():
    class Later(type(PACK)):
        descriptor = replace(PACK.descriptor, state_schema=2)

        def from_bytes(self, data):
            assert data.startswith(b"v2")
            return PACK.from_bytes(data[2:])

    data = new_table(keys=KEYS).snapshot()
    assert waiting(restore(data, Later(), migrate=lambda _, payload: b"v2" + payload)) == [0]


def test_a_snapshot_that_no_table_wrote_is_refused():
    with refused("malformed", "not written by a table"):
        restore(Snapshot("m", ("Ann", "Bo"), "bamboo", "1.0.0", 1, 0, b"").sign(KEYS))
