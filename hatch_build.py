"""The compiled build: with MCR_COMPILE=1, the wheel also holds mypyc's build of the hot modules."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# All the native code is one library. It lies in the core, since loading it imports its package.
SETUP = """
from mypyc.build import mypycify
from setuptools import setup

flags = ["--ignore-missing-imports", "--follow-imports=silent"]
setup(packages=[], ext_modules=mypycify(flags + {files!r}, group_name="mahjong_core._native"))
"""


class CompileHook(BuildHookInterface):
    scratch: tempfile.TemporaryDirectory[str] | None = None

    def dependencies(self) -> list[str]:
        return self.config["compiler"] if wanted() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not wanted():
            return
        if version == "editable":
            raise RuntimeError("MCR_COMPILE=1 needs an ordinary install: leave out -e")
        # A copy, so that no extension is left in the checkout to shadow its own source.
        self.scratch = tempfile.TemporaryDirectory()
        folder = Path(self.scratch.name)
        modules: dict[str, list[str]] = self.config["modules"]
        for package in (*modules, "spi/mahjong_spi"):
            shutil.copytree(Path(self.root, package), folder / Path(package).name)
        files = [f"{Path(path).name}/{name}.py" for path in modules for name in modules[path]]
        (folder / "setup.py").write_text(SETUP.format(files=files))
        command = [sys.executable, "setup.py", "--quiet", "build_ext", "--build-lib", "built"]
        subprocess.run(command, cwd=folder, check=True)
        for path in sorted((folder / "built").rglob("*.*")):
            build_data["force_include"][str(path)] = path.relative_to(folder / "built").as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self.scratch:
            self.scratch.cleanup()


def wanted() -> bool:
    return os.environ.get("MCR_COMPILE") == "1"
