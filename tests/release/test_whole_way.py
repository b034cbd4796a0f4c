"""From source to a verified match, by the real commands in processes of their own."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import tarfile
from functools import partial
from pathlib import Path
from unittest import mock

import pytest
from hatchling.builders.sdist import SdistBuilder

import mahjong_tck
from mahjong_host import release
from mahjong_host.release import publishing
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


def steps(heading):
    """The blocks of commands in one section of the manual."""
    text = (PROJECT / "docs" / "releases.md").read_text("utf-8")
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^```sh\n(.*?)^```", section, re.MULTILINE | re.DOTALL)


def request(method, **params):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}) + "\n"


def create(pack, **params):
    return request("create", pack=pack, players=["Ann", "Bo", "Cy"], **params)


def test_the_steps_in_the_docs_work(shell, tmp_path, trace, host_home):
    publish, operating, upkeep = ("".join(steps(s)) for s in ("Publishing", "Operating", "Upkeep"))
    shutil.copytree(PROJECT / "examples" / "bamboo", tmp_path / "examples" / "bamboo")
    shell(publish)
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


def test_the_steps_of_an_upgrade_with_matches_running_work(shell, tmp_path, site):
    install, serve, finish, uninstall = steps("Upgrading with matches running")
    shutil.copy(site.pinned, tmp_path / "trusted-root.json")
    site.add()
    shell(install.splitlines()[0], SOURCE=str(site.path))
    bots = json.loads(wheels.contents()[wheels.DESCRIPTOR])["bots"][:1] * 3
    begun = [create("bamboo", match=match, seed=1, bots=bots) for match in ("thursday", "friday")]
    command = [Path(sysconfig.get_path("scripts"), "rulepack"), "serve", "--db", "club.db"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, bufsize=1, **pipes) as running:

        def ask(line):
            running.stdin.write(line)
            return json.loads(running.stdout.readline())["result"]

        assert [ask(line)["match"] for line in begun] == ["thursday", "friday"]
        wheel = wheels.build(PROJECT / "examples" / "bamboo", tmp_path / "dist")
        with mock.patch.object(publishing, "passing_report", return_value=b"{}"):
            release.add(site.path, wheel, keys=[site.release_key])
        told = shell(install, SOURCE=str(site.path))
        assert "Live matches of bamboo 1.0.0 do NOT carry over to 2.0.0" in told
        assert "thursday" in told
        ask(request("expire", match="friday"))
        assert ask(create("bamboo", match="late"))["match"] == "late"
    (tmp_path / "old-matches.jsonl").write_text(request("expire", match="thursday"))
    (tmp_path / "new-matches.jsonl").write_text(
        create("bamboo", match="saturday") + request("expire", match="thursday")
    )
    old, new, refused = map(json.loads, shell(serve).splitlines())
    assert ("result" in old, "result" in new) == (True, True)
    assert all(version in refused["error"]["message"] for version in ("1.0.0", "2.0.0"))
    assert "bamboo 1.0.0 sha256:" in shell(finish)
    assert "New matches use bamboo 2.0.0" in shell(uninstall)
    assert "1.0.0" in shell(finish.splitlines()[1], status=1)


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


def test_the_bundled_packs_are_signed_installed_and_played_verified(
    shell, tmp_path, trace, site, monkeypatch
):
    wheel = wheels.build(PROJECT, tmp_path / "dist")
    plays = {
        "mcr": "rulepack play mcr --seed 7 --option hands=2 --json",
        "riichi": "rulepack play riichi --seed 7 --option length=east --bots plain --json",
    }
    unsigned = {pack: json.loads(shell(play))["state_hash"] for pack, play in plays.items()}
    # The packs' own tests run the whole kit. Here it shows that they load from the wheel.
    brief_kit = partial(mahjong_tck.check, effort="quick", clauses=["descriptor"])
    monkeypatch.setattr(mahjong_tck, "check", brief_kit)
    release.add(site.path, wheel, keys=[site.release_key])
    for pack in plays:
        site.install(pack)
    served = ["mahjong_core", "mcr_descriptors", "mcr_rulepack", "riichi_rulepack"]
    traps = {f"{package}/__init__.py": trace.line for package in served}
    shell = partial(shell, PYTHONPATH=str(wheels.unpack(traps, tmp_path / "planted")))
    for listed in map(json.loads, shell("rulepack list --json").splitlines()):
        pack = listed["id"]
        assert listed["release"].endswith(f" sha256:{digest(wheel.read_bytes())}")
        verified = json.loads(shell(f"{plays[pack]} --db game.db --match {pack}"))
        assert verified["state_hash"] == unsigned.pop(pack)
        stored = json.loads(shell(f"rulepack replay game.db --match {pack} --json"))
        assert [edition["release"] for edition in stored["played_by"]] == [listed["release"]]
    both = "".join(request("create", pack=pack, players=list("ABCD")) for pack in plays)
    assert ["result" in json.loads(r) for r in shell("rulepack serve", both).splitlines()] == [
        True
    ] * 2
    assert not unsigned
    assert not trace.ran
