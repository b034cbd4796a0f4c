"""`rulepack release`: the publisher's commands, and `verify`."""

import sys
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import click

from mahjong_host import release as releases
from mahjong_host.cli.install import echo_upgrade, root_option
from mahjong_host.cli.passphrase import ask_passphrase
from mahjong_host.release import Key, Summary
from mahjong_host.release.documents import stamp
from mahjong_host.release.publishing import INDEX_DAYS, MAX_DAYS, ROOT_DAYS
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_json

Decorator = Callable[[Any], Any]

# The API says what is wrong with a path, with the exit status of a refusal and not of wrong usage.
_PATH = click.Path(path_type=Path, readable=False)
_DAYS = click.IntRange(1, MAX_DAYS)

_folder = click.argument("folder", metavar="DIR", type=_PATH)
_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
_days = click.option(
    "--days",
    type=_DAYS,
    metavar="N",
    default=INDEX_DAYS,
    show_default=True,
    help="How long the index lasts.",
)
_root_days = click.option(
    "--root-days",
    type=_DAYS,
    metavar="N",
    default=ROOT_DAYS,
    show_default=True,
    help="How long the root lasts.",
)


def _keys(flag: str, purpose: str, *, required: bool = True) -> Decorator:
    return click.option(
        flag,
        f"{flag.lstrip('-').replace('-', '_')}s",
        multiple=True,
        required=required,
        metavar="KEY",
        type=_PATH,
        help=f"{purpose} Repeat it for several.",
    )


def _threshold(role: str, default: int | None) -> Decorator:
    return click.option(
        f"--{role}-threshold",
        type=click.IntRange(1),
        metavar="N",
        default=default,
        show_default=True if default else "unchanged",
        help=f"How many {role} keys must sign.",
    )


@click.group()
def release() -> None:
    """Publish and verify signed releases.

    A release is a plain folder that any static web server can serve. The passphrase of an encrypted
    key is asked for, or taken from RULEPACK_PASSPHRASE.

    \b
    Examples:
      rulepack release init site --root-key root.pem --release-key release.pem
      rulepack release add site dist/my_pack-1.0.0-py3-none-any.whl --key release.pem
      rulepack release verify site --root root.json
    """


@release.command()
@_folder
@_keys("--root-key", "A key that signs the root; keep it offline.")
@_keys("--release-key", "A key that signs the index.")
@_threshold("root", 1)
@_threshold("release", 1)
@_root_days
@_days
@_json
def init(folder: Path, as_json: bool, **options: Any) -> None:
    """Start a release: write DIR/root.json and an empty index.

    \b
    Examples:
      rulepack release init site --root-key root.pem --release-key release.pem
      rulepack release init site --root-key a.pem --root-key b.pem --root-threshold 2 \\
          --release-key release.pem
    """
    summary = releases.init(folder, **_with_keys(options))
    _report(f"Wrote {folder / 'root.json'}; give operators a copy to pin", summary, as_json)


@release.command()
@_folder
@click.argument("wheel", type=_PATH)
@_keys("--key", "A release key.")
@_days
@_json
def add(folder: Path, wheel: Path, as_json: bool, **options: Any) -> None:
    """Run the conformance kit on a wheel, copy it into DIR and sign the index.

    If DIR has an earlier version of the pack, that plays some matches and the new wheel replays
    them. Whether live matches carry over is shown, and signed for operators to see.

    \b
    Example:
      rulepack release add site dist/my_pack-1.0.0-py3-none-any.whl --key release.pem
    """
    options = _with_keys(options)
    if sys.stderr.isatty():
        click.echo(printable(f"Checking {wheel.name}; this can take a few minutes"), err=True)
    summary = releases.add(folder, wheel, **options)
    _report(f"Added {wheel.name}, which passes the conformance kit", summary, as_json)


@release.command()
@click.argument("source", metavar="DIR_OR_URL")
@root_option
@_json
def verify(source: str, root: Path, as_json: bool) -> None:
    """Check every document, wheel and report of a release against a trusted root.

    It installs and pins nothing, but the host remembers the versions and revocations that it saw.

    \b
    Examples:
      rulepack release verify site --root root.json
      rulepack release verify https://example.org/packs --root root.json
    """
    _report(f"Verified {source}", releases.verify(source, root=root), as_json)


@release.command()
@_folder
@_keys("--key", "A release key, to renew the index; or a root key, to renew the root.")
@click.option(
    "--days",
    type=_DAYS,
    metavar="N",
    show_default=f"{INDEX_DAYS} for the index, {ROOT_DAYS} for the root",
    help="How long it lasts.",
)
@_json
def renew(folder: Path, as_json: bool, **options: Any) -> None:
    """Sign the index or the root again, with a new expiry.

    \b
    Examples:
      rulepack release renew site --key release.pem
      rulepack release renew site --key root.pem --days 365
    """
    _report(f"Renewed {folder}", releases.renew(folder, **_with_keys(options)), as_json)


@release.command()
@_folder
@_keys("--key", "A present root key.")
@_keys("--root-key", "The root keys from now on.", required=False)
@_keys("--release-key", "The release keys from now on.", required=False)
@_threshold("root", None)
@_threshold("release", None)
@_root_days
@_days
@_json
def rotate(folder: Path, as_json: bool, **options: Any) -> None:
    """Replace keys or thresholds. Hosts follow from the root that they have.

    \b
    Examples:
      rulepack release rotate site --key root.pem --release-key new-release.pem
      rulepack release rotate site --key root.pem --root-key new-root.pem
    """
    _report(f"Rotated {folder}", releases.rotate(folder, **_with_keys(options)), as_json)


@release.command()
@_folder
@click.argument("pack")
@click.argument("number", metavar="VERSION")  # the name "version" is taken by --version
@_keys("--key", "A release key.")
@_days
@_json
def revoke(folder: Path, pack: str, number: str, as_json: bool, **options: Any) -> None:
    """Withdraw a version of a pack for good.

    \b
    Example:
      rulepack release revoke site mcr 1.0.0 --key release.pem
    """
    summary = releases.revoke(folder, pack, number, **_with_keys(options))
    _report(f"Revoked {pack} {number}", summary, as_json)


def _with_keys(options: dict[str, Any]) -> dict[str, Any]:
    """The options with their key files read, each once, so that no passphrase is asked twice."""
    files = {name: paths for name, paths in options.items() if name.endswith("keys")}
    keys: dict[Path, Key] = {
        path: releases.read_key(path, partial(ask_passphrase, path))
        for path in dict.fromkeys(path for paths in files.values() for path in paths)
    }
    return options | {name: [keys[path] for path in paths] for name, paths in files.items()}


def _report(headline: str, summary: Summary, as_json: bool) -> None:
    documents = {
        "root": {"version": summary.root_version, "expires": stamp(summary.root_expires)},
        "index": {"version": summary.index_version, "expires": stamp(summary.index_expires)},
    }
    lists = {"packs": summary.packs, "revoked": summary.revoked}
    if as_json:
        named = {key: [{"id": p, "version": v} for p, v in pairs] for key, pairs in lists.items()}
        echo_json(documents | named | {"upgrades": list(map(asdict, summary.upgrades))})
        return
    click.echo(printable(headline))
    for name, document in documents.items():
        click.echo(f"  {name:8} version {document['version']}, expires {document['expires']}")
    for name, pairs in lists.items():
        if pairs:
            click.echo(f"  {name:8} {', '.join(map(' '.join, pairs))}")
    for upgrade in summary.upgrades:
        echo_upgrade(upgrade)
