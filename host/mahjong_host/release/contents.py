"""The packs in a wheel: what an index may say of them, and whether what it says is true."""

import platform
import re
import sys
from importlib import metadata
from typing import Final

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

from mahjong_host.release.documents import ENTRY_POINT, WHEEL_NAME, IndexEntry
from mahjong_host.release.errors import ReleaseError
from mahjong_host.release.files import digest
from mahjong_host.release.wheel import Wheel
from mahjong_spi import (
    CONTRACT_VERSION,
    DESCRIPTOR_ENTRY_POINT_GROUP,
    ENTRY_POINT_GROUP,
    Descriptor,
    PackError,
    Plugin,
    read_descriptor,
)

HOST_PACKAGES: Final = frozenset(
    {"mahjong_host", "mahjong_spi", "mahjong_tck", "mahjong_textio", "mjai_bot"}
)
"""They share a wheel with our packs, but the host always takes them from its own installation."""

_HOST_LIBRARIES: Final = frozenset(
    {"_cffi_backend", "_pytest", "cffi", "click", "cryptography", "iniconfig", "markdown_it"}
    | {"mdurl", "msgpack", "packaging", "platformdirs", "pluggy", "pygments", "pytest", "rich"}
    | {"anyio", "charset_normalizer", "h11", "msgspec", "psycopg", "psycopg_pool", "starlette"}
    | {"typing_extensions", "uvicorn", "websockets"}
)
_STARTUP_MODULES: Final = frozenset({"__main__", "sitecustomize", "usercustomize"})
_RESERVED: Final = HOST_PACKAGES | _HOST_LIBRARIES | _STARTUP_MODULES | sys.stdlib_module_names
_NATIVE: Final = re.compile(r"\.(so(\.\d+)*|pyd|dylib|dll)$", re.IGNORECASE)


def describe(wheel: Wheel, file_name: str) -> list[IndexEntry]:
    """An entry for each pack in a publisher's wheel, still without its report."""
    version = _version(wheel, file_name)
    points = wheel.entry_points(ENTRY_POINT_GROUP)
    if not points:
        raise ReleaseError(f"it holds no pack: it has no entry point in {ENTRY_POINT_GROUP}")
    if len({point.name for point in points}) < len(points):
        raise ReleaseError("it has two entry points of the same name")
    homes = {point.name: point.value for point in wheel.entry_points(DESCRIPTOR_ENTRY_POINT_GROUP)}
    tops = {name.partition("/")[0].removesuffix(".py") for name in wheel.files if _is_source(name)}
    entries = []
    for point in points:
        if not re.match(ENTRY_POINT, point.value):
            raise ReleaseError(f"its entry point {point.value!r} is not MODULE or MODULE:NAME")
        home = _top_level(homes.get(point.name, point.value))
        entry = IndexEntry(
            id=point.name,
            version=str(version),
            contract=_descriptor(wheel, home).contract,
            entry_point=point.value,
            descriptor_package=home,
            packages=tuple(sorted(filter(str.isidentifier, tops - HOST_PACKAGES))),
            wheel=file_name,
            size=wheel.size,
            sha256=wheel.sha256,
            files=wheel.hashes(),
            report="",
        )
        _check_claims(wheel, entry)
        entries.append(entry)
    return entries


def open_wheel(data: bytes, entry: IndexEntry) -> Wheel:
    """The wheel that a signed entry names. Any other bytes are refused unparsed."""
    if len(data) != entry.size or digest(data) != entry.sha256:
        raise ReleaseError("it is not the wheel that was signed: its size or SHA-256 differs")
    wheel = Wheel(data)
    if differing := wheel.hashes().items() ^ entry.files.items():
        raise ReleaseError(f"its file {min(differing)[0]!r} is not as the index describes it")
    _check_claims(wheel, entry)
    return wheel


def plugin_of(wheel: Wheel, entry: IndexEntry) -> Plugin:
    """The pack, if its descriptor agrees with the entry. None of it runs."""
    descriptor = _descriptor(wheel, entry.descriptor_package)
    for what, described, expected in (
        ("id", descriptor.id, entry.id),
        ("version", Version(descriptor.version), Version(entry.version)),
        ("contract", descriptor.contract, entry.contract),
    ):
        if described != expected:
            raise ReleaseError(
                f"its descriptor disagrees with the wheel: the {what} is {described}, "
                f"not {expected}"
            )
    distribution = "".join(wheel.header("Name"))
    return Plugin(entry.id, entry.entry_point, descriptor, distribution, misfit(entry))


def misfit(entry: IndexEntry) -> str | None:
    """Why this host cannot run the pack, if it cannot."""
    if entry.compatible:
        return None
    return f"it needs contract {entry.contract}, and this host has {CONTRACT_VERSION}"


def require_dependencies(wheel: Wheel) -> None:
    """Name whatever the wheel needs and this Python lacks."""
    missing = [
        f"Python {wanted} (this is {platform.python_version()})"
        for wanted in map(SpecifierSet, wheel.header("Requires-Python"))
        if not wanted.contains(platform.python_version().rstrip("+"), prereleases=True)
    ]
    for needed in map(Requirement, wheel.header("Requires-Dist")):
        if needed.marker and not needed.marker.evaluate({"extra": ""}):
            continue
        try:
            found = metadata.version(needed.name)
        except metadata.PackageNotFoundError:
            missing.append(f"{needed.name}{needed.specifier}")
            continue
        if not needed.specifier.contains(found, prereleases=True):
            missing.append(f"{needed.name}{needed.specifier} ({found} is installed)")
    if missing:
        raise ReleaseError(f"it needs what is not installed: {'; '.join(missing)}")


def _check_claims(wheel: Wheel, entry: IndexEntry) -> None:
    if taken := _RESERVED.intersection(entry.packages):
        raise ReleaseError(f"a pack may not claim {min(taken)}, which is the host's or Python's")
    for name in wheel.files:
        if _NATIVE.search(name) and name.partition("/")[0] not in HOST_PACKAGES:
            raise ReleaseError(
                f"{name!r} is native code, which cannot be run from verified bytes; "
                "release the pure Python wheel"
            )
    for package in (_top_level(entry.entry_point), entry.descriptor_package):
        if package not in entry.packages:
            raise ReleaseError(f"it points to {package}, which is not one of its own packages")


def _version(wheel: Wheel, file_name: str) -> Version:
    if not re.match(WHEEL_NAME, file_name):
        raise ReleaseError("it is not named as a wheel is: NAME-VERSION-py3-none-any.whl")
    name, version, _, _ = parse_wheel_filename(file_name)
    inner_name, inner_version = ("".join(wheel.header(field)) for field in ("Name", "Version"))
    if (name, version) != (canonicalize_name(inner_name), Version(inner_version)):
        raise ReleaseError(
            f"its file name disagrees with its metadata: {inner_name} {inner_version}"
        )
    return version


def _descriptor(wheel: Wheel, package: str) -> Descriptor:
    try:
        return read_descriptor(lambda name: wheel.files[f"{package}/{name}"])
    except PackError as error:
        raise ReleaseError(f"{package}/{error}") from error


def _is_source(name: str) -> bool:
    return name.endswith((".py", "/rulepack.json"))


def _top_level(entry_point: str) -> str:
    return re.split(r"[.: ]", entry_point)[0]
