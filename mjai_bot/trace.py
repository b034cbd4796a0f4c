"""The board and the table of estimates, as text."""

from riichi_rulepack.bots import Advice, Candidate
from riichi_rulepack.faces import NAMES, in_order
from riichi_rulepack.moves import Act
from riichi_rulepack.play.round import Round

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


def estimates(advice: Advice) -> str:
    rows = [_COLUMNS, *map(_row, advice.candidates)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["| " + " | ".join(map(str.rjust, row, widths)) + " |" for row in rows]
    ready = "  ".join(f"{seat}: {p:.3f}" for seat, p in sorted(advice.readiness.items()))
    return "\n".join([*lines, "", f"tenpaiProbs:  {ready}", ""])


def board(round_: Round) -> str:
    """A seat's view. The dealer is marked with braces, and a riichi tile with ``=``."""
    lines = [
        f"{NAMES[round_.wind]}-{round_.number % 4 + 1} kyoku {round_.honba} honba"
        f"  kyotaku: {round_.deposits}  pipai: {round_.tiles_left}"
        f"  dora_marker: {' '.join(NAMES[face] for face in round_.indicators)}"
    ]
    for number, player in enumerate(round_.players):
        name = f"{{{number}}}" if number == round_.dealer else f"[{number}]"
        hand = in_order(player.hand)
        hand += [f"{meld.act}({' '.join(in_order(meld.faces))})" for meld in player.melds]
        river = [
            "=" * (place == player.riichi_at) + NAMES[event.face]
            for place, event in enumerate(player.river)
        ]
        lines.append(f"{name} {round_.scores[number]:>6}  tehai: {' '.join(hand)}")
        lines.append(f"{'ho:':>18} {' '.join(river)}".rstrip())
    return "\n".join(lines) + "\n"


def _row(candidate: Candidate) -> tuple[str, ...]:
    move, discard, estimate = candidate.move, candidate.discard, candidate.estimate
    words = [] if move.act is Act.DISCARD else [move.act.value]
    if move.consumed:
        words[0] += f"({' '.join(in_order(move.consumed))})"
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
        str(candidate.shanten),
    )
