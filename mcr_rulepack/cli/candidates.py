"""The estimator's candidates as `mcr advise` shows them: a table, or JSON."""

from mahjong_core.tiles import CODES, SHORT_NAMES, Tile
from mahjong_textio.columns import columns
from mcr_rulepack.bots import Candidate
from mcr_rulepack.bots.estimator import reasons
from mcr_rulepack.hand import Hand
from mcr_rulepack.play import HIDDEN, SeatView


def hand_text(view: SeatView) -> str:
    hand = str(Hand(view.concealed, view.own_melds))
    return hand if view.in_play == HIDDEN else f"{hand} on {SHORT_NAMES[view.in_play]}"


def _code(tile: Tile) -> str | None:
    return None if tile == HIDDEN else CODES[tile]


def as_object(view: SeatView, candidates: list[Candidate]) -> dict[str, object]:
    return {
        "hand": str(Hand(view.concealed, view.own_melds)),
        "on": _code(view.in_play),
        "candidates": [
            {
                "label": each.label,
                "action": each.move.act.name.lower(),
                "tile": _code(each.move.tile),
                "discard": _code(each.discard),
                "distance": each.goal and each.goal.distance,
                "fan": each.goal and each.goal.fan.id,
                **{name: round(figure, 4) for name, figure in each.estimate._asdict().items()},
            }
            for each in candidates
        ],
        "reasons": list(reasons(candidates)),
    }


def table(view: SeatView, candidates: list[Candidate]) -> list[str]:
    rows = [("Move", "Points", "Rank", "Win", "Value", "Deal-in", "Draw", "Other", "Goal")]
    for each in candidates:
        figures, goal = each.estimate, each.goal
        rows.append(
            (
                each.label,
                f"{figures.points:+.1f}",
                f"{figures.rank:.2f}",
                f"{figures.win:.1%}",
                f"{figures.win_points:.1f}",
                f"{figures.deal_in:.1%}",
                f"{figures.draw:.1%}",
                f"{figures.other_win:.1%}",
                f"{goal.distance} to {goal.fan.english}" if goal else "",
            )
        )
    return [f"Hand  {hand_text(view)}", "", *columns(rows, "<>>>>>>><")]
