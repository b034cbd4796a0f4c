"""A pack written for contract 1.0 may have its own use for a name that 1.1 has taken."""

from dataclasses import replace

import pytest

from mahjong_host import Audit, Journal, Table
from mahjong_host.records.reading import read_records
from mahjong_host.watch.page import replay_page
from mahjong_spi import (
    Badge,
    Keyring,
    MatchSetup,
    Notes,
    Plugin,
    RecordError,
    RulePack,
    optional_method,
)
from tests import example_pack
from tests.tck import in_process

Bamboo = example_pack.module().Bamboo


class Namesakes(Bamboo):
    remembered = ("not", "a", "method")

    def notes(self):
        return "for the author"

    def picks(self, wall, count):
        return wall[:count]

    def export(self, path):
        raise AssertionError(path)

    @staticmethod
    def recognises(hand, pattern):
        return hand == pattern

    def read_records(self):
        return []

    def offered(self):
        return 3


class Loaded(Plugin):
    def load(self, *, compare=True):
        return Namesakes()


def test_it_plays_and_is_replayed(tmp_path):
    pack, setup = Namesakes(), MatchSetup(("Ann", "Bo"), bytes(32), options={"hands": 1})
    with Journal(tmp_path / "club.db", Keyring.generate()) as journal:
        bots = pack.descriptor.bots[:1] * 2
        table = Table.create(pack, setup, match="m", bots=bots, journal=journal)
        assert (table.scene(0).notes, table.scene(0).picks) == (Notes(), {})
        while not table.finished:
            table.play_bots()
            table.expire()
        assert "Ann" in replay_page(Audit(journal, "m", pack))


def test_it_is_not_taken_for_a_reader_of_records(tmp_path):
    (file := tmp_path / "game.txt").write_text("a game")
    with pytest.raises(RecordError, match="unknown format"):
        next(read_records(str(file), Namesakes()))


def test_it_passes_the_clauses_that_call_those_names():
    plugin = Loaded("bamboo", example_pack.PACKAGE, Bamboo.descriptor)
    clauses = ["calls", "notes", "picks", "records", "leaks"]
    for case in ("pack", "standard/2/random"):
        report = in_process.run(plugin, clauses, case, "quick")
        assert "<failure" not in report.to_junit(), report.to_text()
    assert report.outcome("calls.types").exercised


def test_a_pack_that_needs_the_newer_contract_may_name_its_parameters_freely():
    notes = Notes((Badge(0, "Ready"),))

    class Newer(Bamboo):
        descriptor = replace(Bamboo.descriptor, contract=">=1.1,<2")

        def notes(self, _state, _viewer):
            return notes

    assert optional_method(Newer(), RulePack.notes)(None, 0) == notes
