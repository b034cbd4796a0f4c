import random

import pytest
from click.testing import CliRunner

from mahjong_host.cli import main
from mahjong_host.tables.audit import Step
from mahjong_host.watch.recording import PUBLIC, Recording
from mahjong_spi import Choice, RequestError, seed_from
from tests.pack.matches import PACK, after, create, eager_steps
from tests.watch.pages import recording_in, stored_page


def frames(recording):
    return [frame for hand in recording["hands"] for frame in hand["frames"]]


def masks(recording):
    seen = [v for f in frames(recording) for k, v in f["set"].items() if k[1:].isdigit() and v]
    return {mask for _, mask in seen}


def thinkers(recording):
    return {choice[0] for frame in frames(recording) for choice in frame.get("choices", ())}


def recorded(eyes, *steps):
    recording = Recording(PACK, eyes)
    for step in steps:
        recording.add(step)
    return recording.hands, recording.texts


def step(state, events=(), **more):
    return Step(0, 0, state, events, None, **more)


def test_a_finished_match_holds_every_hand_and_thought_but_not_the_seed(tmp_path):
    page = stored_page(tmp_path, PACK, options={"hands": 1})
    recording = recording_in(page)
    assert masks(recording) == {1, 2, 4, 8, 31}
    assert thinkers(recording) == {0, 1, 2, 3}
    assert seed_from(5).hex() not in page


def test_a_page_for_one_player_holds_only_their_tiles_and_thoughts(tmp_path):
    recording = recording_in(stored_page(tmp_path, PACK, eyes=2, options={"hands": 1}))
    assert masks(recording) == {4, PUBLIC + 4}
    assert thinkers(recording) == {2}


def test_a_page_of_an_unfinished_match_holds_only_what_a_spectator_saw(tmp_path):
    recording = recording_in(stored_page(tmp_path, PACK, moves=150))
    assert (recording["eyes"], masks(recording), thinkers(recording)) == ([], {PUBLIC}, set())
    assert not any("You draw" in text for text in recording["texts"])


@pytest.mark.parametrize("eyes", [(), (1,)])
def test_a_recording_is_the_same_whatever_the_hidden_tiles_are(eyes):
    states = [t.state for t in eager_steps(create(hands=2).state, random.Random(2))][::9]
    others = [PACK.resample(state, 1, seed_from(n)) for n, state in enumerate(states)]
    assert recorded(eyes, *map(step, states)) == recorded(eyes, *map(step, others))
    assert recorded((0,), *map(step, states)) != recorded((0,), *map(step, others))


def test_another_players_secret_answer_leaves_no_trace():
    asked, answered = (after("three players win on one discard", n) for n in (1, 2))
    choice = Choice(PACK.legal_actions(asked, 3)[0], ("A legal win.",))
    answer = step(answered, actor=3, action=choice.action, bot="simple", choice=choice)
    assert recorded((1,), step(asked), answer) == recorded((1,), step(asked))
    assert recorded((3,), step(asked), answer) != recorded((3,), step(asked))


def test_a_player_who_is_not_in_the_match_is_refused(tmp_path):
    with pytest.raises(RequestError, match="players are 0 to 3, not 4"):
        stored_page(tmp_path, PACK, eyes=4, moves=1)


@pytest.mark.slow
def test_sixteen_hands_with_estimates_are_under_two_megabytes(tmp_path):
    page = stored_page(tmp_path, PACK, bot=PACK.descriptor.bots[0])
    assert len(recording_in(page)["hands"]) == 16
    assert len(page.encode()) < 2_000_000


class TestCommand:
    @pytest.fixture
    def replay(self, tmp_path):
        stored_page(tmp_path, PACK, moves=30)
        return lambda *more: CliRunner().invoke(main, ["replay", str(tmp_path / "club.db"), *more])

    def test_it_writes_the_page_and_says_whose_it_is(self, replay, tmp_path):
        result = replay("--html", str(tmp_path / "out.html"), "--seat", "1")
        assert result.exit_code == 0
        assert "what Anders saw" in result.stderr
        assert recording_in((tmp_path / "out.html").read_text(encoding="utf-8"))["eyes"] == [1]

    def test_it_never_writes_over_the_journal(self, replay, tmp_path):
        result = replay("--html", str(tmp_path / "club.db"))
        assert (result.exit_code, replay().exit_code) == (2, 0)

    def test_a_missing_folder_is_one_line(self, replay, tmp_path):
        result = replay("--html", str(tmp_path / "nowhere" / "out.html"))
        assert (result.exit_code, result.stderr.count("\n")) == (1, 1)

    def test_a_seat_needs_a_page(self, replay):
        assert replay("--seat", "1").exit_code == 2
