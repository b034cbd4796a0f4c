"""`mcr fans`: look up the 81 fans."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from textwrap import wrap
from unicodedata import normalize

import click

from mahjong_textio.columns import columns
from mahjong_textio.terminal import echo_json, echo_lines
from mcr_rulepack.cli import options
from mcr_rulepack.cli.language import in_chinese, listing, say
from mcr_rulepack.errors import McrError
from mcr_rulepack.notation import quote
from mcr_rulepack.scoring import ALL_FANS, PROFILES, Fan, Profile
from mcr_rulepack.scoring.catalogue import USUAL_CHINESE
from mcr_rulepack.scoring.fans import AnyFan

# The traditional and variant characters in the names of fans.
_SIMPLIFIED = str.maketrans(
    "綠蓮寶燈槓連對么雙龍會順節帶門齊風於組無撈開搶絕張歸斷獨聽邊單釣將坎調騎夾國條",
    "绿莲宝灯杠连对幺双龙会顺节带门齐风于组无捞开抢绝张归断独听边单钓将嵌调骑夹国条",
)
# Other spellings, and what players call a fan, by the word in its name.
_ALIASES = {
    "和": "胡 糊",
    "单钓": "单吊 单调 单骑 单钓将",
    "嵌张": "卡张 夹张",
    "碰碰和": "对对和",
    "七对": "七对子 七小对",
    "十三幺": "国士无双",
    "清龙": "一条龙",
    "断幺": "断幺九",
    "门前清": "门清",
    "杠上开花": "杠上花 杠开",
    "一般高": "一杯口",
    "老少副": "老少配",
}


@click.command()
@click.argument("words", metavar="[NAME or NUMBER]", nargs=-1)
@click.option("--points", type=int, metavar="N", help="Only fans worth N points.")
@options.rules_option
@options.json_option
def fans(words: tuple[str, ...], points: int | None, rules: str, as_json: bool) -> None:
    """Look up the 81 fans.

    Give a Green Book number, or all or part of an id, an English name or a Chinese one. A single
    fan is shown with its condition, an example and the fans that it excludes.

    \b
    Examples:
      mcr fans
      mcr fans pure straight
      mcr fans 清一色
      mcr fans kong --points 8 --json
    """
    profile = PROFILES[rules]
    found: list[AnyFan] = _search(" ".join(words)) if words else list(Fan)
    if points is not None:
        found = [fan for fan in found if profile.points(fan) == points]
        if not found:
            raise McrError("unknown_fan", f"no such fan is worth {points} points")
    if as_json:
        for fan in found:
            echo_json(_as_json(fan, profile))
    elif len(found) == 1:
        echo_lines(_in_full(found[0], profile))
    else:
        echo_lines(_listing(found, profile))


def _key(name: str) -> str:
    plain = normalize("NFKC", name).casefold().translate(_SIMPLIFIED).replace("honour", "honor")
    key = re.sub(r"[\W_]", "", plain)
    for usual, aliases in _ALIASES.items():
        for alias in aliases.split():
            key = key.replace(alias, usual)
    return key


def _chinese(fan: AnyFan) -> str:
    return USUAL_CHINESE.get(fan, fan.chinese)


def _number(fan: AnyFan) -> int | None:
    return int(fan) if isinstance(fan, Fan) else None


def _search(query: str) -> list[AnyFan]:
    """A whole name or a number finds one fan; otherwise each word must be part of the name."""
    key = _key(query)
    for fan in ALL_FANS:
        if key in (
            _key(fan.id),
            _key(fan.chinese),
            _key(_chinese(fan)),
            str(_number(fan) or fan.id),
        ):
            return [fan]
    parts = [_key(word) for word in query.split()]
    found = [fan for fan in ALL_FANS if all(part in _key(fan.id + fan.chinese) for part in parts)]
    if key and found:
        return found
    names = {_key(name): name for fan in ALL_FANS for name in (fan.english, _chinese(fan))}
    close = " or ".join(names[each] for each in get_close_matches(key[:100], names, n=2))
    hint = f"did you mean {close}?" if close else "`mcr fans` lists all 81"
    raise McrError("unknown_fan", f"no fan matches {quote(query)}; {hint}")


def _as_json(fan: AnyFan, profile: Profile) -> dict[str, object]:
    return {
        "number": _number(fan),
        "id": fan.id,
        "english": fan.english,
        "chinese": fan.chinese,
        "points": profile.points(fan),
        "description": fan.description,
        "example": fan.example,
        "excludes": [each.id for each in profile.excludes(fan)],
    }


def _names(fan: AnyFan) -> tuple[str, str]:
    """In the command's language, and then in the other."""
    names = fan.english, _chinese(fan)
    return (names[1], names[0]) if in_chinese() else names


def _listing(found: list[AnyFan], profile: Profile) -> list[str]:
    heading = (say("No"), say("Points", "of a fan"), say("Fan"), "")
    rows = [(_number(fan) or "-", profile.points(fan), *_names(fan)) for fan in found]
    return columns([heading, *rows], ">><<")


def _in_full(fan: AnyFan, profile: Profile) -> Iterator[str]:
    def excluded(rules: Profile) -> str:
        return listing(say(each.english) for each in rules.excludes(fan)) or say("nothing")

    number = f"{_number(fan)}. " if _number(fan) else ""
    name, other_name = _names(fan)
    yield f"{number}{name} ({other_name})"
    yield from wrap(say(f"{fan.description}."), 100)
    yield ""
    points, excludes = say("Points", "of a fan"), say("Excludes")
    rows: list[tuple[str, object]] = [(points, profile.points(fan)), (excludes, excluded(profile))]
    for other in PROFILES.values():
        if other.points(fan) != profile.points(fan):
            rows.append((f"{points} ({other.id})", other.points(fan)))
        if other.excludes(fan) != profile.excludes(fan):
            rows.append((f"{excludes} ({other.id})", excluded(other)))
    rows += [(say("Example"), f"mcr score '{fan.example}'"), (say("Id"), fan.id)]
    yield from columns(rows, "<<")
