"""With a root pinned, what runs is the signed bytes, whatever lies on the disk."""

import importlib
import json
import py_compile
import site as python_site
import sys
import traceback
import zipfile
from importlib import resources

import pytest

from mahjong_host.packs import find_plugin, list_packs, load_pack
from mahjong_host.release import ReleaseError
from mahjong_host.release.files import digest
from mahjong_spi import MatchSetup, PackError, seed_from
from tests.release import wheels
from tests.release.sites import Site, own_imports
from tests.release.wheels import RULES, contents, unpack


def deals(loaded):
    setup = MatchSetup(("Ann", "Bo", "Cy"), seed_from(1))
    return loaded.pack.public_view(loaded.pack.create(setup).state).hand == 1


def listed(name="bamboo"):
    [pack] = [pack for pack in list_packs() if pack.plugin.name == name]
    return pack


def test_an_installed_release_plays_and_is_named_by_its_wheel(served):
    name = served.install()
    assert name == f"bamboo 1.0.0 sha256:{digest((served.path / wheels.wheel_name()).read_bytes())}"
    assert (listed().trust, listed().release, listed().plugin.problem) == ("verified", name, None)
    first, second = load_pack("bamboo"), load_pack("bamboo")
    assert deals(first)
    assert first.release == second.release == name
    assert type(first.pack) is type(second.pack)


def test_nothing_of_a_pack_runs_until_it_is_loaded(site, trace):
    site.add(trace.into(contents()))
    site.verify()
    site.install()
    list_packs()
    plugin = find_plugin("bamboo")
    assert not trace.ran
    plugin.load()
    assert trace.ran


def test_verifying_pins_nothing(served):
    served.verify()
    assert (listed("mcr").trust, listed("mcr").plugin.problem) == ("unsigned", None)


def test_a_pinned_host_refuses_unsigned_packs(served):
    served.install()
    assert "unsigned" in listed("mcr").plugin.problem
    with pytest.raises(PackError, match="mcr is refused: it is unsigned"):
        load_pack("mcr")
    with pytest.raises(PackError, match=r"no pack named 'nope'.*verified: bamboo"):
        load_pack("nope")


def test_a_file_changed_after_installation_is_refused_even_with_record_rewritten(
    served, trace, host_home
):
    served.install()
    [stored] = host_home.rglob("*.whl")
    stored.write_bytes(wheels.zipped(trace.into(contents(), RULES)))
    with pytest.raises(PackError, match=r"has changed.*install it again"):
        load_pack("bamboo")
    assert listed().trust == "refused"
    served.install()
    assert deals(load_pack("bamboo"))
    assert not trace.ran


def test_a_wheel_changed_after_it_was_verified_has_no_effect(served, trace, host_home):
    served.install()
    plugin = find_plugin("bamboo")
    [stored] = host_home.rglob("*.whl")
    stored.write_bytes(wheels.zipped(trace.into(contents())))
    assert plugin.load().descriptor.id == "bamboo"
    assert not trace.ran


def test_the_stored_index_cannot_be_rewritten_to_match_a_changed_wheel(served, trace, host_home):
    served.install()
    served.release_key = served.key("stranger")
    served.force(trace.into(contents()))
    [record], [stored] = (host_home / "publishers").iterdir(), host_home.rglob("*.whl")
    index = served.envelope("index.json").to_fields()
    record.write_text(json.dumps(json.loads(record.read_text()) | {"index": index}))
    altered = (served.path / wheels.wheel_name()).read_bytes()
    stored.with_stem(digest(altered)).write_bytes(altered)
    with pytest.raises(PackError, match="signed by 0 of the release keys"):
        load_pack("bamboo")
    assert not trace.ran


@pytest.mark.parametrize("damage", ["", "{}", '{"format": 1, "packs": []}', "[" * 100_000])
def test_damaged_pins_never_fall_back_to_unsigned_packs(served, host_home, damage):
    served.install()
    (host_home / "pins.json").write_text(damage)
    with pytest.raises((ReleaseError, PackError), match=r"pins\.json|unsigned"):
        load_pack("mcr")


def changed_copy(folder, trace):
    wheel = folder.with_suffix(".whl")
    wheel.write_bytes(wheels.zipped(trace.into(contents(), RULES)))
    zipfile.ZipFile(wheel).extractall(folder)  # with a RECORD that vouches for the change


def stale_pyc(folder, trace):
    unpack(trace.into(contents(), RULES), folder)
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(folder / RULES), invalidation_mode=mode, doraise=True)
    unpack(contents(), folder)


def stray_folder(folder, trace):
    files = contents()
    unpack(files | {"bamboo_pack/rules/__init__.py": trace.line + files[RULES]}, folder)


def bare_copy(folder, trace):
    unpack({n: data for n, data in trace.into(contents()).items() if "dist-info" not in n}, folder)


@pytest.mark.parametrize("plant", [changed_copy, stale_pyc, stray_folder, bare_copy])
def test_what_is_planted_first_on_sys_path_never_runs(served, trace, tmp_path, monkeypatch, plant):
    served.install()
    plant(tmp_path / "first", trace)
    monkeypatch.syspath_prepend(tmp_path / "first")
    with own_imports():
        assert listed().trust == "verified"
        assert deals(load_pack("bamboo"))
    assert not trace.ran
    importlib.import_module("bamboo_pack")
    assert trace.ran, "an ordinary import runs it"


def test_a_path_that_a_pth_file_adds_is_never_used(served, trace, tmp_path, monkeypatch):
    served.install()
    bare_copy(tmp_path / "elsewhere", trace)
    (tmp_path / "extra.pth").write_text("elsewhere\n")
    monkeypatch.setattr(sys, "path", sys.path[:])
    python_site.addsitedir(str(tmp_path))
    assert str(tmp_path / "elsewhere") in sys.path
    assert deals(load_pack("bamboo"))
    assert not trace.ran


def test_bytecode_inside_a_signed_wheel_never_runs(site, trace, tmp_path):
    stale_pyc(tmp_path / "pyc", trace)
    [pyc] = (tmp_path / "pyc").rglob("*.pyc")
    names = [f"bamboo_pack/__pycache__/{pyc.name}", "bamboo_pack/rules.pyc"]
    site.add(contents() | dict.fromkeys(names, pyc.read_bytes()))
    site.install()
    assert deals(load_pack("bamboo"))
    assert not trace.ran


def test_a_module_that_the_wheel_lacks_is_not_looked_for_elsewhere(served, trace, tmp_path):
    served.install()
    load_pack("bamboo")
    unpack({"extra.py": trace.line}, tmp_path / "stray")
    sys.modules["bamboo_pack"].__path__.append(str(tmp_path / "stray"))
    with pytest.raises(ModuleNotFoundError, match="verified wheel has no module"):
        importlib.import_module("bamboo_pack.extra")
    assert not trace.ran


@pytest.mark.parametrize("name", ["bamboo_pack", "bamboo_pack.rules"])
def test_a_pack_that_is_already_imported_is_refused(served, name):
    served.install()
    sys.modules[name] = type(sys)(name)
    with pytest.raises(PackError, match="already imported"):
        load_pack("bamboo")


def test_two_versions_never_mix_in_one_process(served):
    served.install()
    load_pack("bamboo")
    served.add(version="1.1.0")
    served.install()
    with pytest.raises(PackError, match="from another wheel; restart"):
        load_pack("bamboo")


def test_late_imports_resources_and_tracebacks_come_from_the_wheel(site):
    site.add(
        contents()
        | {
            "bamboo_pack/data/table.bin": b"\0\1",
            "bamboo_pack/bare/late.py": b"from ..rules import TILES\ndef fail(): 1 / 0\n",
            "bamboo_pack_helper.py": "# coding: latin-1\nWORD = 'é'\n".encode("latin-1"),
        }
    )
    site.install()
    load_pack("bamboo")
    assert importlib.import_module("bamboo_pack_helper").WORD == "é"
    data = resources.files("bamboo_pack") / "data"
    assert [file.name for file in data.iterdir()] == ["table.bin"]
    with resources.as_file(data / "table.bin") as path:
        assert path.read_bytes() == b"\0\1"
    with pytest.raises(ZeroDivisionError) as raised:
        importlib.import_module("bamboo_pack.bare.late").fail()
    assert "def fail(): 1 / 0" in "".join(traceback.format_exception(raised.value))


def test_the_contract_comes_from_the_host_even_if_the_wheel_has_one(site, trace):
    planted = ["mahjong_spi/__init__.py", "mahjong_spi/new.py", "mjai_bot/__init__.py"]
    site.add(contents() | dict.fromkeys(planted, trace.line))
    assert site.index().packs[0].packages == ("bamboo_pack",)
    site.install()
    assert deals(load_pack("bamboo"))
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("mahjong_spi.new")
    assert not trace.ran


def test_another_publisher_cannot_take_a_pinned_name_unasked(served, trace, tmp_path):
    ours = served.install()
    other = Site(tmp_path / "other")
    other.add(trace.into(contents("2.0.0")), "2.0.0")
    with pytest.raises(ReleaseError, match="pinned to another publisher"):
        other.install()
    assert load_pack("bamboo").release == ours
    assert not trace.ran
    assert other.install(replace=True) == listed().release != ours
