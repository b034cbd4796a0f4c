"""`rulepack replay`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from mahjong_host.cli import games
from mahjong_host.cli.auditing import AuditReport, audit_of
from mahjong_host.cli.storage import key_option, open_journal
from mahjong_host.records.checking import check_record, signed
from mahjong_host.watch.page import record_page, replay_page
from mahjong_spi import Record, RulePack
from mahjong_textio.command import encoding_option
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_json, echo_lines


@click.command()
@click.argument("file")
@games.match_option
@click.option("--pack", metavar="PACK==VERSION", help="[default: the version that played it]")
@click.option("--commitment", metavar="HEX", help="Check the one that the players were given.")
@games.page_option
@click.option("--seat", type=int, help="Put in the page only what this player saw.")
@key_option
@encoding_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def replay(
    file: str,
    match: str | None,
    pack: str | None,
    commitment: str | None,
    page: Path | None,
    seat: int | None,
    keys: tuple[Path, ...],
    encoding: str | None,
    as_json: bool,
) -> None:
    """Verify a stored match, by playing it again from its seed, and show it.

    FILE is a journal, a postgresql:// URL, or another site's record such as a Tenhou log. For
    another host's journal, give its public key with --key.

    \b
    Examples:
      rulepack replay club.db --match friday
      rulepack replay club.db --match friday --html friday.html
      rulepack replay club.db --match friday --key host.pub.pem --json
      rulepack replay game.mjlog --html game.html
    """
    if seat is not None and not page:
        raise click.UsageError("--seat goes with --html.")
    games.check_page(page, file)
    if games.is_record(file):
        if commitment:
            raise click.UsageError("--commitment goes with a journal.")
        _replay_record(*games.record_of(file, match, pack, encoding), page, seat, as_json)
        return
    audit = audit_of(open_journal(file, keys, create=False), match, commitment, pack)
    report = AuditReport(audit)
    if page:
        holds = _holds(audit.setup.players, seat, report.finished)
        games.write_page(page, replay_page(audit, seat), holds)
    if as_json:
        echo_json(report.json())
    else:
        report.show()


def _replay_record(
    pack: RulePack[Any], record: Record[Any], page: Path | None, seat: int | None, as_json: bool
) -> None:
    hands = list(check_record(pack, record))
    if page:
        games.write_page(page, record_page(pack, record, seat), _holds(record.players, seat, True))
    problems = [f"{hand.title}: {problem}" for hand in hands for problem in hand.problems]
    if as_json:
        echo_json(
            {
                "pack": pack.descriptor.id,
                "match": record.name,
                "players": record.players,
                "hands": len(hands),
                "payments": [hand.scores for hand in hands],
                "problems": problems,
                "remarks": record.remarks,
            }
        )
    else:
        lines = [f"{record.source}: {', '.join(record.players)}"]
        lines += [f"{h.title}: {h.result.summary}  {signed(h.scores)}" for h in hands if h.result]
        lines += [f"Note: {remark}" for remark in record.remarks]
        echo_lines(map(printable, (*lines, *(f"FAILED {problem}" for problem in problems))))
    if problems:
        raise click.exceptions.Exit(1)


def _holds(players: Sequence[str], seat: int | None, finished: bool) -> str:
    if seat is not None and seat in range(len(players)):
        return f"what {players[seat]} saw"
    return "every hand" if finished else "what a spectator saw"
