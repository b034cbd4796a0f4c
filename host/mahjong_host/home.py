"""The host's own folder, and writing files so that a crash never leaves half of one."""

import os
from pathlib import Path

from platformdirs import user_data_path

from mahjong_textio.drafts import replacing


def home() -> Path:
    """``RULEPACK_HOME``, or the user's data folder. It may not exist yet."""
    if named := os.environ.get("RULEPACK_HOME"):
        return Path(named).expanduser().absolute()
    return user_data_path("rulepack", appauthor=False)


def pins_file() -> Path:
    """The list of installed releases. While it exists, the host loads no unsigned pack."""
    return home() / "pins.json"


def write_atomically(path: Path, data: bytes, *, secret: bool = False) -> None:
    """Write a file as ``replacing`` does, making its folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, secret=secret) as draft:
        draft.write_bytes(data)
