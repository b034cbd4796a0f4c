"""Finding installed packs without running them."""

import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import EntryPoint, distributions
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name

from mahjong_spi.descriptor import Descriptor
from mahjong_spi.descriptor_file import MAX_FILE_BYTES, read_descriptor
from mahjong_spi.errors import PackError
from mahjong_spi.pack import RulePack
from mahjong_spi.plugin import DESCRIPTOR_ENTRY_POINT_GROUP, ENTRY_POINT_GROUP, Plugin, problem_with
from mahjong_textio.quoting import quote


def discover() -> tuple[Plugin, ...]:
    """Every installed pack, by name. A broken one is listed with its problem."""
    plugins = sorted(_installed(), key=lambda plugin: plugin.name)
    claims = Counter(plugin.name for plugin in plugins)
    for index, plugin in enumerate(plugins):
        if claims[plugin.name] > 1:
            rivals = ", ".join(sorted(p.distribution for p in plugins if p.name == plugin.name))
            plugins[index] = replace(plugin, problem=f"the name is claimed by each of {rivals}")
    return tuple(plugins)


def find(name: str) -> Plugin:
    """The installed pack of this name, not yet loaded."""
    plugins = discover()
    for plugin in plugins:
        if plugin.name == name:
            return plugin
    known = ", ".join(plugin.name for plugin in plugins) or "none"
    raise PackError(f"no pack named {quote(name)} is installed; installed: {known}")


def load(name: str) -> RulePack[Any]:
    """Load an installed pack, as any plugin host would: its origin is not verified."""
    return find(name).load()


def _installed() -> Iterator[Plugin]:
    # One distribution at a time: entry_points() gives up on all at the first that is damaged.
    seen = set()
    for distribution in distributions():
        try:
            entries = distribution.entry_points.select(group=ENTRY_POINT_GROUP)
        except (TypeError, ValueError) as error:
            warnings.warn(
                f"the entry points of {distribution.name} are damaged: {error}", stacklevel=3
            )
            continue
        if entries and (name := canonicalize_name(distribution.name or "")) not in seen:
            seen.add(name)  # as with imports, the first copy on the path counts
            yield from map(_plugin, entries)


def _plugin(entry: EntryPoint) -> Plugin:
    distribution = entry.dist.name if entry.dist else ""
    try:
        descriptor = _static_descriptor(entry)
    except PackError as error:
        return Plugin(entry.name, entry.value, None, distribution, str(error))
    problem = problem_with(entry.name, descriptor)
    return Plugin(entry.name, entry.value, descriptor, distribution, problem)


def _static_descriptor(entry: EntryPoint) -> Descriptor:
    named = entry.dist.entry_points.select(group=DESCRIPTOR_ENTRY_POINT_GROUP) if entry.dist else ()
    home = next((other for other in named if other.name == entry.name), entry)
    # Only a top-level name can be found without importing its parents.
    package = home.value.partition(":")[0].partition(".")[0].strip()
    try:
        spec = find_spec(package)
    except (ImportError, ValueError):
        spec = None
    if spec is None or not spec.submodule_search_locations:
        raise PackError(f"its package {quote(package)} is not installed")
    folder = Path(next(iter(spec.submodule_search_locations)))

    def read(name: str) -> bytes:
        with (folder / name).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)

    return read_descriptor(read)
