"""A bot's advice as `mcr advise` shows it: a table, or JSON.

Figures have the names and formats that the pack's descriptor gives them, as in a table's `hint`.
"""

from collections.abc import Iterable, Mapping, Sequence

from mahjong_core.counts import unpack_counts
from mahjong_core.tiles import CODES, SHORT_NAMES, Tile
from mahjong_spi import Figure, packaged_descriptor
from mahjong_textio.columns import columns
from mahjong_textio.quoting import printable
from mcr_rulepack.analysis import Goal
from mcr_rulepack.bots import Advice, Candidate
from mcr_rulepack.bots.estimator import figures, reasons
from mcr_rulepack.cli.language import say
from mcr_rulepack.cli.wording import written
from mcr_rulepack.hand import Hand
from mcr_rulepack.play import HIDDEN, Move, SeatView


def hand_text(view: SeatView) -> str:
    hand = str(Hand(view.concealed, view.own_melds))
    return hand if view.in_play == HIDDEN else hand + say(f" on {SHORT_NAMES[view.in_play]}")


def as_object(view: SeatView, candidates: list[Candidate]) -> dict[str, object]:
    rows = [
        {
            **_move_object(each.label, each.move),
            "discard": _code(each.discard),
            "distance": each.goal and each.goal.distance,
            "fan": each.goal and each.goal.fan.id,
            "needs": each.goal and [CODES[tile] for tile in unpack_counts(each.goal.needs)],
            **{name: _rounded(figure) for name, figure in each.estimate._asdict().items()},
        }
        for each in candidates
    ]
    return _answer(view, rows, reasons(candidates))


def advice_object(view: SeatView, advice: Advice) -> dict[str, object]:
    """Of a bot that is no estimator, only the move that it chose is a candidate."""
    answer = _answer(view, [_move_object(str(advice.move), advice.move)], advice.reasons)
    estimates = [
        {"label": label, **{name: _rounded(float(each)) for name, each in named.items()}}
        for label, named in advice.estimates
    ]
    return answer | {"estimates": estimates}


def table(view: SeatView, candidates: list[Candidate], setting: Sequence[str] = ()) -> list[str]:
    """``setting`` has more lines about the position."""
    rows = _figure_rows([(each.label, figures(each.estimate)) for each in candidates])
    goals = [say("Goal"), *(_goal(each.goal) for each in candidates)]
    rows = [[*row, goal] for row, goal in zip(rows, goals, strict=True)]
    return [*_heading(view, setting), *columns(rows, "<" + ">" * (len(rows[0]) - 2) + "<")]


def advice_lines(view: SeatView, advice: Advice, setting: Sequence[str]) -> list[str]:
    lines = [*_heading(view, setting), say(f"Advice: {advice.move}")]
    lines += [printable(say(reason)) for reason in advice.reasons]
    if advice.estimates:
        rows = _figure_rows(advice.estimates)
        lines += ["", *columns(rows, "<" + ">" * (len(rows[0]) - 1))]
    return lines


def _heading(view: SeatView, setting: Sequence[str]) -> list[str]:
    return [f"{say('Hand')}  {hand_text(view)}", *setting, ""]


def _figure_rows(estimates: Sequence[tuple[str, Mapping[str, float]]]) -> list[list[str]]:
    declared = {figure.id: figure for figure in packaged_descriptor("mcr_descriptors").figures}
    shown = [declared.get(name) or Figure(name, printable(name)) for name in estimates[0][1]]
    return [
        [say("Move"), *(say(figure.name) for figure in shown)],
        *(
            [printable(say(label)), *(each.format(values.get(each.id, 0)) for each in shown)]
            for label, values in estimates
        ),
    ]


def _goal(goal: Goal | None) -> str:
    if goal is None:
        return ""
    needs = " ".join(written([tile]) for tile in unpack_counts(goal.needs))
    return say(f"{goal.fan.english}, needing {needs}")


def _answer(view: SeatView, candidates: object, why: Iterable[str]) -> dict[str, object]:
    return {
        "hand": str(Hand(view.concealed, view.own_melds)),
        "on": _code(view.in_play),
        "candidates": candidates,
        "reasons": list(map(say, why)),
    }


def _move_object(label: str, move: Move) -> dict[str, object]:
    return {"label": label, "action": move.act.name.lower(), "tile": _code(move.tile)}


def _code(tile: Tile) -> str | None:
    return None if tile == HIDDEN else CODES[tile]


def _rounded(figure: float) -> float:
    """To four places; but a long shot does not become no chance at all."""
    return round(figure, 4) or float(f"{figure:.1g}")
