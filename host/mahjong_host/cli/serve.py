"""`rulepack serve`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from mahjong_host.bridge import rpc
from mahjong_host.bridge.service import Service
from mahjong_host.cli.storage import db_option, key_option, keyring_of, open_journal


@click.command()
@db_option
@key_option
@click.option(
    "--pack",
    "packs",
    multiple=True,
    metavar="PACK==VERSION",
    help="Run this version of a pack, and not the current one.",
)
def serve(db: str | None, keys: tuple[Path, ...], packs: tuple[str, ...]) -> None:
    """Host matches for another program: JSON-RPC 2.0 on stdio, one message a line.

    It ends when its input does. docs/bridge.md describes the methods.

    \b
    Examples:
      echo '{"jsonrpc": "2.0", "id": 1, "method": "list"}' | rulepack serve
      rulepack serve --db club.db
      rulepack serve --db postgresql://club@db.example/mahjong --pack mcr==1.0.0
    """
    if db:
        service = Service(open_journal(db, keys), packs=packs)
    else:
        service = Service(keys=keyring_of(keys), packs=packs)
    replies = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # a pack's stray print must not pass for a reply
        rpc.serve(service.dispatch, sys.stdin.buffer, replies)
