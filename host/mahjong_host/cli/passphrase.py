"""How every command gets a key's passphrase."""

import os
import sys
from pathlib import Path
from typing import Final

import click

from mahjong_host.release import ReleaseError
from mahjong_textio.quoting import printable

PASSPHRASE_VARIABLE: Final = "RULEPACK_PASSPHRASE"


def ask_passphrase(path: Path, *, new: bool = False) -> str:
    """From the environment or the terminal. Never an argument, which other users can read."""
    if passphrase := os.environ.get(PASSPHRASE_VARIABLE):
        return passphrase
    if not (sys.stdin and sys.stdin.isatty()):
        raise ReleaseError(
            f"there is no terminal to ask for a passphrase; set {PASSPHRASE_VARIABLE}"
        )
    question = printable(f"Passphrase for {path}")
    return str(click.prompt(question, hide_input=True, confirmation_prompt=new, err=True))
