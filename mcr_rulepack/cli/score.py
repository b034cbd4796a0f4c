"""`mcr score`: a hand's fans, its total and who pays what."""

from collections.abc import Iterator

import click

from mahjong_textio.columns import columns
from mahjong_textio.command import encoding_option
from mahjong_textio.terminal import echo_json, echo_lines
from mcr_rulepack import scoring
from mcr_rulepack.cli import options
from mcr_rulepack.cli.batch import run_batch
from mcr_rulepack.cli.wording import Language
from mcr_rulepack.hand import Hand
from mcr_rulepack.notation import sort_tiles
from mcr_rulepack.scoring import MINIMUM, PROFILES, Award, Evaluation
from mcr_rulepack.tiles import CODES, Tile, Wind


@click.command()
@options.hand_argument
@options.rules_option
@options.context_options()
@options.wind_option("--discarder", "Who gave up the winning tile, to show each seat's payment.")
@options.lang_option
@options.json_option
@click.option("--explain", is_flag=True, help="In JSON, add the hand as read and each fan's sets.")
@options.batch_option
@encoding_option
def score(
    words: tuple[str, ...],
    rules: str,
    discarder: Wind | None,
    lang: str,
    as_json: bool,
    explain: bool,
    batch: str | None,
    encoding: str | None,
    **context: object,
) -> None:
    """Score a hand: its fans, its total and who pays what.

    HAND is 14 tiles, the winning tile last, with melds in brackets. It may be compact
    (123m456p789s, winds ESWN, dragons CFP), in Botzone's codes (W1 B4 T7 F1 J1), in Unicode tiles
    or in Chinese. [4444p] is a concealed kong and [4444p,1] an exposed one.

    \b
    Examples:
      mcr score 123456789m234p55s
      mcr score '[123m][456p]789sEEECC' --self-draw --seat S --flowers 2
      mcr score 一二三万 456饼 789条 东东东 中中 --lang zh
      mcr score --batch hands.txt --rules botzone
    """

    def evaluate(hand: Hand) -> Evaluation:
        return scoring.score(options.apply_context(hand, context), PROFILES[rules])

    if batch is not None:
        options.refuse_hand_with_batch(words)
        run_batch(batch, encoding, lambda hand: _as_json(evaluate(hand), explain, discarder))
        return
    hand = options.read_hand(words)
    with options.naming(words, "`mcr waits` takes 13"):
        evaluation = evaluate(hand)
        if as_json:
            echo_json(_as_json(evaluation, explain, discarder))
        else:
            echo_lines(_for_people(evaluation, discarder, Language(lang == "zh")))


def _as_json(evaluation: Evaluation, explain: bool, discarder: Wind | None) -> dict[str, object]:
    answer: dict[str, object] = {
        "winning_shape": evaluation.winning_shape,
        "legal_win": evaluation.legal_win,
        "total": evaluation.total,
        "qualifying": evaluation.qualifying,
        "fans": evaluation.fans,
    }
    if explain:
        answer["hand"] = evaluation.hand.to_json()
        answer["awards"] = [
            {
                "fan": award.fan.id,
                "count": award.count,
                "points": award.points,
                "sets": [[CODES[tile] for tile in tiles] for tiles in award.sets],
            }
            for award in evaluation.awards
        ]
    if discarder is not None and evaluation.legal_win:
        answer["scores"] = scoring.settle(evaluation, discarder)
    return answer


def _for_people(evaluation: Evaluation, discarder: Wind | None, words: Language) -> Iterator[str]:
    hand = evaluation.hand
    yield str(hand)
    yield words.listing([*_way_of_winning(hand, words), *words.setting(hand, evaluation.profile)])
    yield ""
    if not evaluation.winning_shape:
        yield words.say(
            "Not a winning shape. `mcr shanten` tells how far it is from one.",
            "不成和牌牌型。可用 `mcr shanten` 查看向听数。",
        )
        return
    yield words.say("Read as ", "牌型：") + _sets(evaluation.reading, words)
    rows = [_award_row(award, evaluation, words) for award in evaluation.awards]
    yield from columns([*rows, ("", evaluation.total, words.say("Total", "合计"), "")], "<><<")
    yield ""
    yield (
        _payment(evaluation, discarder, words)
        if evaluation.legal_win
        else _short(evaluation, words)
    )
    for profile in PROFILES.values():
        other = scoring.score(hand, profile)
        if (other.total, other.fans) != (evaluation.total, evaluation.fans):
            yield _other_profile(evaluation, other, words)


def _way_of_winning(hand: Hand, words: Language) -> Iterator[str]:
    context, tile = hand.context, words.tile(hand.concealed[-1])
    if context.self_draw and context.kong:
        yield words.say(f"{tile} drawn after a kong", f"杠后自摸{tile}")
    elif context.self_draw:
        yield words.say(f"{tile} self-drawn", f"自摸{tile}")
    elif context.kong:
        yield words.say(f"{tile} robbed from a kong", f"抢杠{tile}")
    else:
        yield words.say(f"{tile} from a discard", f"点和{tile}")
    if context.last_of_kind:
        yield words.say("last of its kind", "绝张")
    if context.last_of_wall:
        yield words.say("last of the wall", "牌墙最后一张")


def _sets(sets: tuple[tuple[Tile, ...], ...], words: Language) -> str:
    if any(len(tiles) == 1 for tiles in sets):
        return words.tiles(sort_tiles(tile for tiles in sets for tile in tiles))
    return " ".join(map(words.tiles, sets))


def _award_row(award: Award, evaluation: Evaluation, words: Language) -> tuple[object, ...]:
    whole = award.count == 1 and sorted(award.sets) == sorted(evaluation.reading)
    sets = words.say("the whole hand", "全手牌") if whole else _sets(award.sets, words)
    return "", award.points, _counted(award, words), sets


def _counted(award: Award, words: Language) -> str:
    return words.fan(award.fan) + (f" x{award.count}" if award.count > 1 else "")


def _short(evaluation: Evaluation, words: Language) -> str:
    short = MINIMUM - evaluation.qualifying
    aside = words.say(", flowers aside", "（花牌不计）") * bool(evaluation.hand.context.flowers)
    return words.say(
        f"Not a legal win: {short} point{'s' * (short > 1)} short of {MINIMUM}{aside}.",
        f"不能和牌：距 {MINIMUM} 番起和还差 {short} 番{aside}。",
    )


def _payment(evaluation: Evaluation, discarder: Wind | None, words: Language) -> str:
    context = evaluation.hand.context
    if discarder is not None:
        payments = zip(Wind, scoring.settle(evaluation, discarder), strict=True)
        each = words.listing(f"{words.wind(seat)} {amount:+d}" for seat, amount in payments)
        return words.say(f"Payments: {each}.", f"得分：{each}。")
    anyone = None if context.self_draw else Wind((context.seat + 1) % len(Wind))
    most, least, _, gain = map(abs, sorted(scoring.settle(evaluation, anyone)))
    if context.self_draw:
        return words.say(
            f"Each opponent pays {most}; the winner gains {gain}.",
            f"三家各付 {most} 分，和牌者得 {gain} 分。",
        )
    payer = (
        words.say("robbed player", "被抢杠者") if context.kong else words.say("discarder", "点炮者")
    )
    return words.say(
        f"The {payer} pays {most} and the other two {least} each; the winner gains {gain}.",
        f"{payer}付 {most} 分，另两家各付 {least} 分，和牌者得 {gain} 分。",
    )


def _other_profile(ours: Evaluation, other: Evaluation, words: Language) -> str:
    def only(first: Evaluation, second: Evaluation) -> str:
        shared = {(award.fan, award.points) for award in second.awards}
        return words.listing(
            f"{_counted(award, words)} ({award.points})"
            for award in first.awards
            if (award.fan, award.points) not in shared
        )

    gained, lost = only(other, ours), only(ours, other)
    if gained and lost:
        change = words.say(f"{gained} in place of {lost}", f"改计{gained}，不计{lost}")
    else:
        change = (
            words.say(f"with {gained}", f"另计{gained}")
            if gained
            else words.say(f"without {lost}", f"不计{lost}")
        )
    legality = ""
    if other.legal_win and not ours.legal_win:
        legality = words.say(", a legal win", "，可以和牌")
    elif ours.legal_win and not other.legal_win:
        legality = words.say(", not a legal win", "，不能和牌")
    return words.say(
        f"Note: --rules {other.profile.id} scores {other.total}{legality}: {change}.",
        f"注：按 --rules {other.profile.id} 为 {other.total} 番{legality}：{change}。",
    )
