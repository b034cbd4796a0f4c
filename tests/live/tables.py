"""Live tables of the example pack in simulated time, and viewers who record what they are given."""

import asyncio
from contextlib import asynccontextmanager

from mahjong_host.live import Limits, LiveTables
from mahjong_spi import MatchSetup, seed_from
from tests import example_pack
from tests.live.virtual import clock, elapsed

PACK = example_pack.load()
BOT = PACK.descriptor.bots[0]
PLAYERS = ("Ann", "Bo", "Cy")
TURN, CLAIM, PAUSE = 20, 5, 5
"""The seconds that the pack allows."""


def live(journal, pack=PACK, pace=1, **limits):
    return LiveTables(journal, [pack], pace=pace, clock=clock, limits=Limits(**limits))


async def new_table(tables, people=(0,), hands=1, always_ask=False, seed=1, **arguments):
    setup = MatchSetup(PLAYERS, seed_from(seed), options={"hands": hands, "always_ask": always_ask})
    bots = [None if player in people else BOT for player in range(len(PLAYERS))]
    return await tables.create("bamboo", setup, bots=bots, **arguments)


class Viewer:
    def __init__(self):
        self.updates, self.times = [], []

    @property
    def latest(self):
        return self.updates[-1]

    @property
    def events(self):
        return [event for update in self.updates for event in update.events]

    @property
    def presences(self):
        return [seat.presence for seat in self.latest.seats]

    def times_of(self, kind):
        timed = zip(self.times, self.updates, strict=True)
        return [time for time, update in timed for event in update.events if event["kind"] == kind]

    async def until(self, condition):
        while not condition(self.latest):
            await asyncio.sleep(0.25)


@asynccontextmanager
async def viewing(table, player=None, *arguments, **keywords):
    viewer = Viewer()

    def note(update):
        viewer.updates.append(update)
        viewer.times.append(elapsed())

    async def record(updates):
        async for update in updates:
            note(update)

    async with table.subscribe(player, *arguments, **keywords) as updates:
        note(await anext(updates))
        recording = asyncio.create_task(record(updates))
        try:
            yield viewer
        finally:
            recording.cancel()
            await asyncio.wait([recording])
            assert recording.cancelled(), recording.exception()


async def visit(table, player):
    """Come to the table and leave again."""
    async with viewing(table, player) as viewer:
        return viewer.latest
