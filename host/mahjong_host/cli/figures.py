"""Which of a bot's figures are worth showing."""

from collections.abc import Iterable, Sequence

from mahjong_spi import Estimate, Figure


def without_repeats(figures: Iterable[Figure], estimates: Sequence[Estimate]) -> list[Figure]:
    """A pack may give one value twice, to move it up the order of deciding. The first is kept."""
    kept: dict[object, Figure] = {}
    for figure in figures:
        values = tuple(estimate.figures.get(figure.id) for estimate in estimates)
        kept.setdefault((figure.unit, values) if figure.decides else figure.id, figure)
    return list(kept.values())
