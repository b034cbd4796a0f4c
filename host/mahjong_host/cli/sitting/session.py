"""The conversation with a player, from their first turn until the match ends or they leave."""

import sys
from typing import Final

import click

from mahjong_host import Table
from mahjong_host.cli.layout import paragraph, wrapped
from mahjong_host.cli.scoresheet import Scoresheet
from mahjong_host.cli.sitting.board import LEGEND, Board, TerminalScene
from mahjong_host.cli.sitting.hint import hint_lines
from mahjong_host.cli.sitting.menu import Menu, Selection
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_lines

MAX_ANSWER: Final = 200
_HELP: Final = f"""\
Type a tile as it is shown, its English or Chinese name, or the number under it.
For any other move type its number or its first letters. To pick several tiles,
type them all, as in 1m 4m 9m. Also:
  hint    what a bot would do, and why
  table   show the table again
  tiles   the names of all tiles
  quit    leave the match
{LEGEND}"""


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
        scene = TerminalScene(table.scene(self._player), table.pack.descriptor, self._player)
        offers, result = scene.view.offers, scene.view.public.result
        for number, event in table.events(self._player, self._heard):
            self._heard = number
            if event.text and not (result and event.text == result.summary):
                _say(event.text)
        if len(offers) == 1 and not offers[0].action.tiles:
            table.submit(self._player, offers[0].token)  # nothing to choose but to pass
        elif offers:
            offer, picked = self._ask(scene)
            table.submit(self._player, offer.token, tiles=picked)
        else:
            self._pause(scene)
        return not table.finished or bool(offers)

    def _pause(self, scene: TerminalScene) -> None:
        table = self._table
        if scene.view.public.result and self._sheet.behind(table.results()):
            self._show(scene, None)
            self._sheet.hands(table.results())
            if not table.finished:
                _read("\nPress Enter to go on: ")
        table.expire()

    def _ask(self, scene: TerminalScene) -> Selection:
        menu = Menu(scene)
        self._show(scene, menu)
        while True:
            text = _read("Your choice> " if menu.calls else f"Your tile{'s' * bool(menu.picks)}> ")
            command = text.lower()
            if command == "hint":
                choice = self._table.hint(self._player)
                echo_lines(hint_lines(choice, scene, self._table.pack.descriptor))
            elif command in ("help", "?"):
                click.echo(_HELP)
            elif command == "table":
                self._show(scene, menu)
            elif command == "tiles":
                faces = self._table.pack.descriptor.faces
                echo_lines(
                    wrapped(" " * 7, (printable(f"{f.short}={f.name},")[:60] for f in faces))
                )
            elif len(meant := menu.meant_by(text)) == 1:
                return meant[0]
            elif meant:
                labels = " or ".join(reply.offer.action.label for reply in meant)
                _say(f"That could be {labels}. Type its number.")
            elif text:
                _say(f"'{text[:20]}' is not one of your choices. Try again, or type help.")

    def _show(self, scene: TerminalScene, menu: Menu | None) -> None:
        board = Board(scene, self._glyphs)
        echo_lines(("", *board.table(), "", *board.hand(numbered=bool(menu and menu.numbers_hand))))
        if menu and (menu.calls or menu.picks):
            click.echo()
            for _, action in menu.picks:
                among = " ".join(scene.faces[t].short for t in scene.hand if t in action.tiles)
                count = scene.picks[action.key]
                echo_lines(paragraph(f"{action.label}: pick {count} of {among or 'the tiles'}", 2))
            for number, offer in menu.calls.items():
                echo_lines(paragraph(f"{number}. {offer.action.label}", 2))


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
