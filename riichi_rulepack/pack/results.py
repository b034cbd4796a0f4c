"""Outcomes and standings as the contract's results."""

from collections.abc import Iterator, Sequence
from typing import Final

from mahjong_spi import HandResult, Line, Plain, Results
from riichi_rulepack.faces import NAMES
from riichi_rulepack.moves import NOBODY
from riichi_rulepack.pack.match import Match
from riichi_rulepack.pack.words import ENGLISH, hand_text
from riichi_rulepack.play import Ending, Outcome, Win
from riichi_rulepack.play.game import final_points
from riichi_rulepack.play.outcome import HONBA
from riichi_rulepack.play.round import DEPOSIT
from riichi_rulepack.scoring import Circumstance, Value, shares

_ABORTED: Final = {
    Ending.NINE_TERMINALS: "{} shows nine terminals and honors",
    Ending.FOUR_WINDS: "all four began by discarding the same wind",
    Ending.FOUR_RIICHI: "all four are in riichi",
    Ending.FOUR_KANS: "four kans were made by more than one player",
    Ending.TRIPLE_RON: "{} all won on one tile",
}
_LIMITS: Final = {
    8000: "mangan",
    12000: "haneman",
    16000: "baiman",
    24000: "sanbaiman",
    32000: "counted yakuman",
}
"""By what a non-dealer's ron is worth."""


def results(match: Match) -> Results:
    game = match.game
    scores = game.scores()
    hands = tuple(hand_result(match.names, outcome) for outcome in game.outcomes)
    return Results(game.over, scores, game.ranks(), hands, final_points(scores))


def hand_result(names: Sequence[str], outcome: Outcome) -> HandResult:
    facts: dict[str, Plain] = {
        "ending": outcome.ending.value,
        "wins": [_facts(win) for win in outcome.wins],
        "riichi": outcome.deposited,
        "shown": outcome.ready,
    }
    summary = " ".join(_how_won(names, win) for win in outcome.wins) or _how_drawn(names, outcome)
    lines = tuple(_lines(names, outcome))
    return HandResult(str(outcome.before), summary, outcome.winners, outcome.payments, lines, facts)


def _how_won(names: Sequence[str], win: Win) -> str:
    tile, giver = ENGLISH[win.hand.face], names[win.giver]
    if win.giver == win.seat:
        how = f"by drawing {tile}"
    elif Circumstance.ROBBED_KAN in win.hand.how:
        how = f"by robbing {giver}'s kan of {tile}"
    else:
        how = f"on {giver}'s discard of {tile}"
    return f"{names[win.seat]} wins {win.points} points {how}."


def _how_drawn(names: Sequence[str], outcome: Outcome) -> str:
    ready = _listed([names[seat] for seat in outcome.ready])
    if outcome.ending.abortive:
        return f"Aborted: {_ABORTED[outcome.ending].format(ready)}."
    if outcome.nagashi:
        return f"Nagashi mangan for {_listed([names[seat] for seat in outcome.nagashi])}."
    verb = "are" if len(outcome.ready) > 1 else "is"
    return f"Drawn: the wall ran out. {ready or 'Nobody'} {verb} tenpai."


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _lines(names: Sequence[str], outcome: Outcome) -> Iterator[Line]:
    for win in outcome.wins:
        if len(outcome.wins) > 1:
            yield Line("Winner", names[win.seat])
        yield Line("Hand", hand_text(win.hand))
        for name, han in win.value.yaku:
            yield Line(name, "yakuman" if win.value.yakuman else f"{han} han")
        yield Line("Total", f"{_size(win.value)}: {win.points}")
        if win.liable != NOBODY:
            yield Line("Liable", names[win.liable])
        if win is outcome.wins[0] and outcome.before.honba:
            yield Line("Honba", str(HONBA * outcome.before.honba))
        if win is outcome.wins[0] and outcome.sticks:
            yield Line("Riichi sticks", str(DEPOSIT * outcome.sticks))


def _size(value: Value) -> str:
    if value.yakuman:
        return "yakuman" if value.yakuman == 1 else f"{value.yakuman} yakuman"
    limit = _LIMITS.get(shares(value.han, value.fu, dealer=False, self_draw=False)[0])
    return f"{value.han} han {value.fu} fu" + (f", {limit}" if limit else "")


def _facts(win: Win) -> dict[str, Plain]:
    return {
        "player": win.seat,
        "discarder": None if win.giver == win.seat else win.giver,
        "liable": None if win.liable == NOBODY else win.liable,
        "hand": hand_text(win.hand),
        "winning_tile": NAMES[win.hand.face],
        "yaku": dict(win.value.yaku),
        "han": win.value.han,
        "fu": win.value.fu,
        "yakuman": win.value.yakuman,
        "points": win.points,
    }
