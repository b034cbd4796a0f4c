"""Makes a golden journal with digests: `python -m tests.golden.make_digests FOLDER`.

The files in digests-2/ were made by version 1.1.0, and no folder is ever made again. A pack that
changes an event's data, a result's facts or its state's bytes can no longer open these matches,
and neither could it open a user's.
"""

import json
import sys
from pathlib import Path

from mahjong_host import Journal, Table
from mahjong_spi import MatchSetup, seed_from
from tests.examples.packs import imported
from tests.golden.make_matches import KEYS, PLAYERS, clock, waiting

# Each match's pack, profile, options, bot and seed. The seeds give many kinds of event.
MATCHES = {
    "green-book": ("mcr", "green-book", {"hands": 2, "keep_flowers": True}, "efficient", 1),
    "botzone": ("mcr", "botzone", {"hands": 2}, "efficient", 5),
    "riichi": ("riichi", "tenhou", {"length": "east"}, "plain", 12),
    "helpers": (imported("sichuan").Sichuan(), "bloody", {"hands": 1}, "builder", 1),
}


def play(journal, match, pack, profile, options, bot, seed):
    """Two bots, and two people who take the first move offered, and so make every call."""
    setup, bots = MatchSetup(PLAYERS, seed_from(seed), profile, options), [bot, None] * 2
    table = Table.create(pack, setup, match=match, bots=bots, journal=journal, clock=clock)
    while not table.finished:
        table.play_bots()
        if people := waiting(table):
            table.submit(people[0], table.offers(people[0])[0].token)
        elif not table.finished:
            table.expire()
    return table


def make(folder):
    folder.mkdir()
    with Journal(folder / "journal.sqlite", KEYS) as journal:
        scores = {m: play(journal, m, *terms).results().scores for m, terms in MATCHES.items()}
    (folder / "scores.json").write_text(json.dumps(scores) + "\n")


if __name__ == "__main__":
    make(Path(sys.argv[1]))
