"""A host in Python: `python host.py mcr club.db`. Stop it at any moment, and run it again."""

import sys

from mahjong_host import Journal, Table, load_pack
from mahjong_spi import MatchSetup

if len(sys.argv) != 3:
    sys.exit(__doc__)
pack = load_pack(sys.argv[1])
seats = max(pack.descriptor.profile().players)

with Journal(sys.argv[2]) as journal:
    if "friday" in journal:
        table = Table.open(journal, "friday", pack)
    else:
        setup = MatchSetup(("Ann", "Bo", "Cy", "Di")[:seats], options={"hands": 1})
        table = Table.create(pack, setup, match="friday", journal=journal)
    print("Commitment", table.commitment)
    for absent in range(1, seats):
        table.hand_to_bot(absent)

    seen = 0
    while not table.finished:
        moved = table.tick()  # the bots' moves, and any timeout that is due
        if offers := table.offers(0):
            table.submit(0, offers[0].token)  # a real host waits for Ann to send a token back
        elif not moved:
            table.expire()  # a real host waits until table.deadline
        for number, event in table.events(0, after=seen):
            seen = number
            if event.text:
                print(event.text)
    print("Scores", *table.results().scores)
    print("Seed", table.reveal_seed().hex())
