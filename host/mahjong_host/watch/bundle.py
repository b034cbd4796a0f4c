"""Joining the browser's modules into one script, for a page that must be a single file.

It understands the two forms that our modules use: ``import { a, b } from "./file.js";`` and
``export`` before a declaration. Exported names must differ from module to module.
"""

import posixpath
import re
from importlib import resources
from typing import Final

_IMPORT: Final = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_EXPORT: Final = re.compile(r"^export ((?:async )?(?:function|const|class) (\w+))", re.MULTILINE)


def static_text(path: str) -> str:
    return resources.files(__package__).joinpath("static", path).read_text(encoding="utf-8")


def bundle(entry: str) -> str:
    """A module, after all that it imports. Each keeps its own scope."""
    scopes: dict[str, str] = {}

    def add(path: str) -> None:
        if path in scopes:
            return
        source = static_text(path)
        for imported in _IMPORT.findall(source):
            add(posixpath.normpath(posixpath.join(posixpath.dirname(path), imported)))
        names = ", ".join(name for _, name in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", _IMPORT.sub("", source))
        scopes[path] = f"const {{ {names} }} = (() => {{\n{body}return {{ {names} }};\n}})();\n"

    add(entry)
    return "".join(scopes.values())
