"""`rulepack review`."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Final

import click

from mahjong_host.cli import games
from mahjong_host.cli.auditing import audit_of
from mahjong_host.cli.figures import without_repeats
from mahjong_host.cli.layout import paragraph
from mahjong_host.cli.storage import key_option, open_journal
from mahjong_host.records.checking import check_record
from mahjong_host.review.judging import Mistake, Review, review_match, review_record
from mahjong_host.tables.wire import to_json
from mahjong_host.watch.page import record_page, replay_page
from mahjong_spi import Descriptor, Estimate, Figure, Record, RequestError, RulePack
from mahjong_textio.command import encoding_option
from mahjong_textio.quoting import quote
from mahjong_textio.terminal import echo_json, echo_lines

_FIGURES_SHOWN: Final = 5


@click.command()
@click.argument("file")
@click.option("--seat", required=True, metavar="N", help="The player, by number from 0 or by name.")
@games.match_option
@click.option("--bot", metavar="NAME", help="The judge.  [default: the pack's first bot]")
@games.page_option
@click.option(
    "--top", type=click.IntRange(0), default=10, show_default=True, help="Mistakes to print."
)
@click.option("--pack", metavar="ID[==VERSION]", help="Review with this pack.")
@key_option
@encoding_option
@click.option(
    "--json", "as_json", is_flag=True, help="Print the review as JSON, with every mistake."
)
def review(
    file: str,
    seat: str,
    match: str | None,
    bot: str | None,
    page: Path | None,
    top: int,
    pack: str | None,
    keys: tuple[Path, ...],
    encoding: str | None,
    as_json: bool,
) -> None:
    """Find a player's costliest mistakes, as a bot judges them.

    FILE is a journal, or another site's record such as a Tenhou log. The bot sees only what the
    player saw.

    \b
    Examples:
      rulepack review club.db --match friday --seat 0
      rulepack review game.mjlog --seat 2 --html review.html
      rulepack review session.json --seat Mei --json
    """
    games.check_page(page, file)
    if games.is_record(file):
        rules, record = games.record_of(file, match, pack, encoding)
        players, remarks = record.players, (*record.remarks, *_faults(rules, record))
        judge, draw = partial(review_record, rules, record), partial(record_page, rules, record)
    else:
        audit = audit_of(open_journal(file, keys, create=False), match, None, pack)
        rules, players, remarks = audit.pack, audit.setup.players, ()
        judge, draw = partial(review_match, audit), partial(replay_page, audit)
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=100, label="Judging", file=sys.stderr, hidden=hidden) as bar:
        found = judge(
            _seat(seat, players), bot, lambda done, total: bar.update(100 * done // total - bar.pos)
        )
    if as_json:
        echo_json(_as_json(found, players))
    else:
        echo_lines(_for_people(found, players[found.seat], rules.descriptor, top))
    for remark in remarks:
        click.echo("\n".join(paragraph(f"Note: {remark}")), err=as_json)
    if page:
        games.write_page(page, draw(review=found), f"the review of {players[found.seat]}")


def _faults(pack: RulePack[Any], record: Record[Any]) -> Iterator[str]:
    for hand in check_record(pack, record):
        if not hand.ok:
            yield f"{hand.title} is judged only as far as it can be played: {hand.problems[0]}"


def _seat(typed: str, players: Sequence[str]) -> int:
    for names in (list(map(str, range(len(players)))), players):
        if typed in names:
            return names.index(typed)
    known = ", ".join(f"{seat} {quote(name)}" for seat, name in enumerate(players))
    raise RequestError(f"there is no seat {quote(typed)}; the players are {known}")


def _as_json(found: Review, players: Sequence[str]) -> dict[str, Any]:
    return {
        "seat": found.seat,
        "player": players[found.seat],
        "bot": found.bot,
        "decisions": found.decisions,
        "agreement": found.agreement,
        "figure": found.figure and found.figure.id,
        "mistakes": [
            {
                "hand": mistake.hand,
                "step": mistake.step,
                "played": mistake.played.label,
                "best": mistake.best.label,
                "cost": mistake.cost,
                "noise": mistake.noise,
                "title": mistake.title,
                "tiles": sorted(mistake.tiles),
                "estimates": to_json({"played": mistake.played, "best": mistake.best}),
            }
            for mistake in found.mistakes
        ],
    }


def _for_people(found: Review, name: str, pack: Descriptor, top: int) -> Iterator[str]:
    yield from paragraph(
        f"{name} chose as the bot {found.bot} would in {found.agreed} of {found.decisions} "
        f"decisions ({found.agreement:.0%})."
    )
    yield "The judge is a bot: its figures are estimates, and it can be wrong."
    figure, count = found.figure, len(found.mistakes)
    if figure is None:
        yield "This bot gives no figures, so the differences have no cost."
        return
    yield from paragraph(
        f"{count or 'No'} mistake{'s' * (count != 1)} beyond the noise of those estimates."
        + f" Costs are in {figure.name.lower()}: {figure.description}" * bool(count)
    )
    for number, mistake in enumerate(found.mistakes[:top], 1):
        yield ""
        yield from _mistake(number, mistake, figure, pack)
    if count > top:
        yield f"\nand {count - top} smaller; --top shows more."


def _mistake(number: int, mistake: Mistake, figure: Figure, pack: Descriptor) -> Iterator[str]:
    def written(faces: Sequence[str]) -> str:
        return " ".join(face.short for face in pack.faces for _ in range(faces.count(face.id)))

    def described(whose: str, move: Estimate) -> Iterator[str]:
        yield from paragraph(f"{whose}: {move.label}", 3)
        given = [each for each in pack.figures if each.id in move.figures]
        shown = without_repeats(given, (mistake.played, mistake.best))[:_FIGURES_SHOWN]
        yield from paragraph(
            "; ".join(f"{f.name} {f.format(move.figures[f.id])}" for f in shown), 5
        )
        if move.goal:
            needs = f", needing {written(move.needs)}" if move.needs else ""
            yield from paragraph(f"Goal: {move.goal}{needs}", 5)

    cost = figure.format(mistake.cost).removeprefix("+")
    heading = (
        f"{number}. {mistake.title or f'Hand {mistake.hand}'}, move {mistake.step}: costs {cost}"
    )
    yield from (click.style(line, bold=True) for line in paragraph(heading))
    yield from paragraph(f"Holding {written(mistake.tiles)}", 3)
    yield from described("Played", mistake.played)
    yield from described("Better", mistake.best)
