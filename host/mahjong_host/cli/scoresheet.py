"""A match's results, printed for people or as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

import click

from mahjong_host.cli.layout import clipped, paragraph
from mahjong_spi import Descriptor, HandResult, MatchSetup, Results, RulePack
from mahjong_textio.columns import columns
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_lines

_LONGEST_FIGURE: Final = 8
_LONGEST_NAME: Final = 32


class Scoresheet:
    """Prints each hand once, as the results grow, and the standings at the end."""

    def __init__(self, pack: Descriptor, setup: MatchSetup) -> None:
        self._title = f"{pack.name}, profile {setup.profile}"
        self._names = [clipped(printable(name), _LONGEST_NAME) for name in setup.players]
        self._shown = 0

    def heading(self) -> None:
        click.secho(printable(self._title), bold=True)

    def behind(self, results: Results) -> bool:
        return self._shown < len(results.hands)

    def hands(self, results: Results) -> None:
        """Print the hands that have ended since the last call."""
        for index in range(self._shown, len(results.hands)):
            # Counted back from the present, since a pack's scores need not start at zero.
            later = results.hands[index + 1 :]
            scores = [
                score - sum(hand.payments[player] for hand in later)
                for player, score in enumerate(results.scores)
            ]
            echo_lines(("", *self._hand(results.hands[index], scores)))
        self._shown = len(results.hands)

    def standings(self, results: Results, bots: Sequence[str | None] = ()) -> None:
        count = len(results.hands)
        title = "Final standings" if results.finished else "Standings so far"
        click.secho(f"\n{title}, after {count} hand{'s' * (count != 1)}", bold=True)
        rows = [["", "", "Score", "Table points" if results.table_points else ""]]
        for player in sorted(range(len(self._names)), key=results.ranks.__getitem__):
            bot = f" ({printable(name)})" if bots and (name := bots[player]) else ""
            points = f"{results.table_points[player]:.4g}" if results.table_points else ""
            rank, score = results.ranks[player], results.scores[player]
            rows.append([f"{rank}.", self._names[player] + bot, str(score), points])
        echo_lines(columns(rows, "><>>", 2))

    def _hand(self, hand: HandResult, scores: Sequence[int]) -> Iterator[str]:
        yield click.style(printable(hand.title), bold=True)
        yield from paragraph(hand.summary, 2)
        lines = [(printable(label), printable(value)) for label, value in hand.lines]
        # Figures line up in a column; longer values, such as a hand's tiles, just follow on.
        figures = iter(columns([each for each in lines if len(each[1]) <= _LONGEST_FIGURE], "<>"))
        for label, value in lines:
            if len(value) <= _LONGEST_FIGURE:
                yield f"    {next(figures)}"
            else:
                yield from paragraph(f"{label}: {value}", 4)
        if any(hand.payments):
            yield from columns(
                [
                    (name, f"{payment:+}" if payment else "0", "now", str(score))
                    for name, payment, score in zip(self._names, hand.payments, scores, strict=True)
                ],
                "<><>",
                2,
            )


def results_json(
    pack: RulePack[Any], setup: MatchSetup, results: Results, state_hash: str
) -> dict[str, Any]:
    return {
        "hands": len(results.hands),
        "scores": results.scores,
        "state_hash": state_hash,
        "finished": results.finished,
        "pack": pack.descriptor.id,
        "profile": setup.profile,
        "options": dict(setup.options),
        "players": setup.players,
        "ranks": results.ranks,
        "table_points": results.table_points,
    }
