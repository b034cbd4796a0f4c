"""The board and the table of estimates, as text."""

from mjai_bot.estimator import Analysis, Candidate
from mjai_bot.faces import HIDDEN, NAMES, in_order
from mjai_bot.state import Round

_COLUMNS = (
    "action",
    "avgRank",
    "expPt",
    "hojuProb",
    "myHoraProb",
    "ryukyokuProb",
    "otherHoraProb",
    "avgHoraPt",
    "ryukyokuAvgPt",
    "shanten",
)


def estimates(analysis: Analysis) -> str:
    rows = [_COLUMNS, *map(_row, analysis.candidates)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["| " + " | ".join(map(str.rjust, row, widths)) + " |" for row in rows]
    ready = "  ".join(f"{seat}: {p:.3f}" for seat, p in sorted(analysis.readiness.items()))
    return "\n".join([*lines, "", f"tenpaiProbs:  {ready}", ""])


def board(round_: Round, seat: int) -> str:
    """What one seat sees. The dealer is marked with braces, and a riichi tile with ``=``."""
    lines = [
        f"{NAMES[round_.wind]}-{round_.number % 4 + 1} kyoku {round_.honba} honba"
        f"  kyotaku: {round_.deposits}  pipai: {round_.tiles_left}"
        f"  dora_marker: {' '.join(NAMES[face] for face in round_.indicators)}"
    ]
    for number, player in enumerate(round_.players):
        name = f"{{{number}}}" if number == round_.dealer else f"[{number}]"
        hand = in_order(player.hand if number == seat else [HIDDEN] * len(player.hand))
        hand += [f"{meld.type}({' '.join(in_order(meld.faces))})" for meld in player.melds]
        river = [
            "=" * (place == player.riichi_at) + NAMES[event.face]
            for place, event in enumerate(player.river)
        ]
        lines.append(f"{name} {round_.scores[number]:>6}  tehai: {' '.join(hand)}")
        lines.append(f"{'ho:':>18} {' '.join(river)}".rstrip())
    return "\n".join(lines) + "\n"


def _row(candidate: Candidate) -> tuple[str, ...]:
    action, discard, shanten, estimate = candidate
    words = [] if action.type == "dahai" else [action.type]
    if action.consumed:
        words[0] += f"({' '.join(in_order(action.consumed))})"
    if discard is not None:
        words.append(NAMES[discard])
    chances = (estimate.deal_in, estimate.win, estimate.draw, estimate.other_win)
    return (
        " ".join(words),
        f"{estimate.rank:.4f}",
        str(round(estimate.points)),
        *(f"{chance:.3f}" for chance in chances),
        str(round(estimate.win_points)),
        str(round(estimate.draw_points)),
        str(shanten),
    )
