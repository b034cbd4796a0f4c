"""What was released stays: see "What stays compatible" in docs/architecture.md."""

import re
from pkgutil import resolve_name

from tests.public_surface import ABSENT, MODULES, PINNED, pinned, surface
from tests.test_docs import PAGES, ROOT

IMPORT = re.compile(r"from ((?:mcr|mahjong|mjai)_[\w.]+) import ([\w, ]+)")


def comparable(lines, now):
    """The compiled build has no signature for some functions, so theirs cannot be compared."""
    unknown = tuple(line.removesuffix("?)") for line in now if line.endswith("(?)"))
    return {line for line in lines if not line.startswith(unknown + ABSENT)}


def test_nothing_public_has_gone_or_changed():
    now = set(surface())
    assert comparable(pinned(), now) - now == set()


def test_nothing_has_become_public_unnoticed():
    now = set(surface())
    assert comparable(now, now) - pinned() == set()


def test_no_released_named_tuple_has_gained_a_field():
    lines = PINNED.with_name("tuples.txt").read_text(encoding="utf-8").splitlines()
    released = {name: int(length) for name, length in map(str.split, lines)}
    assert {name: len(resolve_name(name)._fields) for name in released} == released


def test_the_manual_and_the_examples_import_only_what_is_public():
    imported = {
        f"{module}.{name.split()[0]}"
        for path in [*PAGES, *(ROOT / "examples").rglob("*.py")]
        for module, names in IMPORT.findall(path.read_text(encoding="utf-8"))
        for name in names.split(",")
    }
    assert len(imported) > 30
    assert imported - pinned() - set(MODULES) == set()
