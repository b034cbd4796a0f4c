"""Wheels that neither `add` nor a host accepts, even with a good signature."""

import random
import stat
import struct
import tracemalloc
import zipfile

import pytest

from mahjong_host import release
from mahjong_host.release import ReleaseError, wheel
from tests.release import wheels
from tests.release.wheels import DESCRIPTOR, contents, edited, info, with_header


def member(name, **attributes):
    made = zipfile.ZipInfo(name)
    for key, value in attributes.items():
        setattr(made, key, value)
    return made


BAD_MEMBERS = [
    ("../escaped.py", "lead out of the wheel"),
    ("bamboo_pack/../../escaped.py", "lead out of the wheel"),
    ("/escaped.py", "lead out of the wheel"),
    ("..\\escaped.py", "lead out of the wheel"),
    ("C:escaped.py", "lead out of the wheel"),
    ("start.pth", r"\.pth file"),
    ("bamboo_pack-1.0.0.data/purelib/start.PTH", r"\.pth file"),
    ("bamboo_pack/rules.py", "there twice"),
    (member("bamboo_pack/link.py", external_attr=(stat.S_IFLNK | 0o777) << 16), "symbolic link"),
    (member("bamboo_pack/big.py", compress_type=zipfile.ZIP_BZIP2), "other than deflate"),
    ("bamboo_pack/rules.cpython-311-x86_64-linux-gnu.so", "native code"),
    ("5a3f__mypyc.cp311-win_amd64.pyd", "native code"),
]


@pytest.mark.parametrize(("name", "cause"), BAD_MEMBERS)
def test_a_bad_member_is_refused_by_publisher_and_host(served, trace, tmp_path, name, cause):
    files, extra = trace.into(contents()), [(name, trace.line)]
    with pytest.raises(ReleaseError, match=cause):
        served.add(files, extra=extra)
    served.force(files, extra)
    for step in (served.verify, served.install):
        with pytest.raises(ReleaseError, match=cause):
            step()
    assert not trace.ran
    assert not [*tmp_path.rglob("*escaped.py"), *(tmp_path / "home").rglob("*.whl")]


def test_a_changed_wheel_is_refused(served, trace, host_home):
    path = served.path / wheels.wheel_name()
    good = path.read_bytes()
    for data in (wheels.zipped(trace.into(contents())), good[:-1], good[:-1] + b"\1", b""):
        path.write_bytes(data)
        for step in (served.verify, served.install):
            with pytest.raises(ReleaseError, match=r"\.whl: it is (larger|not the wheel)"):
                step()
    assert not trace.ran
    assert not (host_home / "pins.json").exists()


def test_a_changed_or_missing_report_is_refused(served):
    [report] = (served.path / "reports").iterdir()
    report.write_text('{"passed": true}')
    with pytest.raises(ReleaseError, match="not the conformance report that was signed"):
        served.verify()
    report.unlink()
    with pytest.raises(ReleaseError, match="404"):
        served.install()


def test_a_huge_expansion_is_refused_before_it_is_expanded(served, trace):
    bomb = [("bamboo_pack/zeros", bytes(wheel.MAX_EXPANDED_BYTES))]
    served.force(trace.into(contents()), bomb)
    with pytest.raises(ReleaseError, match="expands to over"):
        served.install()
    with pytest.raises(ReleaseError, match="expands to over"):
        release.add(served.path, served.path / wheels.wheel_name(), keys=[served.release_key])
    assert not trace.ran


def test_a_member_that_understates_its_size_cannot_fill_the_memory():
    data = bytearray(wheels.zipped(contents(), [("zeros", bytes(30_000_000))]))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 100)
    tracemalloc.start()
    try:
        with pytest.raises(ReleaseError, match="not a readable wheel"):
            wheel.Wheel(bytes(data))
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


def test_too_many_files_are_refused(monkeypatch):
    monkeypatch.setattr(wheel, "MAX_FILES", len(contents()) - 1)
    with pytest.raises(ReleaseError, match="holds over"):
        wheel.Wheel(wheels.built())


def test_a_damaged_archive_is_read_or_refused_and_never_crashes():
    random_, refused = random.Random(5), 0
    for _ in range(300):
        data = bytearray(wheels.built())
        for _ in range(3):  # mostly in the directory at the end
            data[-random_.randrange(1, random_.choice([700, 700, len(data)]))] = (
                random_.getrandbits(8)
            )
        try:
            wheel.Wheel(bytes(data))
        except ReleaseError:
            refused += 1
    assert refused > 150


@pytest.mark.parametrize(
    "name", ["mahjong_spi", "mahjong_tck", "mahjong_host", "mahjong_textio", "mjai_bot"]
)
def test_an_index_may_not_claim_the_host(served, trace, name):
    served.force(trace.into(contents(), f"{name}/__init__.py"), packages=("bamboo_pack", name))
    with pytest.raises(ReleaseError, match=f"may not claim {name}"):
        served.install()
    assert not trace.ran


@pytest.mark.parametrize("name", ["json", "colorsys", "cryptography", "sitecustomize"])
def test_a_pack_may_not_claim_a_standard_module_or_a_library_of_the_host(served, trace, name):
    files = trace.into(contents(), f"{name}.py")
    with pytest.raises(ReleaseError, match=f"may not claim {name}"):
        served.add(files)
    served.force(files, packages=("bamboo_pack", name))
    with pytest.raises(ReleaseError, match=f"may not claim {name}"):
        served.install()
    assert not trace.ran


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"entry_point": "elsewhere:pack"}, "not one of its own packages"),
        ({"files": {}}, "not as the index describes it"),
        ({"version": "9.0"}, "descriptor disagrees"),
        ({"contract": ">=1"}, "descriptor disagrees"),
        ({"contract": ">=2"}, "needs contract >=2"),
        ({"wheel": "../outside.whl"}, r"packs\[0\]\.wheel: expected"),
        ({"id": "../bamboo"}, r"packs\[0\]\.id: expected"),
    ],
)
def test_an_index_that_is_untrue_to_its_wheel_is_refused(served, claims, cause):
    served.force(contents(), **claims)
    with pytest.raises(ReleaseError, match=cause):
        served.install()


POINTS = info("entry_points.txt")


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (DESCRIPTOR, '"1.0.0"', '"1.0.1"', "descriptor disagrees with the wheel: the version"),
        (POINTS, "bamboo =", "other =", "descriptor disagrees with the wheel: the id"),
        (DESCRIPTOR, ">=1.0,<2", ">=2", "needs contract >=2"),
        (DESCRIPTOR, "{", "", r"rulepack\.json"),
        (POINTS, "mahjong.rulepacks", "console_scripts", "holds no pack"),
        (POINTS, "= bamboo_pack", "= os", "missing"),
        (POINTS, "= bamboo_pack", "= ???", "not MODULE"),
        (POINTS, "= bamboo_pack", "", "cannot be read"),
        (info("METADATA"), "1.0.0", "2.0.0", "file name disagrees"),
    ],
)
def test_add_refuses_a_wheel_at_odds_with_itself(site, name, old, new, cause):
    before = site.snapshot()
    with pytest.raises(ReleaseError, match=cause):
        site.add(edited(name, old, new))
    assert site.snapshot() == before


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("bamboo_pack-1.0.0.tar.gz", b"\x1f\x8b", "not a readable wheel"),
        ("bamboo_pack-1.0.0-py3-none-any (1).whl", None, "not named as a wheel"),
        ("bamboo.whl", None, "Invalid wheel filename"),
    ],
)
def test_add_names_a_file_that_is_no_wheel(site, tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data or wheels.built())
    with pytest.raises(ReleaseError, match=cause) as raised:
        release.add(site.path, tmp_path / name, keys=[site.release_key])
    assert name in str(raised.value)


def test_install_names_every_missing_dependency(served, host_home):
    needs = ["absent-library>=2", "click<1", "absent-extra; extra == 'more'", "msgpack"]
    headers = ["Requires-Python: <3", *(f"Requires-Dist: {need}" for need in needs)]
    served.force(with_header("\n".join(headers)))
    with pytest.raises(ReleaseError, match=r"Python <3.*absent-library>=2; click<1 \(.*\)$"):
        served.install()
    assert not (host_home / "pins.json").exists()
