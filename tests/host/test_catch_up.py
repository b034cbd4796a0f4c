import gc
import tracemalloc

import pytest

from mahjong_host import Table
from mahjong_spi import RequestError
from tests.host.tables import PACK, new_table, play, step

AUDIENCES = (0, 1, 2, None)


def follow(table):
    """Every audience's events, fetched as they happen."""
    heard = {audience: table.events(audience) for audience in AUDIENCES}
    while not table.finished:
        step(table)
        for audience, events in heard.items():
            events += table.events(audience, len(events))
    return heard


def test_each_audience_gets_exactly_the_packs_events_for_it_numbered_without_gaps():
    emitted = []

    class Recording(type(PACK)):
        def apply(self, *arguments):
            transition = super().apply(*arguments)
            emitted.extend(transition.events)
            return transition

    table = new_table(pack=Recording())
    emitted.extend(PACK.create(table.setup).events)
    for audience, events in follow(table).items():
        assert events == list(enumerate((e for e in emitted if e.visible_to(audience)), 1))
        assert table.view(audience).last_event == len(events)
    assert any(event.audience for event in emitted)


@pytest.mark.parametrize("stride", [151, pytest.param(17, marks=pytest.mark.slow)])
def test_a_player_catches_up_from_any_number(either_journal, stride):
    table = new_table(hands=12, always_ask=True, journal=either_journal)
    heard = follow(table)
    assert table.sequence > 3 * 128  # so that the table has dropped a checkpoint
    if either_journal:
        table = Table.open(either_journal, "m", PACK)
    for audience in (1, None):
        events = heard[audience]
        for after in (0, *range(2, len(events), stride), *range(len(events) - 2, len(events) + 2)):
            assert table.events(audience, after) == events[after:]


@pytest.mark.parametrize("after", [-1, "0", None, 1.0])
def test_a_number_is_a_whole_number(after):
    with pytest.raises(RequestError, match="after"):
        new_table().events(0, after)


@pytest.mark.slow
def test_a_table_grows_by_only_a_few_bytes_a_move():
    def held():
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    play(new_table())  # whatever is cached once is not the table's
    tracemalloc.start()
    try:
        table = play(new_table(hands=16, always_ask=True), 256)
        before = held()
        grown = play(table).sequence - 256, held() - before
    finally:
        tracemalloc.stop()
    assert grown[0] > 200
    assert grown[1] < 30 * grown[0]
