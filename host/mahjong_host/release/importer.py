"""Importing a pack from the very bytes that were verified.

Checking files and then importing as usual would still run a stale ``.pyc``, a stray folder or a
copy earlier on ``sys.path``. This finder answers first for a pack's names and never reads a disk.

Our packs also use ``mahjong_textio``, which the host has imported already. They get the wheel's own
copy under another name, so that their answers owe nothing to the host's version of it.
"""

import builtins
import sys
import threading
from collections.abc import Iterable, Sequence
from importlib.abc import InspectLoader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.resources.abc import Traversable, TraversableResources
from importlib.util import decode_source
from types import CodeType, ModuleType
from typing import Any, Final, cast

from mahjong_host.release.errors import ReleaseError
from mahjong_host.release.wheel import Wheel

_META_PATH_LOCK: Final = threading.Lock()
_SHARED: Final = "mahjong_textio"


def serve(wheel: Wheel, packages: Iterable[str]) -> None:
    """From now on, this process takes these top-level names from the wheel and nowhere else."""
    names = frozenset(packages)
    with _META_PATH_LOCK:
        finder = _Finder(wheel, names)
        for other in [each for each in sys.meta_path if isinstance(each, _Finder)]:
            if (other.wheel.sha256, other.packages) == (wheel.sha256, names):
                finder = other
            elif shared := other.packages & names:
                raise ReleaseError(
                    f"this process already takes {min(shared)} from another wheel; restart it "
                    "(a process runs one version of a pack, and of the packs that share its wheel)"
                )
        for name in sorted(names):
            _require_unimported(name, finder)
        sys.meta_path[:] = [finder, *(other for other in sys.meta_path if other is not finder)]


def _require_unimported(package: str, finder: "_Finder") -> None:
    # Once the finder is in place, only it can have supplied what lies below a package of its own.
    spec = getattr(sys.modules.get(package), "__spec__", None)
    if spec is not None and spec.loader is finder:
        return
    if any(name.partition(".")[0] == package for name in list(sys.modules)):
        raise ReleaseError(
            f"{package} is already imported, unverified; load the pack before anything imports it"
        )


class _Finder(MetaPathFinder, InspectLoader):
    def __init__(self, wheel: Wheel, packages: frozenset[str]) -> None:
        self.wheel = wheel
        self.packages = packages
        self._copy = f"{_SHARED}_{wheel.sha256[:12]}"
        self._has_copy = f"{_SHARED}/__init__.py" in wheel.files

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname.partition(".")[0] not in (*self.packages, self._copy):
            return None
        # A package's search path is empty, and it has no __file__: no disk holds it.
        return ModuleSpec(
            fullname, self, origin=self._origin(fullname), is_package=self.is_package(fullname)
        )

    def exec_module(self, module: ModuleType) -> None:
        if self._has_copy:
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        super().exec_module(module)

    def _import(self, name: str, *arguments: Any, **keywords: Any) -> ModuleType:
        if name.partition(".")[0] == _SHARED:
            name = name.replace(_SHARED, self._copy, 1)
        return builtins.__import__(name, *arguments, **keywords)

    def is_package(self, fullname: str) -> bool:
        return self._file(fullname).endswith("/__init__.py")

    def get_source(self, fullname: str) -> str:
        return decode_source(self._source(fullname))

    def get_code(self, fullname: str) -> CodeType:
        return compile(self._source(fullname), self._origin(fullname), "exec", dont_inherit=True)

    def get_resource_reader(self, fullname: str) -> TraversableResources:
        folder = self.wheel.folder(self._file(fullname).rpartition("/")[0])
        return _Resources(cast(Traversable, folder))

    def _source(self, fullname: str) -> bytes:
        return self.wheel.files.get(self._file(fullname), b"")

    def _origin(self, fullname: str) -> str:
        return f"verified:{self.wheel.sha256[:12]}/{self._file(fullname)}"

    def _file(self, fullname: str) -> str:
        stem = fullname.replace(self._copy, _SHARED).replace(".", "/")
        package, module = f"{stem}/__init__.py", f"{stem}.py"
        if package in self.wheel.files:
            return package
        if module in self.wheel.files:
            return module
        if any(name.startswith(f"{stem}/") for name in self.wheel.files):
            return package  # a folder without __init__.py is an empty package
        # Answering "not here" would pass the question on to the finders that read disks.
        raise ModuleNotFoundError(f"the verified wheel has no module {fullname!r}", name=fullname)


class _Resources(TraversableResources):
    def __init__(self, folder: Traversable) -> None:
        self._folder = folder

    def files(self) -> Traversable:
        return self._folder
