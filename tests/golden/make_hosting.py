"""Makes the golden snapshots and journal: `python -m tests.golden.make_hosting FOLDER`.

The files in hosting-1/ were made by version 1.0.0, and no folder is ever made again: a new format
gets a new one. `postgres.sql` is `pg_dump --inserts` of a copy of its folder's journal.
Both matches are of the example pack; the key is public knowledge, for tests only.
"""

import json
import sys
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from mahjong_host import Journal
from mahjong_spi import Keyring
from tests.host.tables import Clock, new_table, play, play_bots

KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))


def make(folder):
    folder.mkdir()
    with Journal(folder / "journal.sqlite", Keyring(KEY)) as journal:
        finished = new_table(1, match="finished", bots=["tidy"] * 3, journal=journal, clock=Clock())
        play_bots(finished)
        running = play(new_table(2, match="running", journal=journal, clock=Clock()), 6)
        running.hand_to_bot(2, "random")
        (folder / "signed.snapshot").write_bytes(running.snapshot(seal=False))
        (folder / "sealed.snapshot").write_bytes(running.snapshot(seal=True))
        player = next(player for player in range(3) if running.offers(player))
        expected = {
            "scores": finished.results().scores,
            "commitment": finished.commitment,
            "moves": finished.sequence,
            "sequence": running.sequence,
            "deadline": running.deadline,
            "player": player,
            "faces": sorted(running.view(player).private.faces.values()),
            "token": running.offers(player)[0].token,
        }
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    make(Path(sys.argv[1]))
