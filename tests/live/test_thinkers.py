"""Bots in real worker processes."""

import asyncio
import multiprocessing

import pytest

from mahjong_host import Table, load_pack
from mahjong_host.live.thinkers import Thinkers
from mahjong_spi import MatchSetup, PackError, seed_from
from tests import example_pack
from tests.live.tables import PLAYERS
from tests.release import wheels
from tests.release.sites import Site, own_imports


def first_question(pack, players=PLAYERS):
    return Table.create(pack, MatchSetup(tuple(players), seed_from(1))).moment().question(0)


def with_a_worker(work):
    async def run():
        thinkers = Thinkers(1)
        try:
            return await work(thinkers)
        finally:
            await thinkers.close()

    return asyncio.run(run())


@pytest.fixture
def signed(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEPACK_HOME", str(tmp_path / "home"))
    with own_imports():
        site = Site(tmp_path / "publisher")
        site.add()
        site.install()
        yield load_pack("bamboo")


def test_a_worker_chooses_as_the_pack_does_and_is_replaced_when_it_dies():
    pack = load_pack("mcr")
    question = first_question(pack, "ABCD")
    expected, others = question.ask(pack.pack), set(multiprocessing.active_children())

    async def work(thinkers):
        first = await thinkers.choose(pack, question)
        (worker,) = set(multiprocessing.active_children()) - others
        worker.kill()
        return first, await asyncio.to_thread(question.ask, thinkers.remote(pack))

    assert with_a_worker(work) == (expected, expected)
    assert set(multiprocessing.active_children()) == others


def test_a_worker_runs_a_signed_pack_s_verified_bytes_and_no_namesake(
    signed, tmp_path, monkeypatch, caplog
):
    trace = wheels.Trace(tmp_path / "ran")
    wheels.unpack(trace.into(wheels.contents()), tmp_path / "site")
    example_pack.add_to_path(tmp_path / "site", monkeypatch)
    question = first_question(signed)
    assert with_a_worker(lambda t: t.choose(signed, question)) == question.ask(signed.pack)
    assert (trace.ran, caplog.messages) == (False, [])


def test_if_a_signed_wheel_has_changed_the_server_s_verified_copy_thinks(signed, tmp_path, caplog):
    trace = wheels.Trace(tmp_path / "ran")
    [stored] = (tmp_path / "home").rglob("*.whl")
    stored.write_bytes(wheels.zipped(trace.into(wheels.contents())))
    question = first_question(signed)
    assert with_a_worker(lambda t: t.choose(signed, question)) == question.ask(signed.pack)
    assert (trace.ran, "Workers cannot load" in caplog.text) == (False, True)


@pytest.mark.slow
def test_a_bot_that_ends_its_process_is_the_pack_s_error(tmp_path, monkeypatch):
    site = example_pack.install(tmp_path / "site")
    pack = example_pack.load()
    with (site / example_pack.PACKAGE / "__init__.py").open("a") as source:
        source.write("\nBamboo.choose = lambda *_: __import__('os')._exit(1)\n")
    example_pack.add_to_path(site, monkeypatch)
    loaded = load_pack("bamboo")
    with pytest.raises(PackError, match="its process ended"):
        with_a_worker(lambda thinkers: thinkers.choose(loaded, first_question(pack)))
