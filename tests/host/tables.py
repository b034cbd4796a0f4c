"""Tables of the example pack, and ways to play at them."""

from contextlib import contextmanager

import pytest

from mahjong_host import Table
from mahjong_spi import Keyring, MatchSetup, RulePackError, seed_from
from tests import example_pack

PACK = example_pack.load()
KEYS = Keyring.generate()
PLAYERS = ("Ann", "Bo", "Cy")


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


def new_table(seed=1, hands=3, always_ask=False, pack=PACK, match="m", **arguments):
    setup = MatchSetup(PLAYERS, seed_from(seed), options={"hands": hands, "always_ask": always_ask})
    return Table.create(pack, setup, match=match, **arguments)


def reopen(journal, match="m", pack=PACK, **arguments):
    return Table.open(journal, match, pack, **arguments)


def waiting(table):
    return [player for player in range(len(table.players)) if table.offers(player)]


def step(table, bot="random"):
    """Submit what a bot would, and give its player and token; or else end the pause."""
    for player in waiting(table):
        key = table.hint(player, bot).action.key
        (token,) = (offer.token for offer in table.offers(player) if offer.action.key == key)
        assert table.submit(player, token)
        return player, token
    table.expire()
    return None


def play(table, steps=10**6, bot="random"):
    for _ in range(steps):
        if table.finished:
            break
        step(table, bot)
    return table


def play_bots(table):
    while not table.finished:
        table.play_bots()
        table.expire()
    return table


@contextmanager
def refused(code, match=None):
    with pytest.raises(RulePackError, match=match) as caught:
        yield
    assert caught.value.code == code
