"""The examples that open the dense modules give what they show."""

import ast
import doctest
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = [("core", "mahjong_core"), (".", "mcr_rulepack"), (".", "riichi_rulepack")]
EXAMPLES = {
    ".".join(path.relative_to(ROOT / top).with_suffix("").parts): path
    for top, package in FOLDERS
    for path in sorted((ROOT / top / package).rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_worked_example_gives_what_it_shows(name):
    # From the source, since a compiled module keeps no docstring.
    module = ast.parse(EXAMPLES[name].read_text(encoding="utf-8"))
    documented = (ast.Module, ast.ClassDef, ast.FunctionDef)
    parts = [ast.get_docstring(node) for node in ast.walk(module) if isinstance(node, documented)]
    names = dict(vars(import_module(name)))
    text = "\n\n".join(filter(None, parts))
    failed, attempted = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, names, name, str(EXAMPLES[name]), 0)
    )
    assert attempted
    assert not failed
