"""What a pack says of itself."""

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from mahjong_spi import CONTRACT_VERSION, Descriptor, Plugin
from mahjong_tck.guard import Guarded
from mahjong_tck.judge import ClauseJudge
from mahjong_tck.registry import Scope, clause, declare


@clause("descriptor.static", Scope.PLUGIN, "`rulepack.json` can be read without running the pack.")
def static(plugin: Plugin, judge: ClauseJudge) -> None:
    judge.that(plugin.descriptor, "a well-formed rulepack.json", plugin.problem)


@clause("descriptor.name", Scope.PLUGIN, "The descriptor's id is the entry point's name.")
def name(plugin: Plugin, judge: ClauseJudge) -> None:
    if plugin.descriptor:
        judge.same("id", plugin.name, plugin.descriptor.id)


@clause(
    "descriptor.contract-range",
    Scope.PLUGIN,
    "The range of contract versions holds this one, and leaves out the next major version.",
)
def contract_range(plugin: Plugin, judge: ClauseJudge) -> None:
    if plugin.descriptor:
        declared, future = plugin.descriptor.contract, f"{Version(CONTRACT_VERSION).major + 1}.0"
        judge.that(plugin.descriptor.compatible, f"a range with {CONTRACT_VERSION}", declared)
        judge.that(future not in SpecifierSet(declared), f"a range without {future}", declared)


@clause(
    "descriptor.faces",
    Scope.PLUGIN,
    "Each face has a short name of one to eight ASCII characters that a player can type.",
)
def faces(plugin: Plugin, judge: ClauseJudge) -> None:
    for face in plugin.descriptor.faces if plugin.descriptor else ():
        typable = 0 < len(face.short) <= 8 and all("!" <= letter <= "~" for letter in face.short)
        judge.that(typable, "a short ASCII name without spaces", face)


LOADS = declare("descriptor.loads", "The entry point imports, and its hook returns a `RulePack`.")


@clause("descriptor.twin", Scope.PACK, "The running pack's descriptor equals the static one.")
def twin(pack: Guarded, judge: ClauseJudge) -> None:
    judge.same("descriptor", pack.descriptor, pack.running)


def remarks(descriptor: Descriptor) -> list[str]:
    return [
        f"profile {p.id} has keywords that nothing enforces: {', '.join(p.unenforced)}"
        for p in descriptor.profiles
        if p.unenforced
    ]
