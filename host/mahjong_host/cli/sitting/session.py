"""The conversation with a player, from their first turn until the match ends or they leave."""

import sys
from collections.abc import Iterable
from typing import Final

import click

from mahjong_host.cli.layout import WIDTH, paragraph, width_of, wrapped
from mahjong_host.cli.scoresheet import Scoresheet
from mahjong_host.cli.sitting.board import Board, Sight
from mahjong_host.cli.sitting.menu import Menu
from mahjong_host.tables.table import Offer, Table
from mahjong_spi import Choice
from mahjong_textio.columns import columns
from mahjong_textio.terminal import echo_lines, printable

MAX_ANSWER: Final = 200
_HINT_ROWS: Final = 5
_HELP: Final = """\
Type a tile as it is shown, its full name or the number under it. For any other
move type its number or its first letters. Also:
  hint    what a bot would do, and why
  table   show the table again
  tiles   the names of all tiles
  quit    leave the match
[ ] is an exposed meld, ( ) a concealed one, ## a hidden tile, > < one in play."""


class _LeavingError(Exception):
    pass


class Session:
    """Nobody times out here: the bots wait for the player."""

    def __init__(self, table: Table, player: int, sheet: Scoresheet, glyphs: bool) -> None:
        self._table, self._player, self._sheet, self._glyphs = table, player, sheet, glyphs
        self._heard = table.view(player).last_event

    def play(self) -> None:
        """Return when the match is over or the player has left."""
        click.echo("Type help to learn how to play, hint for advice, or quit to leave.")
        try:
            while self._take_turn():
                pass
        except (_LeavingError, KeyboardInterrupt):
            click.echo()

    def _take_turn(self) -> bool:
        table = self._table
        table.play_bots()
        sight = Sight(table.view(self._player), table.pack.descriptor, self._player)
        offers, result = sight.view.offers, sight.view.public.result
        for number, event in table.events(self._player, self._heard):
            self._heard = number
            if event.text and not (result and event.text == result.summary):
                _say(event.text)
        if len(offers) == 1 and not offers[0].action.tiles:
            table.submit(self._player, offers[0].token)  # nothing to choose but to pass
        elif offers:
            table.submit(self._player, self._ask(sight).token)
        else:
            self._pause(sight)
        return not table.finished or bool(offers)

    def _pause(self, sight: Sight) -> None:
        table = self._table
        if sight.view.public.result and self._sheet.behind(table.results()):
            self._show(sight, None)
            self._sheet.hands(table.results())
            if not table.finished:
                _read("\nPress Enter to go on: ")
        table.expire()

    def _ask(self, sight: Sight) -> Offer:
        menu = Menu(sight)
        self._show(sight, menu)
        while True:
            text = _read("Your tile> " if menu.by_tile and not menu.calls else "Your choice> ")
            command = text.lower()
            if command == "hint":
                echo_lines(_hint(self._table.hint(self._player)))
            elif command in ("help", "?"):
                click.echo(_HELP)
            elif command == "table":
                self._show(sight, menu)
            elif command == "tiles":
                faces = self._table.pack.descriptor.faces
                echo_lines(
                    wrapped(" " * 7, (printable(f"{f.short}={f.name},")[:60] for f in faces))
                )
            elif len(meant := menu.meant_by(text)) == 1:
                return meant[0]
            elif meant:
                labels = " or ".join(offer.action.label for offer in meant)
                _say(f"That could be {labels}. Type its number.")
            elif text:
                _say(f"'{text[:20]}' is not one of your choices. Try again, or type help.")

    def _show(self, sight: Sight, menu: Menu | None) -> None:
        board = Board(sight, self._glyphs)
        echo_lines(("", *board.table(), "", *board.hand(numbered=bool(menu and menu.by_tile))))
        if menu and menu.calls:
            click.echo()
            for number, offer in menu.calls.items():
                echo_lines(paragraph(f"{number}. {offer.action.label}", 2))


def _hint(choice: Choice) -> Iterable[str]:
    for sentence in (f"Hint: {choice.action.label}", *choice.reasons):
        yield from paragraph(sentence)
    best = choice.estimates[:_HINT_ROWS]
    names = list(best[0].figures) if best else []
    # The figures that do not fit the width are left out, last first.
    while names:
        rows = [["", *(printable(name).replace("_", " ") for name in names)]]
        rows += [
            [printable(e.label)[:32], *(f"{e.figures.get(name, 0):.3g}" for name in names)]
            for e in best
        ]
        lines = columns(rows, "<" + ">" * len(names), 2)
        if max(map(width_of, lines)) <= WIDTH:
            yield from lines
            return
        names.pop()


def _read(prompt: str) -> str:
    click.echo(prompt, nl=False)
    line = sys.stdin.buffer.readline(MAX_ANSWER)
    rest = line
    while rest and not rest.endswith(b"\n"):
        rest = sys.stdin.buffer.readline(MAX_ANSWER)
    text = line.decode(sys.stdin.encoding or "utf-8", "replace").lstrip("\ufeff").strip()
    if not line or text.lower() in ("quit", "exit", "q"):
        raise _LeavingError
    if not sys.stdin.isatty():
        click.echo(printable(text)[:40])  # as a terminal would have echoed it
    return text


def _say(text: str) -> None:
    echo_lines(paragraph(text))
