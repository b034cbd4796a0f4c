"""Makes golden MCR matches: `python -m tests.golden.make_matches FOLDER`.

The files in matches-1/ were made by version 1.0.0, and no folder is ever made again. Each profile
has a whole match and a half-played one, with people's moves, stand-ins' and timeouts. For a
half-played match, `expected.json.xz` also says how the version that began it went on to its end.
"""

import json
import lzma
import sys
from itertools import count
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from mahjong_host import Journal, Table, load_pack, to_json
from mahjong_spi import Keyring, MatchSetup, seed_from

KEYS = Keyring(Ed25519PrivateKey.from_private_bytes(bytes(range(32))))
PLAYERS = ("Ann", "Bo", "Cy", "小明")
AUDIENCES = (0, 1, 2, 3, None)
EVENT_FIELDS = ("number", "kind", "text", "player", "tiles", "data")


def clock():
    return 1000.0


def summary(table):
    """All that must stay as it is, in the form that JSON gives back."""
    events = [
        [[event[name] for name in EVENT_FIELDS] for event in to_json(table.events(audience))]
        for audience in AUDIENCES
    ]
    return {"state_hash": table.state_hash, "results": to_json(table.results()), "events": events}


def waiting(table):
    return [player for player in range(4) if table.offers(player)]


def move(table, number):
    """Make one move. Gives its player and token, or `None` for a timeout."""
    if not waiting(table) or number % 41 == 40:
        table.expire()
        return None
    player = waiting(table)[0]
    key = table.hint(player, "simple").action.key
    (token,) = (offer.token for offer in table.offers(player) if offer.action.key == key)
    if table.bots[player]:
        table.bot_move(player)
    else:
        table.submit(player, token)
    return player, token


def play_out(table):
    moves = []
    while not table.finished:
        moves.append(move(table, len(moves)))
    return moves


def play_half(table):
    """Stop in the third hand, with a claim window open and one secret answer given."""
    for number in count():
        decision = table.view().public.decision
        move(table, number)
        if len(table.results().hands) >= 2 and table.view().public.decision == decision:
            return


def make(folder):
    folder.mkdir()
    pack, expected = load_pack("mcr"), {}
    with Journal(folder / "journal.sqlite", KEYS) as journal:

        def begin(match, seed, profile, **options):
            setup = MatchSetup(PLAYERS, seed_from(seed), profile, options)
            table = Table.create(pack, setup, match=match, journal=journal, clock=clock)
            table.hand_to_bot(1, "simple")
            return table

        for seed, profile in enumerate(each.id for each in pack.descriptor.profiles):
            whole = begin(f"{profile}-whole", seed, profile)
            play_out(whole)
            expected[whole.match] = {"stored": summary(whole)}

            half = begin(f"{profile}-half", 10 + seed, profile, hands=4, always_ask=True)
            play_half(half)
            snapshot = half.snapshot()
            (folder / f"{half.match}.snapshot").write_bytes(snapshot)
            rest = Table.restore(pack, snapshot, match=half.match, keys=KEYS, clock=clock)
            # The same match again, since a restored table has no early events.
            again = Table.create(pack, half.setup, clock=clock)
            again.hand_to_bot(1, "simple")
            play_half(again)
            play_out(again)
            moves, ending = play_out(rest), summary(again)
            assert rest.state_hash == ending["state_hash"]
            expected[half.match] = {"stored": summary(half), "rest": moves, "ending": ending}
    (folder / "expected.json.xz").write_bytes(lzma.compress(json.dumps(expected).encode()))


if __name__ == "__main__":
    make(Path(sys.argv[1]))
