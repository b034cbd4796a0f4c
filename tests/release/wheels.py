"""Real wheels of the example pack, and altered ones whose code leaves a trace if it runs."""

import base64
import hashlib
import io
import warnings
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

PROJECT = Path(__file__).parents[2]
INIT, RULES = "bamboo_pack/__init__.py", "bamboo_pack/rules.py"
DESCRIPTOR = "bamboo_pack/rulepack.json"


def build(project, folder):
    return Path(
        next(WheelBuilder(str(project)).build(directory=str(folder), versions=["standard"]))
    )


def built():
    """The example pack's wheel as version 1.0.0 signed it, which never changes."""
    return (PROJECT / "tests" / "golden" / "release" / "1" / "site" / wheel_name()).read_bytes()


def contents(version="1.0.0"):
    """Its files, with another version in every place that has one."""
    with zipfile.ZipFile(io.BytesIO(built())) as archive:
        files = {n.replace("1.0.0", version): archive.read(n) for n in archive.namelist()}
    for name in (DESCRIPTOR, info("METADATA", version)):
        files[name] = files[name].replace(b"1.0.0", version.encode())
    return files


def info(name, version="1.0.0"):
    return f"bamboo_pack-{version}.dist-info/{name}"


def edited(name, old, new, version="1.0.0"):
    files = contents(version)
    assert old.encode() in files[name]
    return files | {name: files[name].replace(old.encode(), new.encode())}


def with_header(line):
    return edited(info("METADATA"), "\nName: ", f"\n{line}\nName: ")


def zipped(files, extra=()):
    """A wheel whose RECORD is true to the files, followed by any extra members."""
    record = next(name for name in files if name.endswith("/RECORD"))
    lines = [f"{n},sha256={_hash(data)},{len(data)}\n" for n, data in files.items() if n != record]
    files = files | {record: "".join([*lines, f"{record},,\n"]).encode()}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for member, data in [*files.items(), *extra]:
            if isinstance(member, str):
                member = zipfile.ZipInfo(member)  # undated, so the same files give the same wheel
                member.compress_type = zipfile.ZIP_DEFLATED
            with warnings.catch_warnings(action="ignore"):  # of a name that is there twice
                archive.writestr(member, data, compresslevel=1)
    return buffer.getvalue()


def wheel_name(version="1.0.0"):
    return f"bamboo_pack-{version}-py3-none-any.whl"


def unpack(files, folder):
    """Lay files out as pip would."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


class Trace:
    """Code that shows whether it ran, in this process or any other."""

    def __init__(self, path):
        self.path = path
        self.line = f"import pathlib; pathlib.Path({str(path)!r}).touch()\n".encode()

    @property
    def ran(self):
        return self.path.exists()

    def into(self, files, name=INIT):
        return files | {name: self.line + files.get(name, b"")}


def _hash(data):
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
