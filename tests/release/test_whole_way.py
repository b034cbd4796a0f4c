"""From source to a verified match, by the real commands in processes of their own."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import tarfile
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder

from mahjong_host.release.files import digest
from tests.release import wheels
from tests.release.sites import serving
from tests.release.wheels import PROJECT

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("sh"), reason="needs sh")]


@pytest.fixture
def shell(tmp_path):
    def run(script, stdin="", status=0, **variables):
        path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
        done = subprocess.run(
            ["sh", "-ec", script],
            cwd=tmp_path,
            env=os.environ | {"PATH": path} | variables,
            input=stdin,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr if status else done.stdout

    return run


def create(pack):
    params = {"pack": pack, "players": ["Ann", "Bo", "Cy"]}
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "create", "params": params}) + "\n"


def test_the_steps_in_the_docs_work(shell, tmp_path, trace, host_home):
    text = (PROJECT / "docs" / "releases.md").read_text("utf-8")
    publishing, operating, upkeep = (
        "".join(re.findall(r"^```sh\n(.*?)^```", part, re.MULTILINE | re.DOTALL))
        for part in re.split(r"^## (?:Operating|Upkeep)$", text, flags=re.MULTILINE)
    )
    shutil.copytree(PROJECT / "examples" / "bamboo", tmp_path / "examples" / "bamboo")
    shell(publishing)
    planted = str(wheels.unpack(trace.into(wheels.contents()), tmp_path / "planted"))
    with serving(tmp_path / "site") as server:
        listing = shell(operating, SOURCE=server.url, PYTHONPATH=planted)
        assert re.search(r"^bamboo +2\.0\.0 .* verified", listing, re.MULTILINE)
        kit = shell("rulepack tck bamboo --clause descriptor --quick --json", PYTHONPATH=planted)
        assert json.loads(kit)["passed"]
        assert "unsigned" in shell("rulepack tck mcr", status=1)
        replies = shell("rulepack serve", create("bamboo") + create("mcr"), PYTHONPATH=planted)
        accepted, refused = map(json.loads, replies.splitlines())
        assert "result" in accepted
        assert "unsigned" in refused["error"]["message"]
        assert "revoked  bamboo 2.0.0" in shell(upkeep, SOURCE=server.url)
    for command in ("play", "tck"):
        assert "has been revoked" in shell(
            f"rulepack {command} bamboo", status=1, PYTHONPATH=planted
        )
    assert not trace.ran


def test_our_wheel_builds_reproducibly(tmp_path):
    first = wheels.build(PROJECT, tmp_path / "first")
    sdist = next(SdistBuilder(str(PROJECT)).build(directory=str(tmp_path), versions=["standard"]))
    with tarfile.open(sdist) as archive:  # elsewhere, and with other dates and modes
        files = {one.name: archive.extractfile(one).read() for one in archive if one.isfile()}
    [source] = wheels.unpack(files, tmp_path / "source").iterdir()
    for name in files:
        Path(tmp_path, "source", name).chmod(0o600)
    assert digest(wheels.build(source, tmp_path / "second").read_bytes()) == digest(
        first.read_bytes()
    )


def test_the_bundled_pack_is_signed_installed_and_played_verified(shell, tmp_path, trace):
    wheel = wheels.build(PROJECT, tmp_path / "dist")
    play = "rulepack play mcr --seed 7 --option hands=2 --json"
    unsigned = json.loads(shell(play))
    shell(
        "rulepack keygen root.pem; rulepack keygen release.pem\n"
        "rulepack release init site --root-key root.pem --release-key release.pem\n"
        "rulepack release add site dist/*.whl --key release.pem"
    )
    with serving(tmp_path / "site") as server:
        shell(f"rulepack install {server.url} mcr --root site/root.json")
    names = ["mcr_rulepack/__init__.py", "mcr_descriptors/__init__.py"]
    planted = str(wheels.unpack(dict.fromkeys(names, trace.line), tmp_path / "planted"))
    listed = json.loads(shell("rulepack list --json", PYTHONPATH=planted))
    assert listed["trust"] == "verified"
    assert listed["release"].endswith(f" sha256:{digest(wheel.read_bytes())}")
    verified = json.loads(shell(f"{play} --db game.db --match one", PYTHONPATH=planted))
    assert (verified["hands"], verified["state_hash"]) == (2, unsigned["state_hash"])
    stored = json.loads(shell("rulepack replay game.db --match one --json", PYTHONPATH=planted))
    assert [edition["release"] for edition in stored["played_by"]] == [listed["release"]]
    assert not trace.ran
