"""A bot's choice for a player to read: the move, its reasons and a table of estimates."""

from collections.abc import Iterator
from typing import Final

from mahjong_host.cli.figures import without_repeats
from mahjong_host.cli.layout import WIDTH, clipped, paragraph, width_of
from mahjong_host.cli.sitting.board import TerminalScene
from mahjong_spi import Choice, Descriptor, Estimate, Figure
from mahjong_textio.columns import columns
from mahjong_textio.quoting import printable

_ROWS: Final = 5
_LABEL_WIDTH: Final = 32


def hint_lines(choice: Choice, scene: TerminalScene, pack: Descriptor) -> Iterator[str]:
    action = choice.action
    is_pick = all(offer.action.key != action.key for offer in scene.view.offers)
    picked = " ".join(scene.faces[t].short for t in action.tiles if is_pick and t in scene.faces)
    for sentence in (f"Hint: {action.label}{': ' * bool(picked)}{picked}", *choice.reasons):
        yield from paragraph(sentence)
    if best := choice.estimates[:_ROWS]:
        if best[0].goal:
            short = {face.id: face.short for face in pack.faces}
            needs = " ".join(short.get(face, face) for face in best[0].needs)
            yield from paragraph(f"Goal: {best[0].goal}{', needing ' * bool(needs)}{needs}")
        yield from _table(best, pack)


def _table(estimates: tuple[Estimate, ...], pack: Descriptor) -> list[str]:
    """The deciding figures come first. Those that do not fit the width are left out, last first."""
    declared = {figure.id: figure for figure in pack.figures}
    figures = [declared.get(id) or Figure(id, id.replace("_", " ")) for id in estimates[0].figures]
    figures.sort(key=lambda figure: pack.figures.index(figure) if figure.decides else len(declared))
    figures = without_repeats(figures, estimates)
    while figures:
        rows = [["", *(printable(figure.name) for figure in figures)]]
        for estimate in estimates:
            values = (figure.format(estimate.figures.get(figure.id, 0)) for figure in figures)
            rows.append([clipped(printable(estimate.label), _LABEL_WIDTH), *values])
        lines = columns(rows, "<" + ">" * len(figures), 2)
        if max(map(width_of, lines)) <= WIDTH:
            return lines
        figures.pop()
    return []
