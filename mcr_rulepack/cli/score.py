"""`mcr score`: a hand's fans, its total and who pays what."""

from collections.abc import Iterator

import click

from mahjong_textio.columns import columns
from mahjong_textio.command import encoding_option
from mahjong_textio.terminal import echo_json, echo_lines
from mcr_rulepack import scoring
from mcr_rulepack.cli import options
from mcr_rulepack.cli.batch import run_batch
from mcr_rulepack.cli.language import listing, say
from mcr_rulepack.cli.wording import setting, written
from mcr_rulepack.hand import Hand
from mcr_rulepack.names import ENGLISH, ENGLISH_WINDS
from mcr_rulepack.notation import sort_tiles
from mcr_rulepack.scoring import MINIMUM, PROFILES, Award, Evaluation
from mcr_rulepack.tiles import CODES, Tile, Wind


@click.command()
@options.hand_argument
@options.rules_option
@options.context_options()
@options.wind_option("--discarder", "Who gave up the winning tile, to show each seat's payment.")
@options.json_option
@click.option("--explain", is_flag=True, help="In JSON, add the hand as read and each fan's sets.")
@options.batch_option
@encoding_option
def score(
    words: tuple[str, ...],
    rules: str,
    discarder: Wind | None,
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
            echo_lines(_for_people(evaluation, discarder))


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


def _for_people(evaluation: Evaluation, discarder: Wind | None) -> Iterator[str]:
    hand = evaluation.hand
    yield str(hand)
    yield listing([*_way_of_winning(hand), *setting(hand, evaluation.profile)])
    yield ""
    if not evaluation.winning_shape:
        yield say("Not a winning shape. `mcr shanten` tells how far it is from one.")
        return
    yield say("Read as ") + _sets(evaluation.reading)
    rows = [_award_row(award, evaluation) for award in evaluation.awards]
    yield from columns([*rows, ("", evaluation.total, say("Total"), "")], "<><<")
    yield ""
    yield (_payment(evaluation, discarder) if evaluation.legal_win else _short(evaluation))
    for profile in PROFILES.values():
        other = scoring.score(hand, profile)
        if (other.total, other.fans) != (evaluation.total, evaluation.fans):
            yield _other_profile(evaluation, other)


def _way_of_winning(hand: Hand) -> Iterator[str]:
    context, tile = hand.context, say(ENGLISH[hand.concealed[-1]])
    if context.self_draw and context.kong:
        yield say(f"{tile} drawn after a kong")
    elif context.self_draw:
        yield say(f"{tile} self-drawn")
    elif context.kong:
        yield say(f"{tile} robbed from a kong")
    else:
        yield say(f"{tile} from a discard")
    if context.last_of_kind:
        yield say("last of its kind")
    if context.last_of_wall:
        yield say("last of the wall")


def _sets(sets: tuple[tuple[Tile, ...], ...]) -> str:
    if any(len(tiles) == 1 for tiles in sets):
        return written(sort_tiles(tile for tiles in sets for tile in tiles))
    return " ".join(map(written, sets))


def _award_row(award: Award, evaluation: Evaluation) -> tuple[object, ...]:
    whole = award.count == 1 and sorted(award.sets) == sorted(evaluation.reading)
    sets = say("the whole hand") if whole else _sets(award.sets)
    return "", award.points, _counted(award), sets


def _counted(award: Award) -> str:
    return say(award.fan.english) + (f" x{award.count}" if award.count > 1 else "")


def _short(evaluation: Evaluation) -> str:
    short = MINIMUM - evaluation.qualifying
    aside = ", flowers aside" * bool(evaluation.hand.context.flowers)
    return say(f"Not a legal win: {short} point{'s' * (short > 1)} short of {MINIMUM}{aside}.")


def _payment(evaluation: Evaluation, discarder: Wind | None) -> str:
    context = evaluation.hand.context
    if discarder is not None:
        payments = zip(Wind, scoring.settle(evaluation, discarder), strict=True)
        each = listing(f"{say(ENGLISH_WINDS[seat])} {amount:+d}" for seat, amount in payments)
        return say(f"Payments: {each}.")
    anyone = None if context.self_draw else Wind((context.seat + 1) % len(Wind))
    most, least, _, gain = map(abs, sorted(scoring.settle(evaluation, anyone)))
    if context.self_draw:
        return say(f"Each opponent pays {most}; the winner gains {gain}.")
    payer = say("robbed player") if context.kong else say("discarder")
    return say(f"The {payer} pays {most} and the other two {least} each; the winner gains {gain}.")


def _other_profile(ours: Evaluation, other: Evaluation) -> str:
    def only(first: Evaluation, second: Evaluation) -> str:
        shared = {(award.fan, award.points) for award in second.awards}
        return listing(
            f"{_counted(award)} ({award.points})"
            for award in first.awards
            if (award.fan, award.points) not in shared
        )

    gained, lost = only(other, ours), only(ours, other)
    if gained and lost:
        change = say(f"{gained} in place of {lost}")
    else:
        change = say(f"with {gained}") if gained else say(f"without {lost}")
    legality = ""
    if other.legal_win and not ours.legal_win:
        legality = ", a legal win"
    elif ours.legal_win and not other.legal_win:
        legality = ", not a legal win"
    return say(f"Note: --rules {other.profile.id} scores {other.total}{legality}: {change}.")
