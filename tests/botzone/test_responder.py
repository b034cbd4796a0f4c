"""Following a hand from the requests alone."""

import random

import pytest

from mahjong_core.tiles import BY_CODE
from mcr_rulepack.bots import BOTS, Advice
from mcr_rulepack.botzone import ProtocolError, Responder, log_from_json
from mcr_rulepack.errors import McrError
from mcr_rulepack.play import PASS, Act
from tests.botzone.following import follow
from tests.botzone.hands import eager_hand

DEAL = "1 0 0 0 0 W1 W1 W1 W1 W2 W2 W2 W2 T3 T4 B7 B7 J1"


def eager(view, seed):
    return Advice(view.legal_moves()[0])


def seated(seat, *requests, bot=eager):
    responder = Responder(bot)
    for request in (f"0 {seat} 0", DEAL, *requests):
        responder.recall(request)
    return responder


def test_views_are_the_engines_and_replies_legal_through_every_kind_of_move():
    logs = [log_from_json(eager_hand(seed).log()) for seed in range(12)]
    replies = [reply for log in logs for reply in follow(log, eager, BOTS["random"])]
    assert {reply.split()[0] for reply in replies} == {
        "PLAY",
        "CHI",
        "PENG",
        "GANG",
        "BUGANG",
        "HU",
    }


def test_a_claims_discard_is_chosen_from_the_hand_after_the_claim():
    views = []

    def watching(view, seed):
        views.append(view)
        return eager(view, seed) if PASS in view.legal_moves() else Advice(view.legal_moves()[-1])

    assert seated(1, "3 0 DRAW", bot=watching).reply("3 0 PLAY T5") == "CHI T4 J1"
    assert [(len(view.concealed), len(view.own_melds)) for view in views] == [(13, 0), (11, 1)]
    assert views[1].history[-1].act is Act.CHOW
    assert views[1].rivers[0] == ()


def test_a_claim_counts_only_once_it_is_echoed():
    responder = seated(1, "3 0 DRAW")
    assert responder.reply("3 0 PLAY T5").startswith("CHI")
    responder.reply("3 2 PENG F1")
    assert (len(responder.view().concealed), responder.view().own_melds) == (13, ())


@pytest.mark.parametrize("code", ["W1", "W2"])
def test_the_earlier_reply_tells_which_of_two_kongs_was_made(code):
    responder = seated(0)
    responder.recall("2 F1", f"GANG {code}")
    assert responder.reply("3 0 GANG") == "PASS"
    responder.recall("2 F2")
    assert [meld.tile for meld in responder.view().own_melds] == [BY_CODE[code]]


def test_a_request_for_the_seat_begins_a_new_hand():
    responder = seated(0, "2 F1", "3 0 PLAY F1", "0 1 2", DEAL, "3 0 DRAW", "3 0 PLAY F3")
    assert (responder.view().seat, responder.view().prevalent) == (1, 2)
    assert len(responder.view().history) == 2


@pytest.mark.parametrize(
    ("requests", "cause"),
    [
        (["hello"], "not a request"),
        (["0 4 0"], "0 to 3"),
        ([DEAL], "comes once"),
        (["0 0 0", "2 W1"], "come first"),
        (["0 0 0", "1 0 0 0 0 W1"], "13 tiles"),
        (["0 0 0", DEAL.replace("1 0", "1 1", 1) + " H1"], "flowers"),
        (["3 1 BUHUA H2"], "flowers"),
        (["2 X9"], "not a tile"),
        (["2 W1"], "fifth W1"),
        (["3 2 DRAW"], "not player 2's turn"),
        (["2 F1", "2 F1"], "not player 0's turn"),
        (["2 F1", "3 1 PLAY F1"], "not just drawn"),
        (["2 F1", "3 0 PLAY F2"], "has no F2"),
        (["2 F1", "3 0 BUGANG B7"], "no pung"),
        (["2 F1", "3 1 PENG F2"], "no discard to claim"),
        (["2 F1", "3 0 PLAY T3", "3 1 CHI T7 F2"], "no chow"),
        (["2 F1", "3 0 PLAY T3", "3 2 CHI T3 F2"], "next player"),
        (["2 F1", "3 0 PLAY W1", "3 2 PENG F2"], "fifth W1"),
    ],
)
def test_a_request_that_cannot_follow_is_refused_with_its_cause(requests, cause):
    with pytest.raises(ProtocolError, match=cause) as refusal:
        seated(0, *requests)
    assert requests[-1][:10] in str(refusal.value)


def test_damaged_requests_are_answered_or_refused_and_never_crash():
    rng, refused = random.Random(1), 0
    for seed in range(150):
        steps = log_from_json(eager_hand(seed % 6).log()).steps[:-1]
        requests = [step.content[seed % 4] for step in steps]
        requests[rng.randrange(len(requests))] = rng.choice(rng.choice(steps).content)
        responder = Responder(BOTS["random"], seed)
        try:
            for request in requests:
                responder.reply(request)
        except ProtocolError:
            refused += 1
    assert 100 < refused < 150


def test_a_bots_illegal_move_is_never_sent():
    with pytest.raises(McrError, match="may only"):
        seated(0, bot=lambda view, seed: Advice(PASS)).reply("2 F1")
