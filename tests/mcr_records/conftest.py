import json

import pytest


@pytest.fixture
def saved(tmp_path):
    """Write a file with each value, or text, on a line."""

    def save(*values):
        lines = [each if isinstance(each, str) else json.dumps(each) for each in values]
        path = tmp_path / "record.json"
        path.write_text("\n".join(lines), encoding="utf-8")
        return str(path)

    return save
