"""What contract 1.1 adds, at a table: notes and picks; and who made each move."""

import json

import pytest

from mahjong_host import Audit, MovedBy, Table, to_json
from mahjong_spi import Mark, MatchSetup, seed_from
from tests.examples.packs import imported
from tests.host.tables import PACK, Clock, new_table, play, refused, reopen, step

SICHUAN = imported("sichuan").Sichuan()


def sichuan_table(journal=None):
    setup = MatchSetup(("Ann", "Bo", "Cy", "Di"), seed_from(1))
    return Table.create(SICHUAN, setup, match="m", journal=journal, clock=Clock())


def widest_pick(table, player):
    scene = table.scene(player)
    offer = max(scene.view.offers, key=lambda offer: len(offer.action.tiles))
    assert scene.picks[offer.action.key] == 3 < len(offer.action.tiles)
    return offer.token, offer.action.tiles


def picked(notes):
    return {tile for tile, marks in notes.marks.items() if Mark.PICKED in marks}


def test_a_pick_is_applied_once_in_any_order_and_only_its_player_sees_it(either_journal):
    table = sichuan_table(either_journal)
    token, tiles = widest_pick(table, 1)
    others = [table.scene(viewer) for viewer in (0, None)]
    assert table.submit(1, token, tiles[-3:])
    assert not table.submit(1, token, tiles=list(tiles[:-4:-1]))
    with refused("not_your_turn"):
        table.submit(1, token, tiles[:3])
    if either_journal:
        table = reopen(either_journal, pack=SICHUAN, clock=Clock())
    notes = table.scene(1).notes
    assert picked(notes) == set(tiles[-3:])
    assert any(badge.private for badge in notes.badges)
    assert [table.scene(viewer) for viewer in (0, None)] == others


def test_what_is_no_legal_pick_is_refused():
    table = sichuan_table()
    token, (a, b, c, d, *_) = widest_pick(table, 0)
    theirs = widest_pick(table, 1)[1][0]
    odd = ["abc", 7, [a, b, str(c)], [a, b, 10**5000], [a] * 1000, [[a], b, c]]
    for tiles in ([], [a, b], [a, b, c, d], [a, a, b], [a, b, theirs], *odd):
        with refused("not_offered"):
            table.submit(0, token, tiles)
    plain = new_table()
    with refused("not_offered"):
        plain.submit(0, plain.offers(0)[0].token, plain.offers(0)[0].action.tiles)
    assert table.sequence == plain.sequence == 0


def test_a_bots_completed_pick_is_played_and_audited(journal):
    table = sichuan_table(journal)
    choice = table.bot_move(2)
    assert picked(table.scene(2).notes) == set(choice.action.tiles) != set()
    _, move = Audit(journal, "m", SICHUAN)
    assert (move.action, move.choice) == (choice.action, choice)


def test_an_estimate_keeps_all_its_fields_in_the_journal(journal):
    setup = MatchSetup(("Ann", "Bo", "Cy", "Di"), seed_from(1))
    choice = Table.create("mcr", setup, match="m", journal=journal).bot_move(0)
    best = choice.estimates[0]
    assert all((best.key, best.faces, best.goal, best.needs))
    assert list(Audit(journal, "m"))[1].choice == choice


def test_a_scene_as_json_has_its_notes_and_says_which_offers_are_picks():
    table = sichuan_table()
    token, tiles = widest_pick(table, 0)
    assert {offer["pick"] for offer in to_json(table.scene(0))["offers"]} == {3}
    table.submit(0, token, tiles[:3])
    shown = json.loads(json.dumps(to_json(table.scene(0))))
    assert shown["notes"]["marks"] == {str(tile): ["picked"] for tile in tiles[:3]}
    assert shown["notes"]["badges"][0].keys() == {"player", "text", "private"}
    assert to_json(new_table().scene(0))["offers"][0]["pick"] is None


def test_a_moment_stays_as_it_was():
    table = new_table(clock=Clock())
    moment, scene, events = table.moment(), table.scene(0), table.events(0)
    play(table, 40)
    assert (moment.scene(0), moment.events(0)) == (scene, events)
    assert table.moment().events(0) is None


# Who made a move


def credited(events):
    return [(event.event.kind, event.event.player, event.by) for event in events if event.by]


def test_a_discard_is_credited_to_a_timeout_a_stand_in_or_nobody(either_journal):
    table = new_table(always_ask=True, journal=either_journal)
    for move in (table.expire, lambda: table.bot_move(1), lambda: step(table)):
        move()
        table.expire()  # nobody claims
    expected = [("discard", 0, MovedBy.TIMEOUT), ("discard", 1, MovedBy.STAND_IN)]
    assert credited(table.events()) == expected
    assert [event["by"] for event in to_json(table.events()) if event["kind"] == "discard"] == [
        "timeout",
        "stand_in",
        None,
    ]
    last = table.view(2).last_event
    play(table, 40)  # so that they have to be made again
    assert credited(table.events(2)[:last]) == expected


def at_a_claim(claim):
    """A table at which the next player alone may make this claim."""
    for seed in range(100):
        table = new_table(seed, hands=1)
        while not table.finished:
            view, waiting = table.view().public, table.moment().waiting
            alone = view.in_play is not None and waiting == ((view.turn + 1) % 3,)
            if alone and table.offers(waiting[0])[0].action.key.startswith(claim):
                return table, waiting[0]
            table.expire()
    raise AssertionError("no seed gives that claim")


@pytest.mark.parametrize("silent", [False, True])
def test_a_pass_is_credited_to_nobody_since_that_would_show_who_could_claim(silent):
    table, player = at_a_claim("pung")
    seen = table.view().last_event
    if silent:
        table.expire()
    else:
        assert table.bot_move(player, "tidy").action.key == "pass"
    events = table.events(None, seen)
    assert [(event.kind, event.player) for _, event in events] == [("draw", player)]
    assert credited(events) == []


@pytest.mark.slow
def test_a_stand_ins_claim_is_its_own_even_if_a_timeout_closes_the_window(journal):
    found = set()
    for seed in range(3):
        table = new_table(seed, always_ask=True, match=str(seed), journal=journal)
        table.hand_to_bot(1, "random")
        while not table.finished:
            table.play_bots()
            table = reopen(journal, table.match) if table.sequence % 9 == 0 else table
            table.expire()
        found |= {each for each in credited(table.events()) if each[0] in ("pung", "win")}
        steps = Audit(journal, table.match, PACK)
        told = [
            (e.kind, e.player, s.by[e.player])
            for s in steps
            for e in s.events
            if e.player in s.by and e.audience is None
        ]
        assert told == credited(table.events())
    assert {by for _, _, by in found} == {MovedBy.STAND_IN}
    assert {kind for kind, _, _ in found} == {"pung", "win"}
