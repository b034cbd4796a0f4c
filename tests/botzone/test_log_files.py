"""Log files read the same however they are laid out, and damage spoils one log only."""

import gzip
import json
import pickle
import random

import pytest

from mcr_rulepack.botzone import LogError, check_log, read_logs
from tests.botzone.hands import CONTESTED, as_ijcai, refereed, wall_of

ENTRIES = refereed(CONTESTED, {0: "PLAY W5"}, {2: "PENG F4", 3: "HU"}).log()
LINE = json.dumps(ENTRIES, ensure_ascii=False)
PRETTY = json.dumps(ENTRIES, ensure_ascii=False, indent=2)
TEXT = as_ijcai(ENTRIES)


@pytest.fixture
def read(tmp_path):
    """Each log's verdict or the error in its place, in order."""

    def read(data):
        (tmp_path / "log").write_bytes(data.encode() if isinstance(data, str) else data)
        seen = []
        for log in read_logs(tmp_path / "log", on_error=seen.append):
            seen.append(check_log(log).ok)
        return seen

    return read


@pytest.mark.parametrize(
    "text",
    [
        f"{LINE}\n{LINE}",
        f"# two matches\n\n{PRETTY}\n\n{PRETTY}\n",
        f"{PRETTY}\n{LINE}",
        f"[{LINE}, {LINE}]",
        f"[\n{LINE},\n{LINE}\n]",
        json.dumps([ENTRIES, {"log": ENTRIES}], indent=1),
        f'{{"_id": "a[", "log": {LINE}}}\n{{\n"_id": "b[",\n"log": {LINE}\n}}',
        f"{TEXT}\n{TEXT}",
        TEXT.lower() + TEXT.upper().replace(" ", "\t "),
    ],
    ids=range(9),
)
@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: gzip.compress(text.encode("utf-8-sig")),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("gbk"),
    ],
)
def test_layout_and_encoding_change_nothing(read, text, save):
    assert read(save(text)) == [True, True]


def test_debug_text_may_end_in_half_a_character(read):
    whole = "\\ud83d 🀄"
    entries = [ENTRIES[0], ENTRIES[1] | {"debug": whole + "\ud83c"}, *ENTRIES[2:]]
    assert read(json.dumps({"_id": whole, "log": entries})) == [True]


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (LINE[:-50], "cut short"),
        (LINE[:50], "cut short"),
        (LINE[:-1], "cut short"),
        (PRETTY[:999], "cut short"),
        (LINE.replace(":", "=", 1), "not JSON"),
        ("[" * 100_000 + "]" * 100_000, "nested too deeply"),
        ('{"a": 1}', "array of entries"),
        ("[]", "INIT"),
        (json.dumps(ENTRIES[1:]), "entry 0: expected the judge's output"),
        (json.dumps(ENTRIES[:3] + ENTRIES[4:]), "entry 3: expected a reply"),
        (json.dumps([{}] * 1001), "more than any hand"),
        (LINE.replace('"quan": 0', '"quan": 4'), "prevalent wind"),
        (LINE.replace('["W5", ', "["), "not dealt 13"),
        (LINE.replace('["W5", ', '["H1", '), "flowers"),
    ],
    ids=range(14),
)
def test_a_damaged_json_log_spoils_only_itself(read, damaged, cause):
    first, error, last = read(f"{LINE}\n{damaged}\n{LINE}")
    assert (first, error.line, last) == (True, 2, True)
    assert cause in str(error)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Wind 0", "Wind 4", 2, "Wind"),
        ("Deal W5 ", "Deal ", 3, "13 tiles"),
        ("Draw J3", "Draw J4", 7, "'J4' is not a tile"),
        ("Draw J3", "Take J3", 7, "not a move"),
        ("Player 0 Play", "Player 4 Play", 8, "0 to 3"),
        ("Player 3 Hu W5 Ignore ", "", 10, "after a win"),
        ("Ignore Player 2", "Ignore Player 3", 9, "another player's claim"),
        ("Fan 12", "# Fan 12", 11, "no 'Fan' line"),
        ("Score -20", "Score x", 11, "4 numbers"),
        ("Player 0 Draw J3\n", "Player 0 Draw J3\n" * 600, 505, "more moves"),
    ],
    ids=range(10),
)
def test_a_damaged_ijcai_hand_spoils_only_itself(read, old, new, line, cause):
    error, last = read(TEXT.replace(old, new) + TEXT)
    assert (error.line, last) == (line, True)
    assert cause in str(error)


def test_a_slip_in_a_log_of_many_lines_is_found_at_its_own_line(read):
    text = "# comment\n\n" + PRETTY.replace('"quan":', '"quan"')
    [error] = read(text)
    assert '"quan"' in text.splitlines()[error.line - 1]


def test_an_ijcai_self_draw_may_name_the_drawn_tile_or_the_last_discard(read):
    wall = wall_of("5m 1111p 19s ESWNCF P", "123m 46m 456p 456s PP 5m", "", "")
    text = as_ijcai(refereed(wall, {0: "PLAY F1"}, {}, {1: "HU"}).log())
    named = [text.replace("Hu W5", f"Hu {tile}") for tile in ("W5", "F1", "T9")]
    assert read("".join(named)) == [True, True, False]


def test_shuffled_ijcai_lines_give_reports_or_log_errors(read):
    rng = random.Random(1)
    lines = TEXT.splitlines()
    moves = [f"Player {n} {verb} W5" for n in range(3) for verb in ("Chi", "Peng", "Gang", "Hu")]
    hands = [lines[: rng.randrange(1, 11)] + rng.choices(lines + moves, k=4) for _ in range(300)]
    seen = read("\n".join(line for hand in hands for line in hand))
    assert len(seen) >= len(hands)
    assert {type(each) for each in seen} == {bool, LogError}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n", "empty"),
        ("hello", "neither"),
        ('{"type":"start_game"}', "Mjai"),
        ("<mjloggm>", "Riichi"),
        ('{"name": [], "log": [[[0, 0, 0]]]}', "Riichi"),
    ],
)
def test_a_file_that_is_no_log_raises_an_error_that_can_cross_processes(tmp_path, text, cause):
    (tmp_path / "log").write_text(text)
    with pytest.raises(LogError, match=cause) as caught:
        list(read_logs(tmp_path / "log"))
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
