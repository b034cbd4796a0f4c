"""All that a seat and a spectator are sent, and when, in worlds that differ only in secrets."""

import json
import random
from asyncio import sleep

import pytest

from mahjong_host import Journal, Table, load_pack
from mahjong_spi import Choice, Keyring, MatchSetup, Transition, seed_from
from tests.live.tables import BOT, PACK, PLAYERS
from tests.live.virtual import simulate, simulated, spend
from tests.web.clients import serving

MCR = load_pack("mcr").pack
WORLDS = range(4)


class Telltale:
    """A pack whose bots decline every claim, and think far longer when they have one."""

    def __init__(self, world):
        self.world, self.choices = world, []

    def choose(self, bot, public, private, actions, seed):
        self.choices.append(len(actions))
        spend(0.03 * len(actions))
        drawn = [action for action in actions if action.tiles == (public.drawn,)]
        declined = [action for action in actions if action.label == "Pass"]
        return Choice((declined or drawn)[-1])


class Bamboo(Telltale, type(PACK)):
    """Each world has the same wall and the same hand for Ann, and other hands for Bo and Cy."""

    def create(self, setup):
        state, events, _ = super().create(MatchSetup(PLAYERS, seed_from(3), options=setup.options))
        ranks, theirs = list(state.ranks), [*state.hands[1], *state.hands[2]]
        dealt = random.Random(self.world).sample([ranks[tile] for tile in theirs], len(theirs))
        for tile, rank in zip(theirs, dealt, strict=True):
            ranks[tile] = rank
        return Transition(state._replace(ranks=tuple(ranks)), events)


class Mcr(Telltale, type(MCR)):
    """Each world deals anew all that the first player cannot see."""

    descriptor = MCR.descriptor

    def create(self, setup):
        fixed = MatchSetup(setup.players, seed_from(3), setup.profile, setup.options)
        state, events, _ = super().create(fixed)
        return Transition(self.resample(state, 0, seed_from(self.world)), events)


def as_compared(socket):
    """Tokens and links are MACs under a key that each table draws anew, so they are blanked."""
    for message in socket.messages:
        for offer in message["offers"]:
            offer["token"] = ""
        message.get("about", {}).pop("watch", None)
        message.update(replay=bool(message["replay"]), review=bool(message["review"]))
    return list(zip(socket.times, socket.messages, strict=True))


async def answer(socket):
    """Pass, or discard the newest tile."""
    if offers := socket.latest["offers"]:
        declined = [offer for offer in offers if offer["label"] == "Pass"]
        chosen = declined or sorted(offers, key=lambda offer: offer["tiles"])
        await socket.send({"token": chosen[-1]["token"]})


def record(folder, pack, script, /, pace=1, **params):
    """What the first player and a spectator are sent while `script` plays for the people."""

    async def run(journal):
        async with serving(journal, pack, pace=pace) as client:
            first, second, *_, watch = await client.create(match="m", **params)
            async with (
                client.connect(first) as ann,
                client.connect(watch) as spectator,
                client.connect(second or watch) as bo,
            ):
                await script(ann, bo)
                return as_compared(ann), as_compared(spectator)

    with Journal(folder / f"{len(list(folder.iterdir()))}.db", Keyring.generate()) as journal:
        return simulate(run(journal))


async def whole_hand(ann, _):
    await sleep(0.1)
    while not ann.latest["finished"]:
        await answer(ann)
        await sleep(0.25)


def bamboo_hands(folder, packs, **arguments):
    table = {"bots": [None, BOT, BOT], "options": {"hands": 1, "always_ask": True}}
    return [record(folder, pack, whole_hand, **table, **arguments) for pack in packs]


@pytest.mark.parametrize("timed", [True, False])
def test_a_whole_hand_s_messages_and_their_times_do_not_depend_on_hidden_tiles(tmp_path, timed):
    packs = [Bamboo(world) for world in WORLDS]
    first, *others = bamboo_hands(tmp_path, packs, timed=timed)
    assert len({tuple(pack.choices) for pack in packs}) > 1, "the bots had the same claims"
    assert all(len(sent) > 20 for sent in first)
    assert others == [first] * len(others)


def test_without_the_bots_steady_pace_the_times_would_tell(tmp_path):
    first, *others = bamboo_hands(tmp_path, map(Bamboo, WORLDS), pace=0)
    assert others != [first] * len(others)


def test_an_mcr_discard_s_messages_do_not_depend_on_who_could_claim_it(tmp_path):
    async def discard(ann, _):
        await ann.send({"token": ann.latest["offers"][-7]["token"]})
        await sleep(1.5)

    packs = [Mcr(world) for world in WORLDS]
    table = {"players": list("ABCD"), "bots": [None] + ["simple"] * 3, "profile": "botzone"}
    options = {"always_ask": True}
    first, *others = (
        record(tmp_path, pack, discard, pack="mcr", **table, options=options) for pack in packs
    )
    assert {max(pack.choices[:3]) > 1 for pack in packs} == {True, False}
    assert first[0][-1][1]["events"][0]["kind"] == "draw"
    assert others == [first] * len(others)


def test_they_do_not_depend_on_who_has_answered(tmp_path):
    def bo_answers_after(delay):
        async def script(ann, bo):
            await answer(ann)
            await sleep(delay)
            assert bo.latest["offers"]
            await answer(bo)
            assert not bo.latest["offers"]
            await sleep(1.5 - delay)

        return record(tmp_path, Bamboo(0), script, options={"always_ask": True})

    early, late = bo_answers_after(0.1), bo_answers_after(0.8)
    assert early == late
    assert early[1][-1][1]["events"][0]["kind"] == "draw"


def tiles_in(value):
    if isinstance(value, dict):
        for key, item in value.items():
            if key == "tiles":
                yield from (tile for tile in item if isinstance(tile, dict))
            yield from tiles_in(item)
    elif isinstance(value, list):
        for item in value:
            yield from tiles_in(item)


@simulated
async def test_no_hidden_tile_has_an_id_and_nobody_learns_the_seed(journal):
    async with serving(journal, MCR) as client:
        table = {"pack": "mcr", "players": list("ABCD"), "bots": [None] + ["random"] * 3}
        first, *_, watch = await client.create(**table, match="m", time_limit=1)
        async with client.connect(first) as ann, client.connect(watch) as spectator:
            await ann.send({"away": True})
            await spectator.until(lambda message: message["finished"])
        page = (await client.http.get(spectator.latest["replay"])).text
    for socket in (ann, spectator):
        tiles = list(tiles_in(socket.messages))
        assert {(tile.get("id") is None, tile.get("face") is None) for tile in tiles} == {
            (True, True),
            (False, False),
        }
    seed = Table.open(journal, "m", MCR).reveal_seed().hex()
    assert seed not in json.dumps([ann.messages, spectator.messages, page])
