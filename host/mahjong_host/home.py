"""The host's own folder."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """``RULEPACK_HOME``, or the user's data folder. It may not exist yet."""
    if named := os.environ.get("RULEPACK_HOME"):
        return Path(named).expanduser().absolute()
    return user_data_path("rulepack", appauthor=False)


def pins_file() -> Path:
    """The list of installed releases. While it exists, the host loads no unsigned pack."""
    return home() / "pins.json"
