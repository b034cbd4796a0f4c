"""A responder in each seat of a logged hand, held against the judge."""

from mcr_rulepack.botzone import Judge, Responder, check_log
from mcr_rulepack.botzone.checking import with_outranked_discards
from mcr_rulepack.play import HIDDEN


def essence(view):
    """Requests do not say which of like tiles has moved, so nor which of them are left."""
    return view._replace(
        concealed=(sorted(view.concealed), view.winning_tile()),
        history=[event._replace(piece=HIDDEN) for event in view.history],
    )


def follow(log, *bots):
    """Every view is the engine's and every reply legal. Gives the replies other than a pass.

    The hand goes as logged, whatever the bots say, and they learn of it from the requests alone.
    """
    judge = Judge(check_log(log).state.wall, log.prevalent)
    seats = [[Responder(bot) for bot in bots] for _ in range(4)]
    made = []
    for step in log.steps[:-1]:
        for seat, responders in enumerate(seats):
            legal = judge.legal_replies(seat)
            replies = [responder.reply(judge.requests[seat]) for responder in responders]
            where = f"{log.file}:{log.line}, {step.where}, seat {seat}"
            assert set(replies) <= set(legal), where
            made += [reply for reply in replies if reply != "PASS"]
            if view := responders[0].view():
                assert essence(view) == essence(judge.state.view(seat)), where
            else:
                assert legal == ("PASS",), where
        judge.answer(with_outranked_discards(step.replies, judge))
    assert judge.finished
    return made
