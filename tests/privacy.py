"""The privacy rule of docs/architecture.md, as a contract for `lint-imports`."""

import ast
from importlib.util import find_spec
from pathlib import Path

from importlinter import Contract, ContractCheck, output


def is_private(name):
    return name.startswith("_") and not name.startswith("__")


class PrivateNames(Contract):
    def check(self, graph, verbose):
        breaches = []
        for package in self.session_options["root_packages"]:
            for path in sorted(Path(find_spec(package).origin).parent.rglob("*.py")):
                if is_private(path.stem):
                    breaches.append(f"{path}: a module's name begins with an underscore")
                breaches += [
                    f"{path}:{node.lineno}: imports {alias.name}"
                    for node in ast.walk(ast.parse(path.read_bytes()))
                    if isinstance(node, ast.ImportFrom)
                    for alias in node.names
                    if is_private(alias.name)
                ]
        return ContractCheck(kept=not breaches, metadata={"breaches": breaches})

    def render_broken_contract(self, check):
        for breach in check.metadata["breaches"]:
            output.print_error(breach)
