"""Pages of matches that the tests store."""

import json
import re

from mahjong_host import Audit, Journal, Table, replay_page
from mahjong_host.review.judging import review_match
from mahjong_spi import MatchSetup, seed_from
from tests.pack.matches import PACK

NAMES = ("Mei", "Anders", "Lin", "Priya")


def stored_page(folder, pack, *, eyes=None, bot="random", names=NAMES, moves=None, **setup):
    """Play to the end, or for so many moves, and export."""
    with Journal(folder / "club.db") as journal:
        if "friday" not in journal:
            setup = MatchSetup(names, seed_from(setup.pop("seed", 5)), **setup)
            table = Table.create(pack, setup, match="friday", journal=journal)
            while not table.finished and table.sequence != moves:
                asked = [player for player in range(len(names)) if table.offers(player)]
                table.bot_move(asked[0], bot) if asked else table.expire()
        return replay_page(Audit(journal, "friday", pack), eyes)


def reviewed_page(folder, *, eyes=None, moves=50):
    """Some turns of random play, with player 1's review."""
    stored_page(folder, PACK, moves=moves)
    with Journal(folder / "club.db") as journal:
        audit = Audit(journal, "friday", PACK)
        review = review_match(audit, 1)
        return replay_page(audit, eyes, review=review), review


def recording_in(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])
